"""Stored causes, and the points that wait to join one."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from domain.analysis import Grouping, Member
from lexicons.catalogue import catalogue
from store.database import Store
from store.writing.arranging import arranged_causes, new_cause_id, owner, restore

# These bounds keep grouping linear in a course's size.
WAITING_AT_ONCE = 1500
GROUPED_AGAIN = 1000
# A held-back answer must shape no cause, and two models' vectors cannot be compared.
_READY = """points p CROSS JOIN comments c ON c.id = p.comment_id
    AND c.day IS NOT NULL AND c.model = :model CROSS JOIN sentences s ON s.id = sentence_id"""


class Queue(NamedTuple):
    """Points are grouped with those of their own course and side, or with its other questions."""

    course_id: int
    side: str
    model: str


def ungrouped(store: Store, model: str) -> list[Queue]:
    """Lists the queues in which points are waiting."""
    rows = store.execute(
        f"SELECT DISTINCT p.course_id, coalesce(side, kind) FROM {_READY} WHERE fit IS NULL",
        {"model": model},
    )
    return [Queue(course_id, side, model) for course_id, side in rows]


def next_members(store: Store, queue: Queue) -> list[Member]:
    """Returns the next waiting points, with the latest of those that were grouped before."""
    members = []
    for state, most in (("fit IS NULL", WAITING_AT_ONCE), ("fit IS NOT NULL", GROUPED_AGAIN)):
        rows = store.execute(
            f"""SELECT p.id, c.id, cause_id, vector, s.text, target, title, language
            FROM comments c CROSS JOIN points p ON p.comment_id = c.id
            CROSS JOIN vectors ON point_id = p.id
            CROSS JOIN sentences s ON s.id = sentence_id
            WHERE c.course_id = :course_id AND day IS NOT NULL AND +model = :model
                AND coalesce(side, kind) = :side AND {state} AND proposal_id IS NULL
            ORDER BY day DESC LIMIT :most""",
            queue._asdict() | {"most": most},
        )
        members += [Member(*row) for row in rows]
    # The order in which comments were stored must not decide their causes.
    return sorted(members, key=lambda member: (member.sentence, member.vector))


def assigned_members(store: Store, queue: Queue) -> list[Member]:
    """Returns all of a queue's points that a large model has read, if any of them is waiting."""
    rows = store.execute(
        f"""SELECT p.id, c.id, cause_id, vector, s.text, target, title, language, proposal_id
        FROM {_READY} CROSS JOIN vectors ON point_id = p.id
        WHERE p.course_id = :course_id AND proposal_id IS NOT NULL AND side = :side AND EXISTS (
            SELECT 1 FROM points
            WHERE course_id = :course_id AND proposal_id IS NOT NULL AND fit IS NULL)""",
        queue._asdict(),
    )
    return [Member(*row) for row in rows]


def save_causes(
    store: Store, course_id: int, members: Sequence[Member], groups: Sequence[Grouping]
) -> None:
    """Moves the members into these groups, and out of any other cause."""
    placed: list[dict[str, object]] = [
        {"point": member.id, "cause": None, "fit": 0, "topic": None} for member in members
    ]
    for group, cause_id in zip(groups, _ids(store, course_id, members, groups), strict=True):
        store.execute(
            """INSERT INTO causes (id, course_id, statement, proposal_id)
            VALUES (:cause, :course, :statement, :proposal_id)
            ON CONFLICT DO UPDATE SET statement = :statement,
                proposal_id = coalesce(:proposal_id, proposal_id) WHERE claims IS NULL""",
            vars(group) | {"cause": cause_id, "course": course_id},
        )
        topic = catalogue()[group.statement].topic if group.statement else None
        for row, fit in group.fits.items():
            placed[row] |= {"cause": cause_id, "fit": fit, "topic": topic}
    store.executemany(
        """UPDATE points SET cause_id = :cause, fit = :fit, topic = coalesce(topic, :topic)
        WHERE id = :point""",
        placed,
    )
    restore(store, course_id)


def _ids(
    store: Store, course_id: int, members: Sequence[Member], groups: Sequence[Grouping]
) -> list[int]:
    """Gives each stored id to the group with its statement, or else with most of its points."""
    rows = store.execute(
        "SELECT id, statement FROM causes WHERE course_id = :course AND statement IS NOT NULL",
        {"course": course_id},
    ).fetchall()
    claims = []
    for number, group in enumerate(groups):
        shared = Counter(members[row].cause_id for row in group.fits)
        namesakes = {id for id, statement in rows if statement == group.statement}
        claims += [(id in namesakes, shared[id], number, id) for id in {*shared, *namesakes} if id]
    arranged = arranged_causes(store, course_id)
    ids = {n: id for n, group in enumerate(groups) if (id := owner(group, members, arranged))}
    given = set(arranged)
    proposed = _proposed_causes(store, course_id)
    for number, group in enumerate(groups):
        if (id := proposed.get(group.proposal_id)) and id not in given:
            ids.setdefault(number, id)
    # A proposal keeps its cause, which the small model's points join only by its statement.
    kept = set(proposed.values())
    claims = [
        (is_namesake, count, number, id)
        for is_namesake, count, number, id in claims
        if id not in kept or (is_namesake and not groups[number].proposal_id)
    ]
    for _, _, number, id in sorted(claims, reverse=True):
        if number not in ids and id not in given:
            ids[number] = id
            given.add(id)
    return [ids.get(number) or new_cause_id() for number in range(len(groups))]


def _proposed_causes(store: Store, course_id: int) -> dict[int | None, int]:
    """Returns the cause of each of a large model's proposals that has one."""
    query = """SELECT proposal_id, c.id FROM causes c JOIN proposals o ON o.id = proposal_id
        WHERE c.course_id = :course"""
    return dict(store.execute(query, {"course": course_id}))
