"""Who wrote something, and where a message can be sent."""

from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, order=True)
class Person:
    """One account on one platform, or an author whom a file names."""

    platform: str
    id: str

    def __str__(self) -> str:
        """Gives `platform:id`. Configs hold this form and the store hashes it, so it is fixed."""
        return f"{self.platform}:{self.id}"

    @classmethod
    def parse(cls, written: str) -> Self:
        """Reads `platform:id`."""
        platform, _, id = written.partition(":")
        return cls(platform, id)


@dataclass(frozen=True)
class Room:
    """A place on a platform where several people read the same message, such as a channel."""

    platform: str
    id: str

    def __str__(self) -> str:
        """Gives the id alone, as the outbox's keys hold it."""
        return self.id


Recipient = Person | Room

# Whoever runs commands on the server.
OPERATOR = Person("terminal", "operator")
# Those who may be shown something. None stands for all of a course's staff, in any room.
Audience = frozenset[Person] | None
NOBODY = frozenset[Person]()
