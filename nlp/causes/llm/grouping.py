"""Groups the points that a large model has assigned."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from domain.analysis import Grouping, Member
from nlp.encoder.vectors import unit_vectors


def group_as_assigned(
    members: Sequence[Member], statements: Mapping[int, str | None]
) -> list[Grouping]:
    """Makes a group of each proposal. `statements` has the statement of each, by its id."""
    rows_of = defaultdict(list)
    for row, member in enumerate(members):
        if member.proposal_id and member.proposal_id in statements:
            rows_of[member.proposal_id].append(row)
    groups = []
    for id, rows in rows_of.items():
        vectors = unit_vectors([members[row].vector for row in rows])
        fits = (vectors @ vectors.mean(0)).tolist()
        groups.append(Grouping(dict(zip(rows, fits, strict=True)), statements[id], id))
    return groups
