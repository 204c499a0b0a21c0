"""Who is visiting, and which courses they may see. Each way into the page supplies a `Door`."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from yarl import URL

from bot.app import App
from domain.person import OPERATOR, Person
from lexicons.locales.messages import _
from store.courses import courses


@dataclass(frozen=True)
class Visitor:
    """The person behind one request."""

    person: Person
    courses: Sequence[str]
    may_add_courses: bool = False


class Door(ABC):
    """A session is a key in the path, so it works in a frame that gets no cookies."""

    # As browsers see it. A request with any other Host or Origin is refused.
    address: URL
    # The origins that may show the page in a frame.
    framed_by: Sequence[str] = ()

    @property
    @abstractmethod
    def how_to_get_in(self) -> str:
        """What is said to whoever has no valid key."""

    @abstractmethod
    async def visitor(self, key: str) -> Visitor | None:
        """Says whose key this is, if anyone's. It is asked on every request.

        Raise a `BackrowError` where access cannot be checked.
        """

    def entrance(self, key: str, course: str | None = None) -> URL:
        """Gives the address that opens the page with a key, at a course if one is named."""
        start = self.address / "s" / key
        return (start / "overview").with_query(course=course) if course else start / ""


class OwnComputer(Door):
    """Whoever ran `backrow web`, who can read the store anyway."""

    def __init__(self, app: App, address: URL) -> None:
        self.address, self.key, self._app = address, secrets.token_urlsafe(24), app

    @property
    def how_to_get_in(self) -> str:
        return _("Open the address that `backrow web` printed. It changes at each start.")

    async def visitor(self, key: str) -> Visitor | None:
        if not (key.isascii() and secrets.compare_digest(key, self.key)):
            return None
        stored = await self._app.db.read(courses)
        return Visitor(OPERATOR, [course.name for course in stored], may_add_courses=True)
