"""A teacher's arrangement of causes: renamed, merged, or with a point moved.

It hangs on comments and spans, and is applied again after each grouping, so it outlives a new
model. An arranged cause keeps its id, and takes in later points that are grouped with its own.
"""

import json
import secrets
from collections import Counter
from collections.abc import Sequence

from domain.analysis import Grouping, Member
from domain.errors import BackrowError
from lexicons.locales.messages import N_, _
from store.courses import find_course_id
from store.database import Store
from store.writing.corrections import locate

GONE = N_("That cause is no longer stored. Open the course's causes again.")
_PLACE = """INSERT OR REPLACE INTO placements (comment_id, course_id, start, end, side, cause_id)
    SELECT comment_id, course_id, start, end, coalesce(side, kind), :cause FROM points"""


def new_cause_id() -> int:
    """Returns a random id, which tells nothing of who wrote first."""
    return secrets.randbits(52) + 1


def rename(store: Store, course: str, cause_id: int, name: str) -> None:
    """Gives a cause the teacher's own name, and keeps its points under that."""
    with store.transaction():
        row = _arrange(store, course, cause_id) | {"name": name}
        store.execute("UPDATE causes SET name = :name WHERE id = :cause", row)
        store.execute(f"{_PLACE} WHERE cause_id = :cause", row)


def merge(store: Store, course: str, cause_id: int, into: int) -> None:
    """Puts all of a cause into another of its side, whose name and id stay."""
    with store.transaction():
        if cause_id == into or _side(store, cause_id) != _side(store, into):
            raise BackrowError(_("A problem merges with another problem, and praise with praise."))
        _arrange(store, course, cause_id)
        row = _arrange(store, course, into) | {"old": cause_id}
        store.execute(
            """UPDATE causes SET claims = (SELECT json_group_array(DISTINCT value)
                FROM causes merged, json_each(merged.claims) WHERE merged.id IN (:old, :cause))
            WHERE id = :cause""",
            row,
        )
        store.execute(f"{_PLACE} WHERE cause_id IN (:old, :cause)", row)
        store.execute("UPDATE placements SET cause_id = :cause WHERE cause_id = :old", row)
        restore(store, find_course_id(store, course))


def move(store: Store, course: str, ref: str, to: int | str | None) -> None:
    """Moves a point to the cause with this id, to a new one of this name, or out of any."""
    with store.transaction():
        course_id, span = find_course_id(store, course), locate(store, course, ref)
        at_span = "comment_id = :comment AND start = :start AND end = :end"
        query = f"""SELECT coalesce(side, kind), id FROM points
            WHERE {at_span} AND (side IS NOT NULL OR kind = 'question')"""
        points = dict(store.execute(query, span))
        side = _side(store, to) if isinstance(to, int) else min(points, default=None)
        if side not in points:
            raise BackrowError(
                _("That cause is of another kind. Correct the phrase's label first.")
            )
        if isinstance(to, str):
            row: dict[str, object] = {"cause": new_cause_id(), "course": course_id, "name": to}
            store.execute(
                """INSERT INTO causes (id, course_id, name, claims)
                VALUES (:cause, :course, :name, '[]')""",
                row,
            )
        else:
            row = {"cause": None} if to is None else _arrange(store, course, to)
        store.execute(f"{_PLACE} WHERE id = :point", row | {"point": points[side]})
        restore(store, course_id)


def release(store: Store, course: str, cause_id: int) -> None:
    """Forgets how a cause was arranged, and has its points grouped anew."""
    with store.transaction():
        row = _arrange(store, course, cause_id)
        store.execute("UPDATE causes SET name = NULL, claims = NULL WHERE id = :cause", row)
        store.execute("DELETE FROM placements WHERE cause_id = :cause", row)
        store.execute("UPDATE points SET fit = NULL WHERE cause_id = :cause", row)


def arranged_causes(store: Store, course_id: int) -> dict[int, list[str]]:
    """Returns the statements that each of a course's arranged causes stands for."""
    query = "SELECT id, claims FROM causes WHERE course_id = :course AND claims IS NOT NULL"
    return {id: json.loads(claims) for id, claims in store.execute(query, {"course": course_id})}


def owner(group: Grouping, members: Sequence[Member], arranged: dict[int, list[str]]) -> int | None:
    """Finds the arranged cause that a new group belongs in, if any.

    Each member votes for the cause that it was in, and the group's statement has one vote too.
    """
    votes = Counter(members[row].cause_id for row in group.fits if members[row].cause_id)
    if group.statement:
        votes[next((id for id, claims in arranged.items() if group.statement in claims), None)] += 1
    most = [id for id, number in votes.items() if number == max(votes.values())]
    return most[0] if len(most) == 1 and most[0] in arranged else None


def restore(store: Store, course_id: int) -> None:
    """Puts each point where a teacher placed it, and removes the causes that are left empty."""
    rows = store.execute(
        """SELECT p.id, t.cause_id FROM placements t
        CROSS JOIN points p ON p.comment_id = t.comment_id AND coalesce(p.side, p.kind) = t.side
            AND p.start < t.end AND p.end > t.start
        WHERE t.course_id = :course ORDER BY p.start = t.start AND p.end = t.end, t.rowid""",
        {"course": course_id},
    )
    # Later rows replace earlier ones: a point's own span counts most, and then the latest.
    placed = dict(rows)
    store.executemany(
        "UPDATE points SET cause_id = :cause WHERE id = :point AND cause_id IS NOT :cause",
        [{"point": point, "cause": cause} for point, cause in placed.items()],
    )
    store.execute(
        """DELETE FROM causes WHERE course_id = :course
        AND NOT EXISTS (SELECT 1 FROM points WHERE cause_id = causes.id)""",
        {"course": course_id},
    )


def _arrange(store: Store, course: str, cause_id: int) -> dict[str, object]:
    """Marks one of a course's causes as arranged, and returns it as an SQL parameter."""
    marked = store.execute(
        """UPDATE causes
        SET claims = coalesce(claims, iif(statement IS NULL, '[]', json_array(statement)))
        WHERE id = :cause AND course_id = :course""",
        {"cause": cause_id, "course": find_course_id(store, course)},
    )
    if not marked.rowcount:
        raise BackrowError(_(GONE))
    return {"cause": cause_id}


def _side(store: Store, cause_id: int) -> str:
    query = "SELECT coalesce(side, kind) FROM points WHERE cause_id = :cause LIMIT 1"
    if row := store.execute(query, {"cause": cause_id}).fetchone():
        return str(row[0])
    raise BackrowError(_(GONE))
