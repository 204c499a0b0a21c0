"""`config.toml`, and the folder that holds it."""

import os
import re
import tomllib
from datetime import datetime, time
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Self
from zoneinfo import ZoneInfo, available_timezones

from platformdirs import user_data_path
from pydantic import (
    BeforeValidator,
    Field,
    PlainValidator,
    ValidationError,
    create_model,
)
from pydantic import model_validator as validator
from yarl import URL

from connectors.declared import EXAMPLE_PEOPLE, PLATFORMS, origin_of
from connectors.llm.settings import LlmSettings
from connectors.platform.settings import (
    Address,
    ConfigTable,
    PlatformSettings,
    Schedule,
    UnknownKey,
    Whole,
    is_unencrypted,
    matching,
)
from domain.course import Course
from domain.errors import BackrowError
from domain.person import OPERATOR, Person
from domain.programme import Programme
from domain.weekly import Weekly
from lexicons.locales.speaking import ENGLISH, translated_languages

CONFIG_FILE, SECRETS_FILE = "config.toml", "secrets.env"
# By the first word of pydantic's name for the fault.
ADVICE = {
    "bool": "write true or false, without quotes",
    "date": "write a date as year-month-day, such as 2027-01-18",
    "dict": "write it as a table, under a heading in square brackets",
    "float": "write a number",
    "int": "write a whole number",
    "list": 'write a list in square brackets, such as ["one", "two"]',
    "missing": "this key is required; add it",
    "model": "write it as a table, under a heading in square brackets",
    "string": "write it as text, in double quotes",
}


def home() -> Path:
    """Gives the folder that holds the config and the database."""
    return Path(os.environ.get("BACKROW_HOME") or user_data_path("backrow")).expanduser()


def _zone(name: object) -> ZoneInfo:
    try:
        return ZoneInfo(str(name).strip())
    except (KeyError, ValueError, OSError):
        near = get_close_matches(str(name).title(), available_timezones(), n=1, cutoff=0.5)
        example = near[0] if near else "Europe/London"
        raise ValueError(f'give the name of a time zone, such as "{example}"') from None


def _language(code: object) -> str:
    known = {name.lower(): name for name in (ENGLISH, *translated_languages())}
    if language := known.get(str(code).strip().lower().replace("-", "_")):
        return language
    raise ValueError("choose from " + ", ".join(f'"{name}"' for name in known.values()))


def _person(value: object) -> Person:
    person = Person.parse(str(value).strip())
    platform = PLATFORMS.get(person.platform)
    if not (platform and re.fullmatch(platform.id_pattern, person.id)):
        raise ValueError(f"write it as {EXAMPLE_PEOPLE}")
    return person


Zone = Annotated[ZoneInfo, PlainValidator(_zone)]
Language = Annotated[str, PlainValidator(_language)]
# By way of text, so that "2" passes for a number and `true` does not.
Number = Annotated[float, BeforeValidator(str)]
WrittenPerson = Annotated[Person, PlainValidator(_person)]
Host = Annotated[str, matching(r"[\w:]+([.-]+\w+)*", 'give an address, such as "127.0.0.1"')]
MONDAY_MORNING = Weekly(0, time(8))

# Each platform adds its keys to every course's table, and a table of its own to the config.
_course_keys: Any = tuple(platform.course_settings for platform in PLATFORMS.values())
_tables: Any = {name: (platform.settings | None, None) for name, platform in PLATFORMS.items()}
PlatformKeys: Any = create_model("PlatformKeys", __base__=_course_keys)
PlatformTables: Any = create_model("PlatformTables", __base__=ConfigTable, **_tables)


class MonitoringConfig(ConfigTable):
    """Where the health check and the metrics are served."""

    host: Host = "127.0.0.1"
    port: Whole = Field(default=9464, ge=0, le=65535)


class WebConfig(ConfigTable):
    """The page's public address, and where `serve` listens for the proxy that answers at it."""

    url: Address
    host: Host = "127.0.0.1"
    port: Whole = Field(default=8470, ge=1, le=65535)

    @validator(mode="after")
    def _encrypted(self) -> Self:
        if is_unencrypted(str(self.address)):
            raise ValueError("url would send students' words unencrypted; use https://")
        return self

    @property
    def address(self) -> URL:
        return URL(self.url.rstrip("/"))


class CourseConfig(PlatformKeys):
    """One `[courses.NAME]` table: its dates, its digest, and every platform's keys."""

    digest: Schedule = MONDAY_MORNING
    follows: str | None = None
    language: Language | None = None

    def run(self, name: str, *, is_discovered: bool = False) -> Course:
        """Gives the course as the store keeps it."""
        return Course(name, self.starts, self.ends, self.follows, origin_of(self), is_discovered)


class ProgrammeConfig(ConfigTable):
    """One `[programmes.NAME]` table."""

    courses: list[str]
    leads: list[WrittenPerson] = Field(default_factory=list)


