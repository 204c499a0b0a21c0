"""Removes what must go, down to the file's bytes, and keeps a sync from bringing it back."""

from dataclasses import dataclass
from datetime import datetime

from domain.errors import BackrowError
from store.courses import find_course_id
from store.database import Store

# Each table's rows, with the course and key that a tombstone needs.
COMMENTS = "comments"
RESPONSES = "(SELECT r.*, course_id FROM responses r JOIN surveys s ON s.id = survey_id)"


@dataclass(frozen=True)
class Extent:
    comments: int
    responses: int


def extent(store: Store, *, author: str | None = None, course: str | None = None) -> Extent:
    """What `erase` would remove."""
    where, values = _scope(store, author, course)
    counts = (
        store.execute(f"SELECT count(DISTINCT key) FROM {table} WHERE {where}", values).fetchone()
        for table in (COMMENTS, RESPONSES)
    )
    return Extent(*(count for (count,) in counts))


def erase(store: Store, *, author: str | None = None, course: str | None = None) -> None:
    """An author erased from every course is never read again. Follow with `scrub`."""
    with store.transaction():
        where, values = _scope(store, author, course)
        _remove(store, where, where, values, importable=author is None)
        if author and not course:
            store.execute("INSERT OR IGNORE INTO erased_people VALUES (?)", values)
        if not author:
            for table in ("surveys", "notes", "staff_posts"):
                store.execute(f"DELETE FROM {table} WHERE {where}", values)


def expire(store: Store, oldest: datetime) -> int:
    """Removes what is older. A survey that was never released ages from its last response."""
    quiet = "survey_id IN (SELECT id FROM surveys WHERE last_response < ?2)"
    values = [oldest.date().isoformat(), oldest.timestamp()]
    with store.transaction():
        posts, responses = "day < ?1 AND ?2", f"coalesce(day < ?1, {quiet})"
        store.execute("DELETE FROM notes WHERE day < ?", values[:1])
        return _remove(store, posts, responses, values, importable=False)


def scrub(store: Store) -> None:
    """Deleted words linger in the search index and in the log until both are rewritten."""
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


def _scope(store: Store, author: str | None, course: str | None) -> tuple[str, list[object]]:
    conditions: dict[str, object] = {}
    if author:
        conditions["person = ?"] = store.person(author)
    if course:
        conditions["course_id = ?"] = find_course_id(store, course)
    return " AND ".join(conditions), list(conditions.values())


def _remove(
    store: Store, comments: str, responses: str, values: list[object], *, importable: bool
) -> int:
    for table, where in ((COMMENTS, comments), (RESPONSES, responses)):
        store.execute(
            f"""INSERT OR IGNORE INTO tombstones
            SELECT course_id, key, {int(importable)} FROM {table} WHERE {where}""",
            values,
        )
    removed = store.execute(f"DELETE FROM comments WHERE {comments}", values).rowcount
    chosen = f"SELECT id FROM {RESPONSES} WHERE {responses}"
    return removed + store.execute(f"DELETE FROM responses WHERE id IN ({chosen})", values).rowcount
