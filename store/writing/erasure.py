"""Removes what must go, down to the file's bytes, and keeps a sync from bringing it back."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from domain.errors import BackrowError
from domain.person import Person
from store.courses import find_course_id
from store.database import Store
from store.files import write_private
from store.subjects import remove_subjects_of
from store.writing.surveys.leftovers import forget_unused_aliases, remove_leftovers

ERASED_FILE = "backrow.erased"
# Each table's rows, with the course and key that a tombstone needs.
COMMENTS = "comments"
RESPONSES = "(SELECT r.*, course_id FROM responses r JOIN surveys s ON s.id = survey_id)"
# The people who go by the address, id or name `:person`.
CALLED = "SELECT :person UNION SELECT person FROM aliases WHERE alias = :person"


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

    An author erased from every course is never read again. An erased course can be read afresh.
    """
    with store.transaction():
        where, values = _scope(store, author, course)
        if author is None:
            for table in ("comments", "surveys", "notes", "staff_posts", "imports", "cursors"):
                store.execute(f"DELETE FROM {table} WHERE {where}", values)
            remove_subjects_of(store, course or "")
            # Those that an earlier run has left keep its words out of this one, and so they stay.
            store.execute(
                f"""DELETE FROM tombstones WHERE {where} AND importable
                AND NOT EXISTS (SELECT 1 FROM courses WHERE latest_run = :course_id)""",
                values,
            )
        else:
            _remove(store, where, where, values)
            if not course:
                store.execute("DELETE FROM direct_concerns WHERE sender = :id", {"id": str(author)})
                store.execute(f"INSERT OR IGNORE INTO erased_people (person) {CALLED}", values)
        _remove_leftovers(store)
    if author and not course:
        repeat_erasures(store)


def repeat_erasures(store: Store) -> None:
    """Lists the erased people beside the database, and erases again any that a restore forgot."""
    path = store.path.with_name(ERASED_FILE)
    with store.transaction():
        lines = path.read_text("ascii", "replace").split() if path.exists() else []
        if not all(line.removeprefix("-").isdecimal() for line in lines):
            raise BackrowError(f"{path} is damaged. Remove each line that is not a whole number.")
        listed = {int(line) for line in lines}
        known = {person for (person,) in store.execute("SELECT person FROM erased_people")}
        for person in listed - known:
            where, values = f"person IN ({CALLED})", {"person": person}
            _remove(store, where, where, values)
            store.execute(f"INSERT OR IGNORE INTO erased_people (person) {CALLED}", values)
        if listed - known:
            _remove_leftovers(store)
        if known - listed:
            write_private(path, "".join(f"{person}\n" for person in sorted(known | listed)))


def expire(store: Store, oldest: datetime) -> int:
    """Removes what is older. A survey that was never released ages from its last response."""
    old = "day < :day"
    quiet = "survey_id IN (SELECT id FROM surveys WHERE last_response < :moment)"
    values = {"day": oldest.date().isoformat(), "moment": oldest.timestamp()}
    with store.transaction():
        store.execute(f"DELETE FROM notes WHERE {old}", values)
        if removed := _remove(store, old, f"coalesce({old}, {quiet})", values):
            _remove_leftovers(store)
        return removed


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
    conditions, values = [], {}
    if course:
        conditions.append("course_id = :course_id")
        values["course_id"] = find_course_id(store, course)
    if author:
        conditions.append(f"person IN ({CALLED})")
        values["person"] = store.person(author)
    where = " AND ".join(conditions)
    namesakes = f"""SELECT 1 FROM {RESPONSES} WHERE {where}
        GROUP BY survey_id HAVING count(DISTINCT person) > 1"""
    if author and store.execute(namesakes, values).fetchone():
        raise BackrowError(
            "Several students of one survey go by that name, so nothing was erased. "
            "Name the one by address or id."
        )
    return where, values


def _remove_leftovers(store: Store) -> None:
    for (survey_id,) in store.execute("SELECT id FROM surveys").fetchall():
        remove_leftovers(store, survey_id)
    forget_unused_aliases(store)


def _remove(store: Store, comments: str, responses: str, values: Mapping[str, object]) -> int:
    for table, where in ((COMMENTS, comments), (RESPONSES, responses)):
        store.execute(
            f"""INSERT OR IGNORE INTO tombstones (course_id, key)
            SELECT course_id, key FROM {table} WHERE {where}""",
            values,
        )
    removed = store.execute(f"DELETE FROM comments WHERE {comments}", values).rowcount
    chosen = f"SELECT id FROM {RESPONSES} WHERE {responses}"
    return removed + store.execute(f"DELETE FROM responses WHERE id IN ({chosen})", values).rowcount
