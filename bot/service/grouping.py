"""Gives each new point its cause."""

from nlp.causes.grouping import group
from nlp.causes.llm.grouping import group_as_assigned
from nlp.causes.statements import Statements
from store.database import Store
from store.writing import causes
from store.writing.proposals import proposed_statements


def group_points(store: Store, model: str, statements: Statements) -> None:
    """Groups the released points of this model that are waiting, with those before them."""
    while waiting := causes.ungrouped(store, model):
        for queue in waiting:
            with store.transaction():
                if members := causes.assigned_members(store, queue):
                    groups = group_as_assigned(members, proposed_statements(store, queue.course_id))
                    causes.save_causes(store, queue.course_id, members, groups)
                if members := causes.next_members(store, queue):
                    groups = group(queue.side, members, statements)
                    causes.save_causes(store, queue.course_id, members, groups)
