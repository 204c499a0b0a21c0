"""Comments in full, for those that may be quoted."""

import json
from collections.abc import Iterable

from pydantic_core import from_json

from store.courses import day
from store.reading.records import MarkedPoint, WholeComment
from store.reading.scope import COUNTED, QUOTABLE, CourseScope


def comment_texts(scope: CourseScope) -> dict[int, str]:
    """Returns the text of each comment that may be quoted, by its id."""
    query = f"""SELECT json_group_array(json_array(id, text)) FROM comments c
        WHERE {COUNTED} AND {QUOTABLE}"""
    return dict(from_json(scope.select(query).fetchone()[0]))


def whole_comments(scope: CourseScope, ids: Iterable[int], most: int | None) -> list[WholeComment]:
    """Lists the latest of these comments. Within a day, their order is that of a keyed hash."""
    rows = scope.select(
        f"""SELECT id, key, text, source, place, iif(created IS NULL, NULL, day), url,
            (SELECT json_group_array(start) FROM sentences WHERE comment_id = listed.id),
            (SELECT json_group_array(json_array(id, start, end, kind, topic, side, cause_id))
                FROM points WHERE comment_id = listed.id)
        FROM comments listed WHERE id IN (
            SELECT c.id FROM json_each(:ids) CROSS JOIN comments c ON c.id = value
            WHERE {COUNTED} AND {QUOTABLE} ORDER BY day DESC, c.key LIMIT :most)
        ORDER BY day DESC, key""",
        ids=json.dumps(list(ids)),
        most=-1 if most is None else most,
    )
    return [
        WholeComment(
            id=id,
            key=key.hex(),
            text=text,
            source=source,
            place=place,
            day=day(on),
            url=url,
            sentence_starts=sorted(json.loads(starts)),
            points=[MarkedPoint(*point) for point in json.loads(points)],
        )
        for id, key, text, source, place, on, url, starts, points in rows
    ]


def comment_id(scope: CourseScope, key: str) -> int | None:
    """Finds the quotable comment that has this key."""
    query = f"""SELECT id FROM comments c WHERE {COUNTED} AND {QUOTABLE}
        AND lower(hex(key)) = :key"""
    row = scope.select(query, key=key).fetchone()
    return row[0] if row else None
