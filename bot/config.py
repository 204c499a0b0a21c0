"""`config.toml`, and the folder that holds it."""

import os
import re
import tomllib
from datetime import date, datetime, time, timedelta
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
)
from pydantic import model_validator as validator

from domain.course import Course
from domain.errors import BackrowError

CONFIG_FILE, SECRETS_FILE = "config.toml", "secrets.env"
DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
LOOPBACK = r"localhost|127(\.\d+){3}|::1"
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
    return Path(os.environ.get("BACKROW_HOME") or user_data_path("backrow")).expanduser()


class Weekly(NamedTuple):
    weekday: int
    time: time

    @classmethod
    def parse(cls, value: object) -> "Weekly":
        parts = re.fullmatch(
            r"([a-z]{3,})\s+([01]?\d|2[0-3]):([0-5]\d)", str(value).strip().lower()
        )
        for weekday, name in enumerate(DAYS):
            if parts and name.startswith(parts[1]):
                return cls(weekday, time(int(parts[2]), int(parts[3])))
        raise ValueError('give a day and a 24-hour time, such as "mon 08:00"')

    def last(self, now: datetime) -> datetime:
        """The latest time that it was due, by the clock on the wall."""
        day = now.date() - timedelta((now.weekday() - self.weekday) % 7)
        due = datetime.combine(day, self.time, now.tzinfo)
        return due if due <= now else due - timedelta(7)


def _matching(pattern: str, advice: str) -> AfterValidator:
    def check(value: str) -> str:
        if not re.fullmatch(pattern, value):
            raise ValueError(advice)
        return value

    return AfterValidator(check)


def _zone(name: object) -> ZoneInfo:
    try:
        return ZoneInfo(str(name).strip())
    except (KeyError, ValueError, OSError):
        near = get_close_matches(str(name).title(), available_timezones(), n=1, cutoff=0.5)
        example = near[0] if near else "Europe/London"
        raise ValueError(f'give the name of a time zone, such as "{example}"') from None


def _in_clear(address: str) -> bool:
    url = urlsplit(address)
    return url.scheme == "http" and not re.fullmatch(LOOPBACK, url.hostname or "")


Zone = Annotated[ZoneInfo, PlainValidator(_zone)]
# By way of text, so that "2" passes for a number and `true` does not.
Whole = Annotated[int, BeforeValidator(str)]
Number = Annotated[float, BeforeValidator(str)]
Schedule = Annotated[Weekly, PlainValidator(Weekly.parse)]
Person = Annotated[
    str, _matching(r"slack:[UW]\w+|moodle:[1-9]\d*", 'write it as "slack:U0456" or "moodle:2"')
]
Channel = Annotated[
    str, _matching(r"[CG][A-Z0-9_]+", "give the channel's id (C0123), found under its About tab")
]
Address = Annotated[
    str,
    _matching(
        r"https?://[^\s@?#/][^\s@?#]*",
        "give an address that starts with https://, with no password or query",
    ),
]
MONDAY_MORNING = Weekly(0, time(8))


class ConfigTable(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True, defer_build=True)

    @validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f"{key} is not a key here; {cls._advice(key, given[key])}")
        return given

    @classmethod
    def _advice(cls, key: str, value: object) -> str:
        if "token" in key.lower():
            return f"tokens go in {SECRETS_FILE} or the environment"
        if key in Config.model_fields:
            return "move it above the first heading in square brackets"
        if near := get_close_matches(key.lower(), cls.model_fields, n=1):
            return f"did you mean {near[0]}?"
        if cls is CourseConfig and isinstance(value, dict):
            return 'put a name that has a dot in quotes: [courses."STAT1.01"]'
        return f"the keys here are {', '.join(cls.model_fields)}"


class MoodleConfig(ConfigTable):
    url: Address
    # Follow every course that the account can see, beside those under [courses].
    all_courses: bool = False
    teacher_roles: list[str] = ["editingteacher", "teacher"]
    allow_http: bool = False

    @validator(mode="after")
    def _encrypted(self) -> Self:
        if _in_clear(self.url) and not self.allow_http:
            raise ValueError(
                "url would send the token and students' words unencrypted; use https://, "
                "or on a network that you trust set allow_http = true"
            )
        return self


