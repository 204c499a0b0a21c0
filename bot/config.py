"""`config.toml`, and the folder that holds it."""

import os
import re
import tomllib
from datetime import date, datetime, time, timedelta
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self
from zoneinfo import ZoneInfo

from platformdirs import user_data_path
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainValidator, ValidationError
from pydantic import model_validator as validator

from domain.course import Course
from domain.errors import BackrowError

CONFIG_FILE = "config.toml"
DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def home() -> Path:
    return Path(os.environ.get("BACKROW_HOME") or user_data_path("backrow")).expanduser()


class Weekly(NamedTuple):
    weekday: int
    time: time

    @classmethod
    def parse(cls, value: object) -> "Weekly":
        parts = re.fullmatch(r"([a-z]{3,}) +([01]?\d|2[0-3]):([0-5]\d)", str(value).strip().lower())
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


Schedule = Annotated[Weekly, PlainValidator(Weekly.parse)]
Person = Annotated[
    str, _matching(r"slack:[UW]\w+|moodle:\d+", 'write it as "slack:U0456" or "moodle:2"')
]
Channel = Annotated[
    str, _matching(r"[CG][A-Z0-9_]+", "give the channel's id (C0123), found under its About tab")
]
Address = Annotated[str, _matching(r"https?://\S+", "give an address that starts with https://")]
MONDAY_MORNING = Weekly(0, time(8))


class Table(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True, defer_build=True)

    @validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                near = get_close_matches(key.lower(), cls.model_fields, n=1)
                keys = ", ".join(cls.model_fields)
                advice = f"did you mean {near[0]}?" if near else f"the keys here are {keys}"
                raise ValueError(f"{key} is not a key here; {advice}")
        return given


class MoodleConfig(Table):
    url: Address
    # Follow every course that the account can see, beside those under [courses].
    all_courses: bool = False
    teacher_roles: list[str] = ["editingteacher", "teacher"]


class SlackConfig(Table):
    api_url: Address = "https://slack.com/api/"


class MonitoringConfig(Table):
    host: str = "127.0.0.1"
    port: int = Field(9464, ge=0, le=65535)


class CourseConfig(Table):
    moodle_course: int | None = None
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
            raise ValueError("ends is before starts")
        return self

    def run(self, name: str) -> Course:
        return Course(name, self.starts, self.ends, self.follows)

    def is_running(self, first: date, last: date) -> bool:
        """On any of these days."""
        return (self.starts or date.min) <= last and first <= (self.ends or date.max)


class Config(Table):
    timezone: ZoneInfo = ZoneInfo("UTC")
    admin: Person | None = None
    contact: Person | None = None
    retention_days: int | None = Field(None, ge=1, le=36_500)
    sync_minutes: float = Field(10, gt=0)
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
        return parse_config(path.read_text("utf-8-sig") if path.exists() else "", path)
    except UnicodeDecodeError:
        raise BackrowError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None


def parse_config(text: str, path: Path) -> Config:
    try:
        return Config.model_validate(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise BackrowError(f"{path} is not valid TOML: {error}.") from None
    except ValidationError as error:
        faults = (
            f"  {'.'.join(map(str, fault['loc'])) or 'top level'}: "
            + fault["msg"].removeprefix("Value error, ")
            for fault in error.errors()
        )
        raise BackrowError("\n".join([f"Correct {path}:", *faults])) from None


def secret(variable: str) -> str:
    if value := os.environ.get(variable, "").strip():
        return value
    raise BackrowError(f"{variable} is not set. Put the token in that environment variable.")
