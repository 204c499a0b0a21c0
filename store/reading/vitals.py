"""Figures for monitoring. Nothing here moves when a survey is answered, and no text is read."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from store.database import Store

# Counting stops here, so that a scrape during a backfill stays cheap.
MOST_COUNTED = 10_000


class SourceHealth(NamedTuple):
    failing_courses: int
    # A Unix time, of any course. 0 if there has been none.
    last_success: float


class Vitals(NamedTuple):
    sources: dict[str, SourceHealth]
    posts_waiting: int
    posts_failed: int
    digests_unsent: int
    last_digest: float


def vitals(store: Store, courses: Collection[str], model: str, now: datetime) -> Vitals:
    """Reads the figures. Only `courses` count towards a source's health."""
    unsent, last_digest = store.execute(
        """SELECT total(sent IS NULL AND first_try > :week_ago), coalesce(max(sent), 0)
        FROM outbox WHERE key GLOB 'digest/*'""",
        {"week_ago": (now - timedelta(days=7)).timestamp()},
    ).fetchone()
    waiting = "comments_by_model WHERE (model < :model OR model > :model)"
    failed = "comments_unanalysed WHERE language IS NULL AND model = :model"
    return Vitals(
        sources=_sources(store, courses),
        posts_waiting=_count_posts(store, waiting, model),
        posts_failed=_count_posts(store, failed, model),
        digests_unsent=int(unsent),
        last_digest=last_digest,
    )


def _count_posts(store: Store, index_and_condition: str, model: str) -> int:
    query = f"""SELECT count(*) FROM (SELECT 1 FROM comments INDEXED BY {index_and_condition}
        AND source != 'survey' LIMIT {MOST_COUNTED})"""
    return int(store.execute(query, {"model": model}).fetchone()[0])


def _sources(store: Store, courses: Collection[str]) -> dict[str, SourceHealth]:
    found: dict[str, SourceHealth] = {}
    for course, source, fails, success in store.execute(
        """SELECT name, source, problem IS NOT NULL, coalesce(last_success, 0)
        FROM health JOIN courses ON id = course_id"""
    ):
        if course in courses:
            failing, latest = found.get(source, (0, 0))
            found[source] = SourceHealth(failing + fails, max(latest, success))
    return found
