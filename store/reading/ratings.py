"""The answers to rated questions, in batches from which no one student's can be worked out."""

import json
from collections import defaultdict
from typing import NamedTuple

from domain.period import Period
from store.reading.records import Rating, SurveyQuestion
from store.reading.scope import CourseScope
from store.writing.releases import FEWEST_STUDENTS


class Rated(NamedTuple):
    """The ratings of one question that came out on one day."""

    day: str
    answers: int
    total: float
    people: frozenset[int]

    def joining(self, other: "Rated") -> "Rated":
        """Returns the two as one, on the other's day."""
        return Rated(
            day=other.day,
            answers=self.answers + other.answers,
            total=self.total + other.total,
            people=self.people | other.people,
        )


class RatedQuestion(NamedTuple):
    question: SurveyQuestion
    low: float | None
    high: float | None
    batches: list[Rated]


def rated_questions(
    scope: CourseScope, questions: dict[int, SurveyQuestion]
) -> list[RatedQuestion]:
    """Reads the released ratings of those questions that have any, in their order."""
    rows = scope.select(
        """SELECT q.id, low, high, closed, day, count(*), total(value),
            json_group_array(DISTINCT person) FROM surveys s
        JOIN responses r ON r.survey_id = s.id JOIN ratings ON response_id = r.id
        JOIN questions q ON q.id = question_id
        WHERE course_id = :course AND day IS NOT NULL GROUP BY q.id, day ORDER BY q.id, day"""
    )
    details, released = {}, defaultdict(list)
    for question_id, low, high, closed, day, count, total, people in rows:
        details[question_id] = low, high, closed
        released[question_id].append(Rated(day, count, total, frozenset(json.loads(people))))
    found = []
    for question in questions.values():
        if question.id in details:
            low, high, closed = details[question.id]
            batches = _by_fives(released[question.id], is_closed=closed)
            found.append(RatedQuestion(question, low, high, batches))
    return found


def ratings_within(questions: list[RatedQuestion], period: Period) -> list[Rating]:
    """Sums up each question's batches in the period, and leaves out a question with none."""
    since, until = period.since.isoformat(), period.until.isoformat()
    found = []
    for rated in questions:
        if within := [batch for batch in rated.batches if since <= batch.day <= until]:
            count = sum(batch.answers for batch in within)
            mean = sum(batch.total for batch in within) / count
            found.append(Rating(rated.question, count, mean, rated.low, rated.high))
    return found


def _by_fives(released: list[Rated], *, is_closed: bool) -> list[Rated]:
    """Joins a release in which few rated a question to another, or two means would show theirs."""
    batches, thin = [], None
    for rated in released:
        thin = thin.joining(rated) if thin else rated
        if len(thin.people) >= FEWEST_STUDENTS:
            batches.append(thin)
            thin = None
    if thin and batches and is_closed:
        batches[-1] = thin.joining(batches[-1])
    return batches
