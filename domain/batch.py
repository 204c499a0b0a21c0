"""What a connector hands to ingest.

Keys are paths that start with their origin's name, stable across reads and unique within a course.
Times carry a zone, except those of a file that states none, which are in the institution's.
"""

import re
from dataclasses import dataclass, field
from datetime import datetime

from domain.labels import Source
from domain.person import Person

FOLLOW_UP = re.compile(
    r"(previous|preceding|last|above) (question|answer|rating)|(question|answer|rating) above"
    r"|\b(your|this|that) (choice|answer|rating|response|score|selection)s?\W*$"
    r"|^\W*(if (so|yes|no|not)\W+)?(please )?"
    r"(why( or why not| not)?|explain( why)?|elaborate|specify|tell us (why|more))\W*$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Post:
    """A forum post or chat message, as plain text. A staff post only marks its thread answered."""

    key: str
    source: Source
    text: str
    author: Person | None = None
    created: datetime | None = None
    thread: str | None = None
    by_staff: bool = False
    place: str | None = None
    url: str | None = None
    # What makes it the same post under another key: in an export, or once it has been moved.
    identity: tuple[str, ...] | None = None
    # Its key is stored as it is, for a `Listing` to find, so the key must tell nothing of a person.
    listable: bool = False


@dataclass(frozen=True)
class Question:
    """A survey question. `scale` is the lowest and highest score of a rated one."""

    text: str
    scale: tuple[float, float] | None = None


@dataclass(frozen=True)
class Response:
    """One person's answers, by position in the survey's questions. Blanks are left out."""

    key: str
    texts: dict[int, str] = field(default_factory=dict)
    ratings: dict[int, float] = field(default_factory=dict)
    author: Person | None = None
    submitted: datetime | None = None


@dataclass(frozen=True)
class Survey:
    """`questions` has every question in order, choices too: a follow-up needs the one before it."""

    key: str
    title: str
    questions: list[Question]
    responses: list[Response]
    closed: bool = False
    # A whole read: a stored response that is not among these was deleted at the source.
    complete: bool = False

    def in_context(self, position: int) -> str:
        """Words a question to stand alone: "Please explain your choice" gains the one before it."""
        text = self.questions[position].text
        if position and FOLLOW_UP.search(text):
            return f"{self.questions[position - 1].text} {text}"
        return text


@dataclass(frozen=True)
class Listing:
    """Every listable post that exists under `prefix`, since `since`. Any other was deleted."""

    prefix: str
    keys: frozenset[str]
    since: datetime | None = None
    # Posts created at or after this may have arrived during the read, and are left alone.
    until: datetime | None = None


@dataclass(frozen=True)
class Batch:
    """What one read found. It is applied whole, so a cursor never runs ahead of its posts."""

    posts: list[Post] = field(default_factory=list)
    surveys: list[Survey] = field(default_factory=list)
    # The keys of deleted posts.
    deleted: list[str] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)
    # Merged into the course's saved cursor, which the connector gets back at its next read.
    cursor: dict[str, str] = field(default_factory=dict)
    # Full names, used for masking and never stored.
    student_names: frozenset[str] = frozenset()
    staff_names: frozenset[str] = frozenset()
