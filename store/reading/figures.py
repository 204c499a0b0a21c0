"""A run's figures, with none of its words. They outlast the words that its source deletes."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from sqlite3 import Cursor
from typing import NamedTuple

from pydantic_core import from_json

from domain.period import ALL_TIME, Period
from store.courses import day
from store.reading.scope import COUNTED, FOR_VIEWER, CourseScope
from store.writing.releases import CLOSED_PART
from store.writing.runs import WORDLESS

_POOLED = "SELECT value FROM json_each(:surveys)"


class Pool(NamedTuple):
    """The answers to some surveys, by id, or with none the posts of a period."""

    surveys: tuple[int, ...] = ()
    period: Period = ALL_TIME


class Turnout(NamedTuple):
    """How many students took part, and how much of what they wrote was read."""

    respondents: int
    comments: int
    # From the first dated post to the last.
    posted: Period | None


class Identity(NamedTuple):
    """What a cause is known by in another run."""

    # The catalogue's statements that it stands for, its own first. A merged one has several.
    statements: tuple[str, ...]
    given_name: str | None


class Raisers(NamedTuple):
    """The comments that make a cause, and their writers. Both are only for counting."""

    comments: list[int]
    people: list[int]


class PlacedPoints(NamedTuple):
    """Points without their words: each one's cause, comment and writer, and the packed vectors."""

    cause_ids: list[int]
    comment_ids: list[int]
    people: list[int]
    packed: bytes


@dataclass
class Figures:
    """Counts what a viewer may be shown of one course."""

    scope: CourseScope
    _turnouts: dict[Pool, Turnout] = field(default_factory=dict)
    _raisers: dict[tuple[Pool, str], dict[int, Raisers]] = field(default_factory=dict)

    def turnout(self, pool: Pool) -> Turnout:
        """Counts a pool's students. Those who only ticked count, and those not read do not."""
        if pool not in self._turnouts:
            self._turnouts[pool] = self._read_turnout(pool)
        return self._turnouts[pool]

    def raisers(self, pool: Pool, side: str) -> dict[int, Raisers]:
        """Returns who makes each cause of one side, by the cause's id."""
        if (pool, side) not in self._raisers:
            rows = self._select(
                f"""SELECT cause_id, json_group_array(c.id), json_group_array(person)
                FROM comments c CROSS JOIN points p ON comment_id = c.id
                WHERE {COUNTED} AND {_within(pool)} AND side = :side AND cause_id IS NOT NULL
                GROUP BY cause_id""",
                pool,
                side=side,
            )
            self._raisers[pool, side] = {
                id: Raisers(from_json(comments), from_json(people)) for id, comments, people in rows
            }
        return self._raisers[pool, side]

    @cached_property
    def identities(self) -> dict[int, Identity]:
        """Of each cause that makes a statement or has a teacher's name, by its id."""
        rows = self.scope.select(
            """SELECT id, statement, claims, name FROM causes
            WHERE course_id = :course AND coalesce(statement, claims) IS NOT NULL"""
        )
        found = {}
        for id, statement, claims, name in rows:
            stated = filter(None, [statement, *(json.loads(claims) if claims else ())])
            found[id] = Identity(tuple(dict.fromkeys(stated)), name)
        return found

    def points(self, pool: Pool, side: str) -> PlacedPoints:
        """Reads the points of one side that are in a cause."""
        causes, comments, people, packed = self._select(
            f"""SELECT json_group_array(cause_id), json_group_array(c.id), json_group_array(person),
                CAST(group_concat(vector, '') AS BLOB)
            FROM comments c CROSS JOIN points p ON comment_id = c.id
            CROSS JOIN vectors ON point_id = p.id
            WHERE {COUNTED} AND {_within(pool)} AND side = :side AND cause_id IS NOT NULL""",
            pool,
            side=side,
        ).fetchone()
        return PlacedPoints(
            from_json(causes), from_json(comments), from_json(people), packed or b""
        )

    def has_lost_words(self) -> bool:
        """Tells whether any comment's words are gone, so that no later model can read it."""
        query = f"SELECT EXISTS (SELECT 1 FROM comments WHERE course_id = :course AND {WORDLESS})"
        return bool(self.scope.select(query).fetchone()[0])

    def _read_turnout(self, pool: Pool) -> Turnout:
        held = f"""FROM comments c WHERE course_id = :course AND day BETWEEN :since AND :until
            AND {FOR_VIEWER.format("c")} AND {_within(pool)}"""
        writers, comments, first, last = self._select(
            f"""SELECT count(DISTINCT person) FILTER (WHERE counts), count(*) FILTER (WHERE counts),
                min(posted), max(posted)
            FROM (SELECT person, {COUNTED} AS counts, iif(created IS NULL, NULL, day) AS posted
                {held})""",
            pool,
        ).fetchone()
        since, until = day(first), day(last)
        posted = Period(since, until) if since and until else None
        if not pool.surveys:
            return Turnout(writers, comments, posted)
        (unread,) = self._select(
            f"SELECT count(*) FROM (SELECT 1 {held} GROUP BY person HAVING NOT count(sentiment))",
            pool,
        ).fetchone()
        (responded,) = self._select(
            f"""SELECT coalesce(max(people), 0) FROM (
                SELECT count(DISTINCT person) AS people FROM responses
                WHERE survey_id IN ({_POOLED}) AND day IS NOT NULL GROUP BY part = :closed)""",
            pool,
            closed=CLOSED_PART,
        ).fetchone()
        return Turnout(max(writers, responded - unread), comments, posted)

    def _select(self, query: str, pool: Pool, **values: object) -> Cursor:
        return self.scope.select(query, pool.period, surveys=json.dumps(pool.surveys), **values)


def _within(pool: Pool) -> str:
    """Gives the condition that a comment `c` is in a pool."""
    if not pool.surveys:
        return "c.question_id IS NULL"
    return f"c.question_id IN (SELECT id FROM questions WHERE survey_id IN ({_POOLED}))"