class Config(PlatformTables):
    """The whole of `config.toml`."""

    timezone: Zone = ZoneInfo("UTC")
    language: Language = ENGLISH
    admin: WrittenPerson | None = None
    contact: WrittenPerson | None = None
    support: str | None = Field(None, max_length=1000)
    retention_days: Whole | None = Field(None, ge=1, le=36_500)
    sync_minutes: Number = Field(10, gt=0, le=1440)
    models: list[str] = Field(default_factory=list)
    llm: LlmSettings | None = None
    monitoring: MonitoringConfig = MonitoringConfig()
    web: WebConfig | None = None
    courses: dict[str, CourseConfig] = Field(default_factory=dict)
    programmes: dict[str, ProgrammeConfig] = Field(default_factory=dict)

    @validator(mode="after")
    def _consistent(self) -> Self:
        if len({name.lower() for name in self.courses}) < len(self.courses):
            raise ValueError("two courses have names that differ only in case; rename one")
        if self.web and not any(self.settings_of(name) for name in PLATFORMS):
            raise ValueError("[web] needs a platform to let people in; with none, run backrow web")
        leads = [
            (f"a lead of programmes.{name}", lead)
            for name, programme in self.programmes.items()
            for lead in programme.leads
        ]
        for key, person in (("admin", self.admin), ("contact", self.contact), *leads):
            if person and not self.settings_of(person.platform):
                table = person.platform
                raise ValueError(f"{key} is reached through {table}; add a [{table}] table")
        for name, course in self.courses.items():
            if not name:
                raise ValueError("a course has no name; head it like [courses.STAT101]")
            for table, platform in PLATFORMS.items():
                for link in (platform.source_key, platform.staff_key):
                    if link and getattr(course, link) and not self.settings_of(table):
                        raise ValueError(f"courses.{name}.{link} needs a [{table}] table; add one")
        return self

    def settings_of(self, platform: str) -> PlatformSettings | None:
        """Gives a platform's own table, or None if the platform is not used."""
        settings: PlatformSettings | None = getattr(self, platform)
        return settings

    def language_of(self, *courses: str) -> str:
        """Gives the language that these courses share, or else the site's."""
        own = {name.lower(): course.language for name, course in self.courses.items()}
        spoken = {own.get(name.lower()) or self.language for name in courses}
        return spoken.pop() if len(spoken) == 1 else self.language

    def earlier_runs(self) -> dict[str, str]:
        """Gives the run that each course follows, by the course's name."""
        return {name: course.follows for name, course in self.courses.items() if course.follows}

    def led_by(self, person: Person) -> list[Programme]:
        """Lists the programmes that a person leads. Whoever can open the store has them all."""
        return [
            Programme(name, tuple(programme.courses))
            for name, programme in self.programmes.items()
            if person == OPERATOR or person in programme.leads
        ]

    def now(self) -> datetime:
        """Gives the time in the institution's zone."""
        return datetime.now(self.timezone)


def load_config(folder: Path) -> Config:
    """Reads a folder's config, or gives the defaults where it has none."""
    path = folder / CONFIG_FILE
    try:
        return Config.model_validate(tomllib.loads(read_text(path)))
    except tomllib.TOMLDecodeError as error:
        raise BackrowError(
            f'{path} is not valid TOML: {error}. Write each line as key = "value", with straight '
            "quotes, and each key and heading once."
        ) from None
    except ValidationError as error:
        raise BackrowError("\n  ".join([f"Correct {path}:", *faults(error)])) from None


def faults(error: ValidationError) -> list[str]:
    """Words each fault as its key and the fix. No value is repeated, as it could be a token."""
    lines = []
    for fault in error.errors():
        place = ".".join(str(part) for part in fault["loc"]) or "top level"
        cause = fault.get("ctx", {}).get("error")
        if isinstance(cause, UnknownKey):
            advice = f"{cause.key} is not a key here; {_where_it_belongs(cause)}"
        else:
            kind = fault["type"].split("_")[0]
            advice = ADVICE.get(kind, fault["msg"].removeprefix("Value error, "))
        lines.append(f"{place}: {advice}")
    return lines


def _where_it_belongs(unknown: UnknownKey) -> str:
    known = unknown.table.model_fields
    if re.search(r"token\b|token_|key$", unknown.key.lower()):
        return f"tokens go in {SECRETS_FILE} or the environment"
    if unknown.key in Config.model_fields:
        return "move it above the first heading in square brackets"
    if near := get_close_matches(unknown.key.lower(), known, n=1):
        return f"did you mean {near[0]}?"
    if unknown.table is CourseConfig and unknown.is_heading:
        return 'put a name that has a dot in quotes: [courses."STAT1.01"]'
    return f"the keys here are {', '.join(known)}"


def read_text(path: Path) -> str:
    """Reads a file that an admin edits. One that is missing is empty."""
    try:
        return path.read_text("utf-8-sig")
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError:
        raise BackrowError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
