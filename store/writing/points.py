"""Stores a comment's points, under its teachers' corrections and in the causes that they had."""

import json
from bisect import bisect_right
from collections.abc import Mapping, Sequence

from domain.analysis import FoundPoint
from domain.labels import SIDE_OF
from store.database import Store
from store.writing.assigned_points import assigned_spans


def save_points(
    store: Store, comment_id: int, points: Sequence[FoundPoint], sentence_at: Mapping[int, int]
) -> None:
    """Replaces a comment's points. `sentence_at` has the id of the sentence at each start."""
    before = store.execute(
        "SELECT id, start, end, coalesce(side, kind), cause_id FROM points WHERE comment_id = :id",
        {"id": comment_id},
    ).fetchall()
    starts, points = list(sentence_at), list(points)
    if assigned := assigned_spans(store, comment_id):
        points += assigned.missing_from(points)
    for point in _corrected(store, comment_id, points) if starts else ():
        # A point starts in its forerunner's cause, which so keeps its id through a new model.
        causes = (
            cause_id
            for _, start, end, side, cause_id in before
            if cause_id and side == (point.side or point.kind) and point.overlaps(start, end)
        )
        sentence_id = sentence_at[starts[max(0, bisect_right(starts, point.start) - 1)]]
        placed = {"comment": comment_id, "sentence": sentence_id, "cause": next(causes, None)}
        _add(store, point, placed | {"proposal": assigned.proposal_of(point) if assigned else None})
    if before:
        store.execute(
            "DELETE FROM points WHERE id IN (SELECT value FROM json_each(:ids))",
            {"ids": json.dumps([point_id for point_id, *_ in before])},
        )


def apply_corrections(store: Store, comment_id: int) -> None:
    """Stores a comment's points again, as its corrections now have them."""
    rows = store.execute(
        """SELECT kind, start, end, vector, side, topic, target, confidence FROM points
        JOIN vectors ON point_id = id WHERE comment_id = :id""",
        {"id": comment_id},
    )
    points = [FoundPoint(*row) for row in rows]
    sentences = store.execute(
        "SELECT start, id FROM sentences WHERE comment_id = :id ORDER BY start", {"id": comment_id}
    )
    save_points(store, comment_id, points, dict(sentences))


def _corrected(store: Store, comment_id: int, points: list[FoundPoint]) -> list[FoundPoint]:
    """Puts a teacher's word on a span in place of whatever a model finds there."""
    rows = store.execute(
        """SELECT start, end, polarity, topic, target, vector FROM corrections
        WHERE comment_id = :comment ORDER BY rowid""",
        {"comment": comment_id},
    )
    for start, end, polarity, topic, target, stored_vector in rows:
        there = [point for point in points if point.overlaps(start, end)]
        found = [point for point in there if point.kind != "question"]
        # A question stays one, unless it was itself what the teacher corrected.
        gone = found + [point for point in there if (point.start, point.end) == (start, end)]
        points = [point for point in points if point not in gone]
        if polarity:
            # The stored vector may be an earlier model's.
            vector = found[0].vector if found else stored_vector
            side = SIDE_OF.get(polarity)
            points.append(FoundPoint(polarity, start, end, vector, side, topic, target))
    return points


def _add(store: Store, point: FoundPoint, placed: dict[str, int | None]) -> None:
    waits = point.side or point.kind == "question"
    point_id = store.execute(
        """INSERT INTO points (comment_id, course_id, sentence_id, kind, start, end, side, topic,
            target, confidence, cause_id, fit, proposal_id)
        SELECT :comment, course_id, :sentence, :kind, :start, :end, :side, :topic,
            :target, :confidence, :cause, :fit, :proposal FROM comments WHERE id = :comment""",
        {name: getattr(point, name) for name in point.__slots__}
        | placed
        | {"fit": None if waits else 0},
    ).lastrowid
    store.execute(
        "INSERT INTO vectors (point_id, vector) VALUES (:point, :vector)",
        {"point": point_id, "vector": point.vector},
    )
