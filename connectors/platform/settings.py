"""The parts that the config's tables are made of, each platform's among them."""

import re
from datetime import date
from typing import Annotated, Any, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainValidator,
    model_validator,
)

from domain.weekly import Weekly

LOOPBACK = r"localhost|127(\.\d+){3}|::1"


def matching(pattern: str, advice: str) -> AfterValidator:
    """Refuses, with `advice`, any text that does not match `pattern`."""

    def check(value: str) -> str:
        if not re.fullmatch(pattern, value):
            raise ValueError(advice)
        return value

    return AfterValidator(check)


def is_unencrypted(address: str) -> bool:
    """Tells whether what is sent to this address would cross a network in the clear."""
    url = urlsplit(address)
    return url.scheme == "http" and not re.fullmatch(LOOPBACK, url.hostname or "")


# By way of text, so that "2" passes for a number and `true` does not.
Whole = Annotated[int, BeforeValidator(str)]
Schedule = Annotated[Weekly, PlainValidator(Weekly.parse)]
Address = Annotated[
    str,
    matching(
        r"https?://[^\s@?#/][^\s@?#]*",
        "give an address that starts with https://, with no password or query",
    ),
]


class UnknownKey(ValueError):
    """A key that its table does not have. `is_heading` is true if it heads a table itself."""

    def __init__(self, table: type[BaseModel], key: str, *, is_heading: bool) -> None:
        super().__init__(f"{key} is not a key here")
        self.table, self.key, self.is_heading = table, key, is_heading


class ConfigTable(BaseModel):
    """A table of the config, which refuses any key that it does not declare."""

    model_config = ConfigDict(frozen=True, str_strip_whitespace=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if isinstance(given, dict):
            for key, value in given.items():
                if key not in cls.model_fields:
                    raise UnknownKey(cls, key, is_heading=isinstance(value, dict))
        return given


class PlatformSettings(ConfigTable):
    """A platform's own table, which bears the platform's name."""


class CourseSettings(ConfigTable):
    """A course's dates. Each platform extends it with the keys that tie a course to it."""

    starts: date | None = None
    ends: date | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.starts and self.ends and self.ends < self.starts:
            raise ValueError("ends is before starts; correct one of them")
        return self

    def is_running(self, first: date, last: date) -> bool:
        """Tells whether the course runs on any day from `first` to `last`."""
        return (self.starts or date.min) <= last and first <= (self.ends or date.max)
