"""Removes what must go, down to the file's bytes, and keeps a sync from bringing it back."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from domain.errors import BackrowError
from domain.person import Person
from store.courses import find_course_id
from store.database import Store

# Each table's rows, with the course and key that a tombstone needs.
COMMENTS = "comments"
RESPONSES = "(SELECT r.*, course_id FROM responses r JOIN surveys s ON s.id = survey_id)"


@dataclass(frozen=True)
class Extent:
    comments: int
    responses: int


def extent(store: Store, *, author: Person | None = None, course: str | None = None) -> Extent:
    """Counts what `erase` would remove."""
    where, values = _scope(store, author, course)

    def count(table: str) -> int:
        query = f"SELECT count(DISTINCT key) FROM {table} WHERE {where}"
        return int(store.execute(query, values).fetchone()[0])

    return Extent(comments=count(COMMENTS), responses=count(RESPONSES))


def erase(store: Store, *, author: Person | None = None, course: str | None = None) -> None:
    """Removes an author's comments, or a course's. Follow with `scrub`.

    An author erased from every course is never read again.
    """
    with store.transaction():
        where, values = _scope(store, author, course)
        _remove(store, where, where, values, importable=author is None)
        if author and not course:
            store.execute("INSERT OR IGNORE INTO erased_people (person) VALUES (:person)", values)
        if not author:
            for table in ("surveys", "notes", "staff_posts"):
                store.execute(f"DELETE FROM {table} WHERE {where}", values)


def expire(store: Store, oldest: datetime) -> int:
    """Removes what is older. A survey that was never released ages from its last response."""
    old = "day < :day"
    quiet = "survey_id IN (SELECT id FROM surveys WHERE last_response < :moment)"
    values = {"day": oldest.date().isoformat(), "moment": oldest.timestamp()}
    with store.transaction():
        store.execute(f"DELETE FROM notes WHERE {old}", values)
        return _remove(store, old, f"coalesce({old}, {quiet})", values, importable=False)


def scrub(store: Store) -> None:
    """Rewrites the search index, the file and its log, in all of which deleted words linger."""
    store.execute("INSERT INTO sentences_fts (sentences_fts) VALUES ('optimize')")
    store.execute("VACUUM")
    if store.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
        raise BackrowError(
            "The comments are gone from every answer, but another program is reading the "
            "database and their bytes remain. Close it and run the same command again."
        )
    store.execute("DELETE FROM settings WHERE name = 'scrub_due'")


def scrub_if_due(store: Store) -> None:
    if store.execute("SELECT 1 FROM settings WHERE name = 'scrub_due'").fetchone():
        scrub(store)


def _scope(store: Store, author: Person | None, course: str | None) -> tuple[str, dict[str, int]]:
    values = {}
    if author:
        values["person"] = store.person(author)
    if course:
        values["course_id"] = find_course_id(store, course)
    return " AND ".join(f"{column} = :{column}" for column in values), values


def _remove(
    store: Store, comments: str, responses: str, values: Mapping[str, object], *, importable: bool
) -> int:
    for table, where in ((COMMENTS, comments), (RESPONSES, responses)):
        store.execute(
            f"""INSERT OR IGNORE INTO tombstones (course_id, key, importable)
            SELECT course_id, key, :importable FROM {table} WHERE {where}""",
            {**values, "importable": importable},
        )
    removed = store.execute(f"DELETE FROM comments WHERE {comments}", values).rowcount
    chosen = f"SELECT id FROM {RESPONSES} WHERE {responses}"
    return removed + store.execute(f"DELETE FROM responses WHERE id IN ({chosen})", values).rowcount
