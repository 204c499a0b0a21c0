"""Stores what a large model made of a part of a course.

It hangs on comments and spans, so a new small model sends nothing again.
"""

from collections.abc import Sequence
from dataclasses import asdict

from domain.assignment import Proposal, Unassigned
from store.courses import find_course_id
from store.database import Store
from store.reading.proposals import is_unassigned
from store.writing.points import apply_corrections


def save_proposals(
    store: Store, course: str, part: Sequence[Unassigned], proposals: Sequence[Proposal]
) -> None:
    """Stores a reply, and has its points grouped anew.

    If a comment or a proposal has gone meanwhile it stores nothing, as a name could hold its words.
    """
    with store.transaction():
        course_id = find_course_id(store, course)
        known = {proposal.id for proposal in proposals if proposal.id}
        if known - proposed_statements(store, course_id).keys() or not all(
            is_unassigned(store, course_id, comment) for comment in part
        ):
            return
        for proposal in proposals:
            _add(store, course_id, proposal)
        for comment in part:
            store.execute("UPDATE comments SET is_assigned = 1 WHERE id = :id", {"id": comment.id})
            apply_corrections(store, comment.id)


def proposed_statements(store: Store, course_id: int) -> dict[int, str | None]:
    """Returns the statement that each of a course's proposals makes, if it makes one."""
    query = "SELECT id, statement FROM proposals WHERE course_id = :course"
    return dict(store.execute(query, {"course": course_id}))


def _add(store: Store, course_id: int, proposal: Proposal) -> None:
    proposal_id = (
        proposal.id
        or store.execute(
            """INSERT INTO proposals (course_id, statement, name, is_screened)
            VALUES (:course, :statement, :name, :is_screened)""",
            vars(proposal) | {"course": course_id},
        ).lastrowid
    )
    placed = {"proposal": proposal_id, "is_new": not proposal.id}
    store.executemany(
        """INSERT INTO assignments (comment_id, start, end, proposal_id, is_behind_name, vector)
        VALUES (:comment_id, :start, :end, :proposal, :is_new, :vector)""",
        [asdict(assignment) | placed for assignment in proposal.assignments],
    )
