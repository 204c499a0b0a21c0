"""Which of a course's comments may be counted or quoted, as SQL that the reader's parts share."""

import sqlite3
from dataclasses import dataclass
from typing import TypeVar

from pydantic_core import from_json

from domain.period import ALL_TIME, Period
from store.database import Store
from store.reading.records import Comment, Point

# Each is a condition on `comments c`. A released one is also analysed, and is no sign of risk.
RELEASED = """c.course_id = :course AND c.day BETWEEN :since AND :until
    AND c.language IS NOT NULL AND NOT instr(c.flags, 'wellbeing')"""
COUNTED = f"{RELEASED} AND c.sentiment IS NOT NULL"
QUOTABLE = "(c.flags = '' AND NOT c.hidden)"

Record = TypeVar("Record", Comment, Point)


@dataclass(frozen=True)
class CourseScope:
    store: Store
    course_id: int

    def select(self, query: str, period: Period = ALL_TIME, **values: object) -> sqlite3.Cursor:
        """Runs a query with `:course`, `:since` and `:until` filled in."""
        days = {"since": period.since.isoformat(), "until": period.until.isoformat()}
        return self.store.execute(query, {"course": self.course_id, **days, **values})

    def in_bulk(
        self, record: type[Record], columns: str, tables: str, period: Period
    ) -> list[Record]:
        """Reads a record for each counted row.

        They come as one value: row by row, a thread would queue for the interpreter at each.
        """
        query = f"SELECT json_group_array(json_array({columns})) FROM {tables} WHERE {COUNTED}"
        rows = from_json(self.select(query, period).fetchone()[0])
        make = tuple.__new__  # much faster than the record's own constructor
        return [make(record, row) for row in rows]
