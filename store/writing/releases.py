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


class Rated(NamedTuple):
    """The ratings of one question that came out on one day."""

    day: str
    answers: int
    total: float
    people: frozenset[int]

    def joining(self, other: "Rated") -> "Rated":
        """On the other's day."""
        sums = self.answers + other.answers, self.total + other.total
        return Rated(other.day, *sums, self.people | other.people)


def release_due(store: Store, now: datetime) -> None:
    """A survey waits until all of it is analysed, or its answers would appear one by one."""
    with store.transaction():
        waiting = store.execute(
            """SELECT DISTINCT survey_id, part, closed OR last_response <= ?
            FROM responses INDEXED BY responses_held JOIN surveys ON surveys.id = survey_id
            WHERE day IS NULL AND survey_id NOT IN (
                SELECT survey_id FROM questions WHERE id IN (
                    SELECT question_id FROM comments WHERE model = ''))""",
            [(now - QUIET).timestamp()],
        )
        for survey_id, part, closed in waiting.fetchall():
            rows = store.execute(
                """SELECT id, person, week FROM responses
                WHERE survey_id = ? AND part = ? AND day IS NULL
                ORDER BY week IS NULL, week, key""",
                [survey_id, part],
            )
            held = list(map(Held._make, rows))
            for release in _weekly(held) if closed else _all_but_five(held):
                _release(store, release, now.date())


def by_fives(released: list[Rated], *, is_closed: bool) -> list[Rated]:
    """A release in which few rated a question joins another, or two means would show theirs."""
    batches, thin = [], None
    for rated in released:
        thin = thin.joining(rated) if thin else rated
        if len(thin.people) >= FEWEST_STUDENTS:
            batches.append(thin)
            thin = None
    if thin and batches and is_closed:
        batches[-1] = thin.joining(batches[-1])
    return batches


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
    """A thin week joins the next, and a thin last week the one before."""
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
    rows = [(day.isoformat(), response.id) for response in responses]
    store.executemany("UPDATE responses SET day = ?, week = NULL WHERE id = ?", rows)
    store.executemany("UPDATE comments SET day = ? WHERE response_id = ?", rows)
