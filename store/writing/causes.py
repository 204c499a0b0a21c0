"""Stored causes, and the points that have yet to join one."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from store.database import Store

# These bounds keep grouping linear in a course's size.
POINTS_AT_ONCE = 1500
CAUSES_COMPARED = 6000
POINTS_IN_A_CENTRE = 200


class Queue(NamedTuple):
    """Points are grouped with those of their own course and kind."""

    course_id: int
    kind: str


class WaitingPoint(NamedTuple):
    id: int
    vector: bytes
    sentence: str


def ungrouped(store: Store) -> list[Queue]:
    """Lists each course and kind that has points waiting for a cause."""
    rows = store.execute("SELECT DISTINCT course_id, kind FROM points WHERE cause_id IS NULL")
    return [Queue(*row) for row in rows]


def waiting_points(store: Store, course_id: int, kind: str) -> list[WaitingPoint]:
    """Returns the next points to group."""
    rows = store.execute(
        """SELECT p.id, vector, coalesce(text, '') FROM points p JOIN vectors ON point_id = p.id
        LEFT JOIN sentences s ON s.id = sentence_id
        WHERE cause_id IS NULL AND p.course_id = :course AND kind = :kind LIMIT :most""",
        {"course": course_id, "kind": kind, "most": POINTS_AT_ONCE},
    )
    return [WaitingPoint(*row) for row in rows]


def centres(store: Store, course_id: int, kind: str) -> dict[int, bytes | None]:
    """Returns the centres of the causes most lately joined: None where points have since left."""
    rows = store.execute(
        """SELECT id, centre FROM causes WHERE course_id = :course AND kind = :kind
        ORDER BY rowid DESC LIMIT :most""",
        {"course": course_id, "kind": kind, "most": CAUSES_COMPARED},
    )
    return dict(rows)


def member_vectors(store: Store, cause_id: int) -> list[bytes]:
    """Returns the vectors that a cause's centre is the mean of."""
    rows = store.execute(
        """SELECT vector FROM points JOIN vectors ON point_id = id
        WHERE cause_id = :cause LIMIT :most""",
        {"cause": cause_id, "most": POINTS_IN_A_CENTRE},
    )
    return [vector for (vector,) in rows]


def join(store: Store, point_ids: Sequence[int], cause_id: int | None) -> int:
    """Puts points in a cause, or in a new one if none is given, and returns its id."""
    cause_id = cause_id or secrets.randbits(52) + 1
    store.executemany(
        "UPDATE points SET cause_id = :cause WHERE id = :point",
        [{"cause": cause_id, "point": point_id} for point_id in point_ids],
    )
    return cause_id


def save_centre(store: Store, course_id: int, kind: str, cause_id: int, centre: bytes) -> None:
    """Stores a cause's centre. Replacing the row moves the cause to the front of those compared."""
    store.execute(
        """INSERT OR REPLACE INTO causes (id, course_id, kind, centre)
        VALUES (:cause, :course, :kind, :centre)""",
        {"cause": cause_id, "course": course_id, "kind": kind, "centre": centre},
    )
