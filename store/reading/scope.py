"""Which of a course's comments may be counted or quoted, as SQL that the reader's parts share."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from pydantic_core import from_json

from domain.period import ALL_TIME, Period
from store.database import Store
from store.reading.records import Comment, Point, QuotableSentence
from store.writing.releases import FEWEST_STUDENTS

# A condition on a row of `comments` or `surveys`, whose alias is filled in.
FOR_VIEWER = "({0}.audience IS NULL OR :viewer IN (SELECT value FROM json_each({0}.audience)))"
# Each is a condition on `comments c`. A released one is also analysed, and is no sign of risk.
RELEASED = f"""c.course_id = :course AND c.day BETWEEN :since AND :until
    AND c.language IS NOT NULL AND NOT instr(c.flags, 'wellbeing') AND {FOR_VIEWER.format("c")}"""
COUNTED = f"{RELEASED} AND c.sentiment IS NOT NULL"
QUOTABLE = "(c.flags = '' AND NOT c.hidden)"

Record = TypeVar("Record", Comment, Point, QuotableSentence)


@dataclass(frozen=True)
class CourseScope:
    store: Store
    course_id: int

    def select(self, query: str, period: Period = ALL_TIME, **values: object) -> sqlite3.Cursor:
        """Runs a query with `:course`, `:viewer`, `:since` and `:until` filled in."""
        days = {"since": period.since.isoformat(), "until": period.until.isoformat()}
        # No audience holds 0, and unlike null it leaves no condition undecided.
        viewer = self.store.person(self.store.viewer) if self.store.viewer else 0
        known = {"course": self.course_id, "viewer": viewer, **days}
        return self.store.execute(query, known | values)

    @cached_property
    def shown_question(self) -> str:
        """SQL for the id of the question that a comment `c` is shown with.

        Where fewer than five answered that question, it is the negative of their survey's id.
        """
        thin = self.select(
            f"""SELECT q.id, survey_id FROM surveys s JOIN questions q ON survey_id = s.id
            WHERE course_id = :course AND (SELECT count(*) FROM (
                SELECT DISTINCT person FROM comments WHERE question_id = q.id AND day IS NOT NULL
                LIMIT {FEWEST_STUDENTS})) BETWEEN 1 AND {FEWEST_STUDENTS - 1}"""
        )
        cases = " ".join(f"WHEN {question:d} THEN -{survey:d}" for question, survey in thin)
        return f"CASE c.question_id {cases} ELSE c.question_id END" if cases else "c.question_id"

    @property
    def question_join(self) -> str:
        """SQL that joins to a comment `c` its survey `v`, and the question `q` if that is shown."""
        return f"""LEFT JOIN questions q ON q.id = {self.shown_question}
            LEFT JOIN surveys v ON v.id = coalesce(q.survey_id, -{self.shown_question})"""

    def in_bulk(
        self, record: type[Record], columns: Sequence[str], rows: str, period: Period
    ) -> list[Record]:
        """Reads a record for each of some rows, which are given as the SQL after FROM.

        Each column comes as one value: row by row, a thread would queue for the interpreter.
        A column that is not in `comments_by_day` or `points_of_comment` doubles the time.
        """
        arrays = ", ".join(f"json_group_array({column})" for column in columns)
        found = self.select(f"SELECT {arrays} FROM {rows}", period).fetchone()
        make = tuple.__new__  # much faster than the record's own constructor
        return [make(record, row) for row in zip(*map(from_json, found), strict=True)]
