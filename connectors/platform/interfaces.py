"""The three interfaces of a platform: a source, a directory and a messenger.

A platform overrides what it can do. Whatever it leaves reads nothing, admits nobody and sends
nothing. `Keys` is the platform's own view of a course's table.
"""

from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, Generic, TypeVar

from connectors.platform.settings import CourseSettings
from domain.batch import Batch
from domain.errors import BackrowError
from domain.person import Person, Recipient, Room

Keys = TypeVar("Keys", bound=CourseSettings)


@dataclass(frozen=True)
class ListedCourse:
    """A course as its platform lists it. `keys` are the config's keys that tie a course to it."""

    id: str
    name: str
    title: str
    keys: Mapping[str, Any]
    starts: date | None = None
    ends: date | None = None


@dataclass(frozen=True)
class Outgoing:
    """A message that is ready to send."""

    text: str
    # The same in the platform's own layout, where it has one.
    blocks: Sequence[Mapping[str, Any]] = field(default_factory=list)


@dataclass(frozen=True)
class Incoming:
    """A private message to Backrow. Anyone can send one, students too."""

    id: int
    sender: Person
    text: str


class Undeliverable(BackrowError):
    """The platform will not pass messages to this person, so trying again does not help."""


class Source(Generic[Keys]):
    """Gives what students wrote, as batches."""

    async def courses(self) -> list[ListedCourse]:
        """Lists every course that Backrow can read."""
        return []

    async def read(
        self, course: Keys, cursor: Mapping[str, str], *, full: bool
    ) -> AsyncIterator[Batch]:
        """Yields what is new since `cursor`, and with `full` also what was edited or deleted.

        A part that fails stops no other, and its error is raised after the last batch.
        """
        yield Batch()

    async def read_end(self, course: Keys, cursor: Mapping[str, str]) -> Batch | None:
        """Gives the last batch of a course that is no longer read, if it was deleted or emptied."""
        return None


class Directory(Generic[Keys]):
    """Says who may see what. Each method raises a `BackrowError` where it cannot tell."""

    async def staff(self, course: Keys) -> frozenset[Person]:
        """Lists those who may see the course's findings."""
        return frozenset()

    async def courses_of(self, person: Person, courses: Mapping[str, Keys]) -> list[str]:
        """Names those of the courses whose findings this person may see."""
        return []

    async def courses_taken(self, person: Person, courses: Mapping[str, Keys]) -> list[str]:
        """Names those of the courses that this person may be a student of."""
        return list(courses)

    async def names_of(self, people: Iterable[Person]) -> frozenset[str]:
        """Gives these people's full names."""
        return frozenset()

    async def staff_room(self, name: str, course: Keys) -> Room | None:
        """Gives the room of the course's staff, if any. Raises if students may read it."""
        return None


class Messenger:
    """Sends a message once, and collects the messages that wait for an answer."""

    async def send_once(
        self, to: Recipient, key: str, message: Outgoing, first_try: datetime
    ) -> None:
        """Sends the message, unless a try since `first_try` has delivered one under `key`.

        After any failure but `Undeliverable`, call it again.
        """
        raise Undeliverable(f"No message can be sent to {to}, as its platform takes none.")

    async def inbox(self) -> list[Incoming]:
        """Lists unread messages, oldest first. Each comes again until it is marked read."""
        return []

    async def mark_read(self, message: Incoming) -> None:
        """Takes a message out of the inbox."""
