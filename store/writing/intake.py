"""What the parts of one ingest share."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from domain.analysis import LONGEST_COMMENT
from store.database import Store


@dataclass
class Intake:
    store: Store
    course_id: int
    mask: Callable[[str], str]
    # In the institution's zone.
    now: datetime
    imported: bool
    # Anything written earlier has expired.
    oldest: datetime | None
    added: int = 0

    def admits(self, key: bytes, person: int, written: datetime | None) -> bool:
        """Says whether this may be stored: it has not expired, and was not erased."""
        if written and self.oldest and self.local(written) < self.oldest:
            return False
        barred = self.store.execute(
            """SELECT 1 FROM erased_people WHERE person = :person UNION ALL
            SELECT 1 FROM tombstones
            WHERE course_id = :course AND key = :key AND NOT (importable AND :imported)""",
            {"person": person, "course": self.course_id, "key": key, "imported": self.imported},
        )
        return barred.fetchone() is None

    def local(self, moment: datetime) -> datetime:
        """Puts a moment in the institution's zone, which one without a zone is taken to be in."""
        zone = self.now.tzinfo
        return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)

    def clean(self, text: str) -> str:
        """Masks a text, and drops what SQLite cannot hold: NUL and half a surrogate pair."""
        text = text[:LONGEST_COMMENT].encode("utf-8", "replace").decode().replace("\0", " ")
        return self.mask(text.strip())
