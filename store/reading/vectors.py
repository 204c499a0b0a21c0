"""The vectors of what may be quoted. A count of anything else would tell what it says."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from pydantic_core import from_json

from domain.period import Period
from store.reading.scope import COUNTED, QUOTABLE, CourseScope


class Vectors(NamedTuple):
    """The ids of sentences or points, those of their comments, and their vectors end to end."""

    ids: list[int]
    comment_ids: list[int]
    packed: bytes


def sentence_vectors(scope: CourseScope, period: Period) -> Vectors:
    """Reads the vector of each sentence of a period."""
    tables = """comments c CROSS JOIN sentences t ON comment_id = c.id
        CROSS JOIN sentence_vectors ON sentence_id = t.id"""
    return _vectors(scope, tables, "TRUE", period)


def point_vectors(scope: CourseScope, ids: Iterable[int], period: Period) -> Vectors:
    """Reads the point that each of these makes."""
    tables = """points t CROSS JOIN comments c ON c.id = comment_id
        CROSS JOIN vectors ON point_id = t.id"""
    wanted = "t.id IN (SELECT value FROM json_each(:ids))"
    return _vectors(scope, tables, wanted, period, ids=json.dumps(list(ids)))


def _vectors(
    scope: CourseScope, tables: str, condition: str, period: Period, **values: str
) -> Vectors:
    """They come as one value: row by row, a thread would queue for the interpreter at each."""
    ids, comment_ids, packed = scope.select(
        f"""SELECT json_group_array(t.id), json_group_array(c.id),
            CAST(group_concat(vector, '') AS BLOB)
        FROM {tables} WHERE {condition} AND {COUNTED} AND {QUOTABLE}""",
        period,
        **values,
    ).fetchone()
    return Vectors(from_json(ids), from_json(comment_ids), packed or b"")
