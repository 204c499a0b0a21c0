"""Stored causes, and the points that have yet to join one."""

import secrets
from collections.abc import Sequence

from store.database import Store

# These bounds keep grouping linear in a course's size.
POINTS_AT_ONCE = 1500
CAUSES_COMPARED = 6000
POINTS_IN_A_CENTRE = 200


def ungrouped(store: Store) -> list[tuple[int, str]]:
    """Each course's id and kind of point that has some waiting."""
    query = "SELECT DISTINCT course_id, kind FROM points WHERE cause_id IS NULL"
    return store.execute(query).fetchall()


def waiting_points(store: Store, course_id: int, kind: str) -> list[tuple[int, bytes, str]]:
    """Each one's id, vector and sentence."""
    return store.execute(
        """SELECT p.id, vector, coalesce(text, '') FROM points p JOIN vectors ON point_id = p.id
        LEFT JOIN sentences s ON s.id = sentence_id
        WHERE cause_id IS NULL AND p.course_id = ? AND kind = ? LIMIT ?""",
        [course_id, kind, POINTS_AT_ONCE],
    ).fetchall()


def centres(store: Store, course_id: int, kind: str) -> dict[int, bytes | None]:
    """Those most lately joined. A centre is None where points have left since it was saved."""
    rows = store.execute(
        """SELECT id, centre FROM causes WHERE course_id = ? AND kind = ?
        ORDER BY rowid DESC LIMIT ?""",
        [course_id, kind, CAUSES_COMPARED],
    )
    return dict(rows)


def member_vectors(store: Store, cause_id: int) -> list[bytes]:
    rows = store.execute(
        "SELECT vector FROM points JOIN vectors ON point_id = id WHERE cause_id = ? LIMIT ?",
        [cause_id, POINTS_IN_A_CENTRE],
    )
    return [vector for (vector,) in rows]


def join(store: Store, point_ids: Sequence[int], cause_id: int | None) -> int:
    cause_id = cause_id or secrets.randbits(52) + 1
    store.executemany(
        "UPDATE points SET cause_id = ? WHERE id = ?", [(cause_id, at) for at in point_ids]
    )
    return cause_id


def save_centre(store: Store, course_id: int, kind: str, cause_id: int, centre: bytes) -> None:
    """Replacing the row moves the cause to the front of those compared."""
    row = cause_id, course_id, kind, centre
    store.execute("INSERT OR REPLACE INTO causes VALUES (?, ?, ?, ?)", row)
