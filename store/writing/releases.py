"""Lets survey answers out, never fewer than five students' at a time."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from store.database import Store

FEWEST_STUDENTS = 5
QUIET = timedelta(days=7)


class Held(NamedTuple):
    id: int
    person: int
    week: str | None


def release_due(store: Store, now: datetime) -> None:
    """Releases what may now be shown of each survey.

    A survey waits until all of it is analysed, or its answers would appear one by one.
    """
    with store.transaction():
        waiting = store.execute(
            """SELECT DISTINCT survey_id, part, closed OR last_response <= :quiet_since
            FROM responses INDEXED BY responses_held JOIN surveys ON surveys.id = survey_id
            WHERE day IS NULL AND survey_id NOT IN (
                SELECT survey_id FROM questions WHERE id IN (
                    SELECT question_id FROM comments WHERE model = ''))""",
            {"quiet_since": (now - QUIET).timestamp()},
        )
        for survey_id, part, closed in waiting.fetchall():
            rows = store.execute(
                """SELECT id, person, week FROM responses
                WHERE survey_id = :survey AND part = :part AND day IS NULL
                ORDER BY week IS NULL, week, key""",
                {"survey": survey_id, "part": part},
            )
            held = [Held(*row) for row in rows]
            for release in _weekly(held) if closed else _all_but_five(held):
                _release(store, release, now.date())


def _students(responses: list[Held]) -> int:
    return len({response.person for response in responses})


def _all_but_five(held: list[Held]) -> Iterator[list[Held]]:
    by_person = defaultdict(list)
    for response in held:
        by_person[response.person].append(response)
    released = list(by_person.values())[FEWEST_STUDENTS:]
    if len(released) >= FEWEST_STUDENTS:
        yield [response for responses in released for response in responses]


def _weekly(held: list[Held]) -> list[list[Held]]:
    """Splits by week. A thin week joins the next, and a thin last week the one before."""
    releases: list[list[Held]] = [[]]
    for _, responses in groupby(held, lambda response: response.week):
        releases[-1] += responses
        if _students(releases[-1]) >= FEWEST_STUDENTS:
            releases.append([])
    *releases, rest = releases
    if releases:
        releases[-1] += rest
    return releases


def _release(store: Store, responses: list[Held], today: date) -> None:
    week = responses[-1].week
    day = min(date.fromisoformat(week) + timedelta(days=6), today) if week else today
    rows = [{"day": day.isoformat(), "response": response.id} for response in responses]
    store.executemany("UPDATE responses SET day = :day, week = NULL WHERE id = :response", rows)
    store.executemany("UPDATE comments SET day = :day WHERE response_id = :response", rows)
