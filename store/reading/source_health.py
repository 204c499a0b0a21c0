"""Which sources are failing, and since when."""

from datetime import UTC, datetime
from typing import NamedTuple

from store.database import Store


class Failure(NamedTuple):
    course: str
    source: str
    since: datetime
    problem: str


def failures(store: Store) -> list[Failure]:
    """Lists each course's sources whose last sync failed, the longest failing first."""
    rows = store.execute(
        """SELECT name, source, failing_since, problem FROM health JOIN courses ON id = course_id
        WHERE problem IS NOT NULL ORDER BY failing_since, name"""
    )
    return [
        Failure(course, source, datetime.fromtimestamp(since, UTC), problem)
        for course, source, since, problem in rows
    ]