class SlackConfig(ConfigTable):
    api_url: Address = "https://slack.com/api/"

    @validator(mode="after")
    def _encrypted(self) -> Self:
        if _in_clear(self.api_url):
            raise ValueError("api_url would send the tokens unencrypted; use https://")
        return self


class MonitoringConfig(ConfigTable):
    host: Annotated[
        str, _matching(r"[\w:]+([.-]+\w+)*", 'give an address, such as "127.0.0.1"')
    ] = "127.0.0.1"
    port: Whole = Field(default=9464, ge=0, le=65535)


class CourseConfig(ConfigTable):
    moodle_course: Whole | None = Field(None, ge=1)
    student_channels: list[Channel] = []
    staff_channel: Channel | None = None
    digest: Schedule = MONDAY_MORNING
    pulse: Schedule | None = None
    starts: date | None = None
    ends: date | None = None
    follows: str | None = None

    @validator(mode="after")
    def _in_order(self) -> Self:
        if self.starts and self.ends and self.ends < self.starts:
            raise ValueError("ends is before starts; correct one of them")
        return self

    def run(self, name: str) -> Course:
        return Course(name, self.starts, self.ends, self.follows)

    def is_running(self, first: date, last: date) -> bool:
        """On any of these days."""
        return (self.starts or date.min) <= last and first <= (self.ends or date.max)


class Config(ConfigTable):
    timezone: Zone = ZoneInfo("UTC")
    admin: Person | None = None
    contact: Person | None = None
    retention_days: Whole | None = Field(None, ge=1, le=36_500)
    sync_minutes: Number = Field(10, gt=0, le=1440)
    models: list[str] = []
    moodle: MoodleConfig | None = None
    slack: SlackConfig | None = None
    monitoring: MonitoringConfig = MonitoringConfig()
    courses: dict[str, CourseConfig] = {}

    @validator(mode="after")
    def _consistent(self) -> Self:
        if len({name.lower() for name in self.courses}) < len(self.courses):
            raise ValueError("two courses have names that differ only in case; rename one")
        for key, person in (("admin", self.admin), ("contact", self.contact)):
            if person and getattr(self, system := person.partition(":")[0]) is None:
                raise ValueError(f"{key} is reached through {system}; add a [{system}] table")
        for name, course in self.courses.items():
            if not name:
                raise ValueError("a course has no name; head it like [courses.STAT101]")
            if course.moodle_course is not None and self.moodle is None:
                raise ValueError(
                    f"courses.{name}.moodle_course needs a [moodle] table with its url"
                )
            if (course.student_channels or course.staff_channel) and self.slack is None:
                raise ValueError(f"courses.{name} names Slack channels; add a [slack] table")
        return self

    @property
    def student_channels(self) -> set[str]:
        return {channel for course in self.courses.values() for channel in course.student_channels}

    def now(self) -> datetime:
        return datetime.now(self.timezone)


def load_config(folder: Path) -> Config:
    """The defaults, where there is no file."""
    path = folder / CONFIG_FILE
    try:
        return Config.model_validate(tomllib.loads(_text(path)))
    except tomllib.TOMLDecodeError as error:
        raise BackrowError(
            f'{path} is not valid TOML: {error}. Write each line as key = "value", with straight '
            "quotes, and each key and heading once."
        ) from None
    except ValidationError as error:
        raise BackrowError("\n  ".join([f"Correct {path}:", *faults(error)])) from None


def faults(error: ValidationError) -> list[str]:
    """Each as its key and the fix. No value is repeated, as it could be a misplaced token."""
    return [
        f"{'.'.join(map(str, fault['loc'])) or 'top level'}: "
        + ADVICE.get(fault["type"].split("_")[0], fault["msg"].removeprefix("Value error, "))
        for fault in error.errors()
    ]


def saved_secrets() -> dict[str, str]:
    saved = dotenv_values(stream=StringIO(_text(home() / SECRETS_FILE)), interpolate=False)
    return {variable: value for variable, value in saved.items() if value}


def find_secret(variable: str) -> str | None:
    """From the environment, or else from the home's secrets."""
    return os.environ.get(variable, "").strip() or saved_secrets().get(variable)


def secret(variable: str) -> str:
    if value := find_secret(variable):
        return value
    raise BackrowError(
        f"{variable} is not set. Add the line {variable}=THE_TOKEN to {home() / SECRETS_FILE}, "
        "or set that environment variable."
    )


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError:
        raise BackrowError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
