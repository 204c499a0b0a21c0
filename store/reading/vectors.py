"""The vectors of what may be quoted. A count of anything else would tell what it says."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from pydantic_core import from_json

from domain.period import Period
from store.reading.scope import COUNTED, QUOTABLE, CourseScope

_WANTED = """json_each(:ids) wanted CROSS JOIN {} t ON t.id = wanted.value
    CROSS JOIN comments c ON c.id = comment_id"""


class Vectors(NamedTuple):
    """The ids of sentences or points, those of their comments, and their vectors end to end."""

    ids: list[int]
    comment_ids: list[int]
    packed: bytes


def sentence_vectors(scope: CourseScope, ids: Iterable[int] | None, period: Period) -> Vectors:
    """Reads the vector of each of these sentences, or with None of all."""
    if ids is None:
        tables = "comments c CROSS JOIN sentences t ON comment_id = c.id"
    else:
        tables = _WANTED.format("sentences")
    return _vectors(
        scope, f"{tables} CROSS JOIN sentence_vectors ON sentence_id = t.id", ids, period
    )


def point_vectors(scope: CourseScope, ids: Iterable[int], period: Period) -> Vectors:
    """Reads the vector of each of these points."""
    tables = f"{_WANTED.format('points')} CROSS JOIN vectors ON point_id = t.id"
    return _vectors(scope, tables, ids, period)


def _vectors(scope: CourseScope, tables: str, ids: Iterable[int] | None, period: Period) -> Vectors:
    """They come as one value: row by row, a thread would queue for the interpreter at each."""
    found, comment_ids, packed = scope.select(
        f"""SELECT json_group_array(t.id), json_group_array(c.id),
            CAST(group_concat(vector, '') AS BLOB)
        FROM {tables} WHERE {COUNTED} AND {QUOTABLE}""",
        period,
        ids=json.dumps(sorted(ids or ())),
    ).fetchone()
    return Vectors(from_json(found), from_json(comment_ids), packed or b"")
