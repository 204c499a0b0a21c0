"""Builds a config from `backrow init`'s flags, and on a terminal asks for what they leave out."""

import re
from collections.abc import Callable, Mapping
from datetime import tzinfo
from difflib import get_close_matches
from functools import partial
from typing import Any

import click
from pydantic import ValidationError
from tzlocal import get_localzone_name

from bot.commands.shared import say, show
from bot.config import Config, faults
from bot.secrets import find_secret, secret
from connectors.declared import EXAMPLE_PEOPLE, PLATFORMS
from connectors.llm.settings import KEY_VARIABLE, LlmSettings
from connectors.platform.declaration import Platform
from connectors.platform.interfaces import ListedCourse
from domain.errors import BackrowError
from reports.wording.document import plain

PERSON = f"as {EXAMPLE_PEOPLE}; empty for nobody".replace('"', "")

Settings = dict[str, Any]


class Interview:
    """Keeps `settings` a valid config after every answer, so that a wrong one is caught at once."""

    def __init__(self, flags: Mapping[str, Any], *, on_terminal: bool) -> None:
        self.flags, self._on_terminal = flags, on_terminal
        self.settings: Settings = {}
        self.tokens: dict[str, str] = {}
        self.setups = {name: platform.load_setup()(self) for name, platform in PLATFORMS.items()}

    def run(self) -> None:
        """Asks every question, each platform's among them."""
        given, zone = self.flags.get, get_localzone_name() or "UTC"
        self.ask("Time zone", partial(self.set, "timezone"), given("timezone"), zone)
        for setup in self.setups.values():
            setup.before_courses()
        self._choose_courses()
        for setup in self.setups.values():
            setup.after_courses()
        admin = f"Who hears of failures? ({PERSON})"
        self.ask(admin, partial(self.set, "admin"), given("admin"))
        contact = f"Who hears of a student at risk? Not a teacher ({PERSON})"
        self.ask(contact, partial(self.set, "contact"), given("contact"))
        self.ask("Days to keep a comment (empty for ever)", self._keep_for, given("retention_days"))
        if given("llm_url") or given("llm_model"):
            self._use_large_model()

    def say(self, text: str) -> None:
        """Tells the admin something."""
        say(text)

    def confirm(self, question: str) -> bool:
        """Asks for a yes or a no. With no terminal it is a no."""
        return self._on_terminal and click.confirm(question, err=True)

    def ask(
        self,
        question: str,
        take: Callable[[str], None],
        given: str | None = None,
        default: str = "",
    ) -> str:
        """Hands an answer to `take`, and asks again while that raises. An empty one is skipped."""
        asking = self._on_terminal and given is None
        while True:
            answer = given or default
            if asking:
                answer = click.prompt(question, default, show_default=bool(default), err=True)
            try:
                if answer := answer.strip():
                    take(answer)
                return answer
            except BackrowError as error:
                if not asking:
                    raise
                say(str(error))

    def ask_token(self, question: str, variable: str, prefix: str = "") -> None:
        """Asks for a token unseen, and keeps it if it is typed or already set."""
        token = find_secret(variable)
        while self._on_terminal:
            hint = "empty keeps the one that is set" if token else "not shown"
            typed = click.prompt(
                f"{question} ({hint})", "", hide_input=True, show_default=False, err=True
            ).strip()
            if not typed or re.fullmatch(rf"{prefix}[\w.-]+", typed):
                token = typed or token
                break
            start = f" that starts {prefix}" if prefix else ""
            say(f"That is no such token, which is one word{start}.")
        if token:
            self.tokens[variable] = token

    def take_token(self, variable: str) -> str:
        """Takes a token out of `tokens`, and raises if there is none."""
        return self.tokens.pop(variable, None) or secret(variable)

    def check(self, key: str, value: object) -> tzinfo:
        """Raises unless the config would be valid with this value, and gives its time zone."""
        return _validated(self.settings | {key: value}).timezone

    def set(self, key: str, value: object) -> None:
        """Sets one of the config's top-level keys or tables."""
        self.check(key, value)
        self.settings[key] = value

    def course_keys(self, course: str) -> Settings:
        """Gives the keys that a course has so far."""
        name, keys = self._find_course(course)
        return self.settings.get("courses", {}).get(name, keys)

    def add_course(self, course: str, **keys: object) -> None:
        """Follows a course, and sets these keys of it."""
        name, _ = self._find_course(course)
        table = self.course_keys(course) | keys
        self.set("courses", self.settings.get("courses", {}) | {name: table})

    def _keep_for(self, days: str) -> None:
        self.set("retention_days", int(days) if days.isdecimal() else days)

    def _use_large_model(self) -> None:
        table = {"url": self.flags["llm_url"], "model": self.flags["llm_model"]}
        if not all(table.values()):
            raise BackrowError("Give both --llm-url and --llm-model.")
        self.set("llm", table)
        self.ask_token("The large model's key, if it needs one", KEY_VARIABLE)
        say(f"{LlmSettings(**table).disclosure}. Say so in your notice to students.")

    def _lister(self) -> tuple[Platform | None, list[ListedCourse]]:
        """Gives the platform that has listed its courses, if one has, and its list."""
        for name, setup in self.setups.items():
            if setup.listed is not None:
                return PLATFORMS[name], setup.listed
        return None, []

    def _choose_courses(self) -> None:
        lister, listed = self._lister()
        if lister:
            rows = [plain(f"{course.id:>6}  {course.name}  {course.title}") for course in listed]
            show([[plain(f"Courses that Backrow's account can see: {len(rows)}"), *rows]])
        follows_all, named = self.flags.get("all_courses"), self.flags.get("courses", ())
        if follows_all:
            self._follow("all")
        for course in named:
            self.add_course(course)
        if follows_all or named:
            return
        if lister:
            question = "Courses to follow: ids with commas between, or all, new ones too"
            self.ask(question, self._follow, default="all")
        else:
            self.ask("Names of the courses, with commas between", self._follow)

    def _follow(self, answer: str) -> None:
        lister, _ = self._lister()
        if answer.lower() != "all":
            words = [word for word in answer.split(",") if word.strip()]
            self.set("courses", dict(self._find_course(word) for word in words))
        elif lister:
            self.set(lister.name, self.settings[lister.name] | {lister.follow_all_key: True})
        else:
            able = {name: setup for name, setup in self.setups.items() if setup.listing_flag}
            titles = " or ".join(PLATFORMS[name].title for name in able)
            flags = " or ".join(str(setup.listing_flag) for setup in able.values())
            raise BackrowError(f"Only {titles} can list all courses. Name them, or give {flags}.")

    def _find_course(self, word: str) -> tuple[str, Settings]:
        """Gives the name and the first keys of the course that has this name or this id."""
        word = word.strip()
        lister, listed = self._lister()
        if not lister:
            names = {name.lower(): name for name in self.settings.get("courses", ())}
            return names.get(word.lower(), word), {}
        known = {course.name.lower(): course for course in listed}
        known |= {course.id: course for course in listed}
        if not (course := known.get(word.lower())):
            near = get_close_matches(word.lower(), known, n=1)
            advice = f"Did you mean {known[near[0]].name}?" if near else "Give an id from the list."
            raise BackrowError(
                f"Backrow's {lister.title} account sees no course {word!r}. {advice}"
            )
        keys = dict(course.keys)
        # Where all are followed, their dates are asked for each night.
        if not self.settings[lister.name].get(lister.follow_all_key):
            dates = {"starts": course.starts, "ends": course.ends}
            keys |= {key: day for key, day in dates.items() if day}
        return course.name, keys


def _validated(settings: Settings) -> Config:
    try:
        return Config.model_validate(settings)
    except ValidationError as error:
        raise BackrowError("\n".join(faults(error))) from None
