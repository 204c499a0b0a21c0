"""Lays a large model's reading of a comment over the small model's points."""

from dataclasses import dataclass

from domain.analysis import FoundPoint
from store.database import Store

NO_PROPOSAL = 0


@dataclass(frozen=True)
class AssignedSpans:
    """Each span that the large model assigned, as a complaint, with the id of its proposal."""

    spans: list[tuple[FoundPoint, int]]
    # Those that a teacher has labelled. The large model cannot take them out of every cause.
    corrected: set[tuple[int, int]]

    def missing_from(self, points: list[FoundPoint]) -> list[FoundPoint]:
        """Returns a complaint for each span that no point stands for."""
        told = [self._sole_span(point) for point in points if point.side == "problem"]
        return [span for at, (span, _) in enumerate(self.spans) if at not in told and span.vector]

    def proposal_of(self, point: FoundPoint) -> int | None:
        """Returns a point's proposal, or None where the small model is to group it."""
        if point.side != "problem":
            return None
        if (at := self._sole_span(point)) is not None:
            return self.spans[at][1]
        return None if (point.start, point.end) in self.corrected else NO_PROPOSAL

    def _sole_span(self, point: FoundPoint) -> int | None:
        met = [
            at for at, (span, _) in enumerate(self.spans) if span.overlaps(point.start, point.end)
        ]
        return met[0] if len(met) == 1 else None


def assigned_spans(store: Store, comment_id: int) -> AssignedSpans | None:
    """Returns the large model's reading of a comment, if it has read it."""
    comment = {"id": comment_id}
    if not store.execute("SELECT is_assigned FROM comments WHERE id = :id", comment).fetchone()[0]:
        return None
    rows = store.execute(
        "SELECT start, end, vector, proposal_id FROM assignments WHERE comment_id = :id", comment
    )
    spans = [(FoundPoint("complaint", a, b, vector, "problem"), id) for a, b, vector, id in rows]
    corrected = store.execute("SELECT start, end FROM corrections WHERE comment_id = :id", comment)
    return AssignedSpans(spans, set(corrected))
