"""Builds a config from `backrow init`'s flags, and on a terminal asks for what they leave out."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial
from typing import Any

import click
from pydantic import ValidationError
from tzlocal import get_localzone_name

from bot.commands.shared import say, show
from bot.config import Config, faults, find_secret, secret
from connectors.moodle.site import Moodle, MoodleCourse
from connectors.slack.manifest import creation_link
from domain.errors import BackrowError
from reports.wording.document import plain

MOODLE_TOKEN = "BACKROW_MOODLE_TOKEN"
SLACK_TOKENS = {
    "SLACK_BOT_TOKEN": ("xoxb-", "Bot User OAuth Token, under Install App"),
    "SLACK_APP_TOKEN": ("xapp-", "App-level token with connections:write, under Basic Information"),
}
PERSON = "as moodle:2 or slack:U0456; empty for nobody"

Settings = dict[str, Any]


@dataclass(frozen=True)
class Flags:
    timezone: str | None
    moodle_url: str | None
    allow_http: bool
    all_courses: bool
    courses: tuple[str, ...]
    slack: bool
    student_channels: tuple[str, ...]
    staff_channels: tuple[str, ...]
    admin: str | None
    contact: str | None
    retention_days: str | None


class Interview:
    """`settings` is a valid config after every answer, so a wrong one is caught at once."""

    def __init__(self, flags: Flags, *, on_terminal: bool) -> None:
        self.settings: Settings = {}
        self.tokens: dict[str, str] = {}
        self._flags, self._on_terminal = flags, on_terminal
        self._in_moodle: list[MoodleCourse] = []

    def run(self) -> None:
        flags, zone = self._flags, get_localzone_name() or "UTC"
        self._ask("Time zone", partial(self._set, "timezone"), flags.timezone, zone)
        self._ask("Moodle's address (empty for no Moodle)", self._connect, flags.moodle_url)
        self._choose_courses()
        if (
            flags.slack
            or flags.student_channels
            or flags.staff_channels
            or (self._on_terminal and click.confirm("Use Slack?", err=True))
        ):
            self._set_up_slack()
        admin = f"Who hears of failures? ({PERSON})"
        self._ask(admin, partial(self._set, "admin"), flags.admin)
        contact = f"Who hears of a student at risk? Not a teacher ({PERSON})"
        self._ask(contact, partial(self._set, "contact"), flags.contact)
        self._ask("Days to keep a comment (empty for ever)", self._keep_for, flags.retention_days)

    def _ask(
        self,
        question: str,
        take: Callable[[str], None],
        given: str | None = None,
        default: str = "",
    ) -> str:
        """An empty answer sets nothing."""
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

    def _ask_token(self, question: str, variable: str, prefix: str = "") -> None:
        token = find_secret(variable)
        while self._on_terminal:
            hint = "empty keeps the one that is set" if token else "not shown"
            typed = click.prompt(
                f"{question} ({hint})", "", hide_input=True, show_default=False, err=True
            ).strip()
            if not typed or re.fullmatch(rf"{prefix}[\w.-]+", typed):
                token = typed or token
                break
            say(f"That is no such token, which is one word{prefix and ' that starts '}{prefix}.")
        if token:
            self.tokens[variable] = token

    def _set(self, key: str, value: object) -> None:
        _validated(self.settings | {key: value})
        self.settings[key] = value

    def _keep_for(self, days: str) -> None:
        self._set("retention_days", int(days) if days.isdecimal() else days)

    def _connect(self, url: str) -> None:
        table = {"url": url.rstrip("/")} | ({"allow_http": True} if self._flags.allow_http else {})
        zone = _validated(self.settings | {"moodle": table}).timezone
        self._ask_token("Moodle's token", MOODLE_TOKEN)
        token = self.tokens.pop(MOODLE_TOKEN, None) or secret(MOODLE_TOKEN)

        async def list_courses() -> list[MoodleCourse]:
            async with Moodle(url, token) as moodle:
                return await moodle.courses(zone)

        self._in_moodle = asyncio.run(list_courses())
        self.settings["moodle"], self.tokens[MOODLE_TOKEN] = table, token

    def _choose_courses(self) -> None:
        flags, moodle = self._flags, self.settings.get("moodle")
        if moodle is not None:
            rows = [plain(f"{c.id:>6}  {c.shortname}  {c.fullname}") for c in self._in_moodle]
            show([[plain(f"Courses that Backrow's account can see: {len(rows)}"), *rows]])
        if flags.all_courses:
            self._follow("all")
        for course in flags.courses:
            self._add(course)
        if not (flags.all_courses or flags.courses):
            if moodle is None:
                self._ask("Names of the courses, with commas between", self._follow)
            else:
                question = "Courses to follow: ids with commas between, or all, new ones too"
                self._ask(question, self._follow, default="all")

    def _follow(self, answer: str) -> None:
        if answer.lower() != "all":
            chosen = dict(self._course(word) for word in answer.split(",") if word.strip())
            self._set("courses", chosen)
        elif "moodle" in self.settings:
            self._set("moodle", self.settings["moodle"] | {"all_courses": True})
        else:
            raise BackrowError("Only Moodle can list all courses. Name them, or give --moodle-url.")

    def _course(self, word: str) -> tuple[str, Settings]:
        """The name and the table of the course that has this name, or this id in Moodle."""
        word = word.strip()
        if "moodle" not in self.settings:
            names = {name.lower(): name for name in self.settings.get("courses", ())}
            return names.get(word.lower(), word), {}
        known = {course.shortname.lower(): course for course in self._in_moodle}
        known |= {str(course.id): course for course in self._in_moodle}
        if not (course := known.get(word.lower())):
            near = [known[name].shortname for name in get_close_matches(word.lower(), known, n=1)]
            advice = f"Did you mean {near[0]}?" if near else "Give an id from the list."
            raise BackrowError(f"Backrow's Moodle account sees no course {word!r}. {advice}")
        table: Settings = {"moodle_course": course.id}
        # Where all are followed, their dates are asked of Moodle each night.
        if not self.settings["moodle"].get("all_courses"):
            dates = {"starts": course.starts, "ends": course.ends}
            table |= {key: day for key, day in dates.items() if day}
        return course.shortname, table

    def _add(self, word: str, **more: object) -> None:
        (name, table), courses = self._course(word), self.settings.get("courses", {})
        self._set("courses", courses | {name: courses.get(name, table) | more})

    def _add_student_channels(self, course: str, channels: str) -> None:
        table = self.settings.get("courses", {}).get(self._course(course)[0], {})
        ids = [*table.get("student_channels", ()), *channels.replace(",", " ").split()]
        self._add(course, student_channels=list(dict.fromkeys(ids)))

    def _add_staff_channel(self, course: str, channel: str) -> None:
        self._add(course, staff_channel=channel)

    def _set_up_slack(self) -> None:
        self._set("slack", {})
        say("Create the Slack app at this link, and install it to your workspace:")
        click.echo(creation_link())
        for variable, (prefix, question) in SLACK_TOKENS.items():
            self._ask_token(question, variable, prefix)
        for pair in self._flags.student_channels:
            self._add_student_channels(*_course_and_channel(pair))
        for pair in self._flags.staff_channels:
            self._add_staff_channel(*_course_and_channel(pair))
        say("Type /invite @Backrow in each channel. A channel's id is under its About tab.")
        while course := self._ask("A course that has channels (empty for no more)", self._add):
            self._ask("  Its student channels' ids", partial(self._add_student_channels, course))
            self._ask("  Its private staff channel's id", partial(self._add_staff_channel, course))


def _course_and_channel(pair: str) -> tuple[str, str]:
    course, _, channel = pair.rpartition("=")
    if not course:
        raise BackrowError("Give a channel with its course, such as STAT101=C0123.")
    return course, channel


def _validated(settings: Settings) -> Config:
    try:
        return Config.model_validate(settings)
    except ValidationError as error:
        raise BackrowError("\n".join(faults(error))) from None
