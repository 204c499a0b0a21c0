"""The bot's own bookkeeping: what it has sent, which sources fail, and what it holds."""

from datetime import UTC, datetime
from typing import NamedTuple

from store.courses import find_course
from store.database import Store

CONCERN_KEY = "'concern/' || course_id || '/' || hex(c.key)"
UNROUTED = f"""instr(flags, 'wellbeing') AND NOT EXISTS (
    SELECT 1 FROM outbox WHERE outbox.key = {CONCERN_KEY} AND sent IS NOT NULL)"""


class Failure(NamedTuple):
    course: str
    source: str
    since: datetime
    problem: str


class Holdings(NamedTuple):
    course: str
    comments: int
    held_back: int
    waiting: int
    failed: int
    other_language: int
    concerns: int
    latest: str | None


class Concern(NamedTuple):
    """A sign of risk. It is for the contact alone, even while its survey is held back."""

    key: str
    course: str
    source: str
    text: str
    url: str | None


def begin_sending(store: Store, key: str, now: datetime) -> datetime | None:
    """When this message was first tried, or None if it has been sent."""
    store.execute("INSERT OR IGNORE INTO outbox VALUES (?, ?, NULL)", [key, now.timestamp()])
    row = store.execute("SELECT first_try FROM outbox WHERE key = ? AND sent IS NULL", [key])
    return next((datetime.fromtimestamp(first_try, UTC) for (first_try,) in row.fetchall()), None)


def mark_sent(store: Store, key: str, now: datetime) -> None:
    upsert = "INSERT INTO outbox VALUES (?1, ?2, ?2) ON CONFLICT DO UPDATE SET sent = ?2"
    store.execute(upsert, [key, now.timestamp()])


def was_sent(store: Store, key: str) -> bool:
    query = "SELECT 1 FROM outbox WHERE key = ? AND sent IS NOT NULL"
    return store.execute(query, [key]).fetchone() is not None


def record_sync(store: Store, course: str, source: str, problem: str | None, now: datetime) -> None:
    store.execute(
        """INSERT INTO health
        VALUES (?1, ?2, iif(?3 IS NULL, ?4, NULL), iif(?3 IS NULL, NULL, ?4), ?3)
        ON CONFLICT DO UPDATE SET problem = ?3,
            last_success = coalesce(excluded.last_success, last_success),
            failing_since = iif(?3 IS NULL, NULL, coalesce(failing_since, ?4))""",
        [find_course(store, course)[0], source, problem, now.timestamp()],
    )


def failures(store: Store) -> list[Failure]:
    rows = store.execute(
        """SELECT name, source, failing_since, problem FROM health JOIN courses ON id = course_id
        WHERE problem IS NOT NULL ORDER BY failing_since, name"""
    )
    return [Failure(c, s, datetime.fromtimestamp(since, UTC), p) for c, s, since, p in rows]


def holdings(store: Store, course: str | None = None) -> list[Holdings]:
    rows = store.execute(
        f"""SELECT name, count(c.id), count(c.id) - count(day), total(model = ''),
            total(model != '' AND language IS NULL),
            total(language IS NOT NULL AND sentiment IS NULL), total({UNROUTED}), max(day)
        FROM courses LEFT JOIN comments c ON course_id = courses.id
        WHERE coalesce(name = ?, TRUE) GROUP BY name ORDER BY name""",
        [course],
    )
    return [Holdings._make([name, *map(int, counts), latest]) for name, *counts, latest in rows]


def count_failed(store: Store) -> int:
    query = "SELECT count(*) FROM comments INDEXED BY comments_unanalysed WHERE language IS NULL"
    return int(store.execute(f"{query} AND model != ''").fetchone()[0])


def lately_live(store: Store, after: int) -> tuple[set[str], int]:
    """The courses with a live post past this point, and the point to ask from next time."""
    rows = store.execute(
        """SELECT DISTINCT name FROM comments c CROSS JOIN courses ON courses.id = course_id
        WHERE c.id > ? AND live""",
        [after],
    )
    courses = {name for (name,) in rows}
    return courses, store.execute("SELECT coalesce(max(id), 0) FROM comments").fetchone()[0]


def unrouted_concerns(store: Store) -> list[Concern]:
    """Each one's `key` is its key in the outbox."""
    rows = store.execute(
        f"""SELECT {CONCERN_KEY}, name, source, text, url
        FROM comments c INDEXED BY comments_at_risk JOIN courses ON courses.id = course_id
        WHERE {UNROUTED} ORDER BY c.key"""
    )
    return list(map(Concern._make, rows))


def has_voted(store: Store, survey: str, person: str) -> bool:
    key = store.hash("ballot", survey, person)
    return store.execute("SELECT 1 FROM ballots WHERE key = ?", [key]).fetchone() is not None


def cast_ballot(store: Store, survey: str, person: str) -> None:
    store.execute("INSERT INTO ballots VALUES (?)", [store.hash("ballot", survey, person)])
