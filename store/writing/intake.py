"""What the parts of one ingest share."""

import json
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from datetime import datetime

from domain.analysis import LONGEST_COMMENT
from domain.person import Person
from store.database import Store


@dataclass
class Counts:
    """What became of a file's responses, or of its posts. Each is counted once."""

    new: int = 0
    known: int = 0
    # Known, but with an answer that differs, or with a column that is added or read anew.
    edited: int = 0
    extended: int = 0
    # Erased or expired.
    barred: int = 0


@dataclass
class Import:
    """One file's import, whose account fills up as its batches are stored."""

    file: str
    # None until its first batch is stored, and again if it turns out to have changed nothing.
    id: int | None = None
    responses: Counts = field(default_factory=Counts)
    posts: Counts = field(default_factory=Counts)
    # Those that are new or changed.
    comments: int = 0
    # The title of each of its surveys, and whether that survey was already stored.
    surveys: dict[str, bool] = field(default_factory=dict)


@dataclass
class Intake:
    store: Store
    course_id: int
    mask: Callable[[str], str]
    # In the institution's zone.
    now: datetime
    imported: Import | None
    # Anything written earlier has expired.
    oldest: datetime | None
    added: int = 0

    @property
    def import_id(self) -> int | None:
        """The id of the import under way, if this is one."""
        return self.imported.id if self.imported else None

    def admits(self, key: bytes, people: Collection[int], written: datetime | None) -> bool:
        """Says whether this may be stored: it has not expired, and was not erased.

        `people` are the numbers of all that its author is called.
        """
        if written and self.oldest and self.local(written) < self.oldest:
            return False
        barred = self.store.execute(
            """SELECT 1 FROM json_each(:people) JOIN erased_people ON person = value UNION ALL
            SELECT 1 FROM tombstones
            WHERE course_id = :course AND key = :key AND NOT (importable AND :imported)""",
            {
                "people": json.dumps(list(people)),
                "course": self.course_id,
                "key": key,
                "imported": self.imported is not None,
            },
        )
        return barred.fetchone() is None

    def aliases(self, author: Person | None, identifiers: Collection[Person]) -> set[int]:
        """Returns the number of each thing that an author is called."""
        return {self.store.person(called) for called in (author, *identifiers) if called}

    def keep_aliases(self, person: int, aliases: Collection[int]) -> None:
        """Notes what a file calls a person, so that an erasure finds them by any of it."""
        if self.imported:
            self.store.executemany(
                "INSERT OR IGNORE INTO aliases (alias, person) VALUES (:alias, :person)",
                [{"alias": alias, "person": person} for alias in aliases],
            )

    def note_repeat(self, key: bytes) -> None:
        """Notes that the file under way also has a response or a post that was already stored."""
        self.store.execute(
            "INSERT OR IGNORE INTO repeats (key, import_id) VALUES (:key, :import)",
            {"key": key, "import": self.import_id},
        )

    def local(self, moment: datetime) -> datetime:
        """Puts a moment in the institution's zone, which one without a zone is taken to be in."""
        zone = self.now.tzinfo
        return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)

    def clean(self, text: str) -> str:
        """Masks a text, and drops what SQLite cannot hold: NUL and half a surrogate pair."""
        text = text[:LONGEST_COMMENT].encode("utf-8", "replace").decode().replace("\0", " ")
        return self.mask(text.strip())
