"""What a connector hands to ingest.

Keys are paths that start with their origin's name, stable across reads and unique within a course.
Times carry a zone, except those of a file that states none, which are in the institution's.
"""

from dataclasses import dataclass, field
from datetime import date, datetime

from domain.labels import Source
from domain.person import Audience, Person
from domain.survey import Survey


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
    # Each address, id and name that a file has for the author.
    identifiers: tuple[Person, ...] = ()
    # A copy of the post from before this time is out of date, however late it arrives.
    edited: datetime | None = None


@dataclass(frozen=True)
class Listing:
    """Every listable post that exists under `prefix`, since `since`. Any other was deleted."""

    prefix: str
    keys: frozenset[str]
    since: datetime | None = None
    # Posts created at or after this may have arrived during the read, and are left alone.
    until: datetime | None = None


@dataclass(frozen=True)
class NewRun:
    """The course has begun again, on `starts` or else today. What is stored is an earlier run's."""

    starts: date | None = None


@dataclass(frozen=True)
class Batch:
    """What one read found. It is applied whole, so a cursor never runs ahead of its posts."""

    posts: list[Post] = field(default_factory=list)
    surveys: list[Survey] = field(default_factory=list)
    # The keys of deleted posts.
    deleted: list[str] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)
    # Who may be shown the survey that has a key, or the listable posts whose keys lie under it.
    audiences: dict[str, Audience] = field(default_factory=dict)
    new_run: NewRun | None = None
    # Merged into the course's saved cursor, which the connector gets back at its next read.
    cursor: dict[str, str] = field(default_factory=dict)
    # Full names, used for masking and never stored.
    student_names: frozenset[str] = frozenset()
    staff_names: frozenset[str] = frozenset()
