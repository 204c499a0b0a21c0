"""What a platform says of itself, and what it gives once it is connected."""

from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from datetime import tzinfo
from pkgutil import resolve_name
from typing import Any

from connectors.platform.admin import Checkup, Setup
from connectors.platform.interfaces import Directory, Messenger, Source
from connectors.platform.settings import CourseSettings, PlatformSettings
from domain.check import Check


@dataclass(frozen=True)
class Installation:
    """What a platform is told when it connects, beside its own settings."""

    timezone: tzinfo
    # The config's courses, each with the platform's own keys.
    courses: Mapping[str, Any]
    # Gives all that are followed now.
    followed: Callable[[], Mapping[str, Any]]
    # Each gives a secret by its variable's name. The first raises if it is not set.
    secret: Callable[[str], str]
    find_secret: Callable[[str], str | None]


@dataclass(frozen=True)
class Connection:
    """A platform at work. `api` is its own client, for the code that is about it alone."""

    api: Any
    source: Source[Any] = field(default_factory=Source)
    directory: Directory[Any] = field(default_factory=Directory)
    messenger: Messenger = field(default_factory=Messenger)
    checkup: Checkup[Any] = field(default_factory=Checkup)


@dataclass(frozen=True, kw_only=True)
class Platform:
    """One platform. Every command loads this, so it names its slower parts as `module:name`."""

    # Heads its table in the config, prefixes its people, and labels its metrics.
    name: str
    settings: type[PlatformSettings]
    course_settings: type[CourseSettings]
    # An async context manager that takes the settings and an `Installation`.
    connector: str
    # Its subclass of `Setup`.
    setup: str
    # What `backrow doctor` calls the check that it can sign in.
    sign_in_check: str
    id_pattern: str
    example_id: str
    # The course's keys that say where to read it, and who its staff are.
    source_key: str | None = None
    staff_key: str | None = None
    # The course's key that holds its id on the platform, if it has courses of its own.
    id_key: str | None = None
    # The key of its own table that has every course in sight followed.
    follow_all_key: str | None = None
    # Whether a course's staff share a room. Findings then go there, and not to each of them.
    has_staff_rooms: bool = False
    # Finds the faults of one course's keys that need no connection to see.
    check_course: Callable[[str, Any], list[Check]] = lambda name, course: []

    @property
    def title(self) -> str:
        """Its name as people write it."""
        return self.name.title()

    def has_source(self, course: CourseSettings) -> bool:
        """Tells whether the course has anything to read here."""
        return bool(self.source_key and getattr(course, self.source_key))

    def has_staff(self, course: CourseSettings) -> bool:
        """Tells whether the course has staff here."""
        return bool(self.staff_key and getattr(course, self.staff_key))

    def follows_all(self, settings: PlatformSettings | None) -> bool:
        """Tells whether these settings ask for every course in sight to be followed."""
        return bool(settings and self.follow_all_key and getattr(settings, self.follow_all_key))

    def connect(
        self, settings: PlatformSettings, installation: Installation
    ) -> AbstractAsyncContextManager[Connection]:
        """Opens a connection, which makes no request until it is used."""
        return resolve_name(self.connector)(settings, installation)

    def load_setup(self) -> type[Setup]:
        """Loads its part of `backrow init`."""
        return resolve_name(self.setup)
