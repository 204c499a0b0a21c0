"""The keys to the public page. They are held in memory, so a restart ends them all."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from cachetools import TTLCache

from domain.person import Person

INVITATION_MINUTES = 5
IDLE_SECONDS, LONGEST_SECONDS = 3600, 8 * 3600
MOST_KEYS = 100_000


class Invitation(NamedTuple):
    """Whom a link lets in, and at which course. With none, it opens their programmes."""

    person: Person
    course: str | None


class Session(NamedTuple):
    person: Person
    ends: float


class Keys:
    """A key says who someone is, and never what they may see."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._invitations = TTLCache[str, Invitation](MOST_KEYS, 60 * INVITATION_MINUTES, clock)
        self._sessions = TTLCache[str, Session](MOST_KEYS, IDLE_SECONDS, clock)

    def invite(self, person: Person, course: str | None) -> str:
        """Makes a code that can stand in a message, as it works once and not for long."""
        code = secrets.token_urlsafe(24)
        self._invitations[code] = Invitation(person, course)
        return code

    def redeem(self, code: str) -> Invitation | None:
        """Uses up a code."""
        return self._invitations.pop(code, None)

    def issue(self, person: Person) -> str:
        """Starts a session, and gives its key."""
        key = secrets.token_urlsafe(24)
        self._sessions[key] = Session(person, self._clock() + LONGEST_SECONDS)
        return key

    def holder(self, key: str) -> Person | None:
        """Says whose key this is, and keeps it from going idle."""
        session = self._sessions.get(key)
        if session is None or session.ends <= self._clock():
            return None
        self._sessions[key] = session
        return session.person
