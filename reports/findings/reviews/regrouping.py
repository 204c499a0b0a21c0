"""Sorts two runs' points into the same causes, so that their counts can be compared.

Each run's causes were grouped apart, and their borders fall in different places. Taken as they
stand, half of an old cause would pass for a new one.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from domain.labels import Side
from nlp.causes.grouping import IS_A_STATEMENT, JOINS_A_CAUSE
from nlp.encoder.spans import VECTOR_SIZE, Floats
from nlp.encoder.vectors import unit_rows
from reports.findings.reviews.cohorts import Sample
from reports.findings.reviews.matching import Match, Support
from store.reading.figures import PlacedPoints


@dataclass
class Points:
    """One side's points in a sample. They are read when first needed."""

    sample: Sample
    side: Side

    @cached_property
    def vectors(self) -> Floats:
        if count := len(self._stored.cause_ids):
            return unit_rows(self._stored.packed, count)
        return np.empty((0, VECTOR_SIZE), np.float32)

    def rows_of(self, support: Support) -> list[int]:
        return [row for id in support.cause_ids for row in self._rows.get(id, ())]

    def total(self, support: Support) -> Floats:
        """Adds up the vectors of some causes' points."""
        total: Floats = self.vectors[self.rows_of(support)].sum(0)
        return total

    def add(self, rows: list[int], to: Support) -> None:
        """Counts some points' comments and writers as support."""
        comment_ids, people = self._stored.comment_ids, self._stored.people
        to.comments.update([comment_ids[row] for row in rows])
        to.people.update([people[row] for row in rows])

    @cached_property
    def _stored(self) -> PlacedPoints:
        return self.sample.reader.figures.points(self.sample.pool, self.side)

    @cached_property
    def _rows(self) -> dict[int, list[int]]:
        rows = defaultdict(list)
        for row, cause_id in enumerate(self._stored.cause_ids):
            rows[cause_id].append(row)
        return rows


def joined_by_meaning(found: list[Match], before: Points, now: Points) -> list[Match]:
    """Sorts both runs' unmatched points into this run's unmatched causes.

    An earlier cause is left only if most of its points find no place.
    """
    olds = [match for match in found if not match.now.cause_ids]
    news = [match for match in found if not match.before.cause_ids]
    if not (olds and news):
        return found
    centres = _unit([now.total(match.now) for match in news])
    is_shared = np.array([len(match.now.comments) > 1 for match in news])
    # The catalogue tells its own statements apart, and one is no near miss for another.
    least_if_stated = np.array([np.inf if match.statement else IS_A_STATEMENT for match in news])

    def moves(points: Points, support: Support, least: Floats | float) -> dict[int, Match]:
        rows = points.rows_of(support)
        likeness = points.vectors[rows] @ centres.T
        fits = np.where(likeness >= least, likeness + is_shared, 0)
        return {row: news[fit.argmax()] for row, fit in zip(rows, fits, strict=True) if fit.any()}

    identities = now.sample.reader.figures.identities
    unnamed = [new for new in news if identities.keys().isdisjoint(new.now.cause_ids)]
    for new in unnamed:
        new.now = Support(new.now.cause_ids)
    for new in unnamed:
        for row, heir in moves(now, new.now, JOINS_A_CAUSE).items():
            now.add([row], heir.now)
    absorbed = set()
    for old in olds:
        moved = moves(before, old.before, least_if_stated if old.statement else JOINS_A_CAUSE)
        for row, heir in moved.items():
            before.add([row], heir.before)
        if 2 * len(moved) > len(before.rows_of(old.before)):
            Counter(moved.values()).most_common(1)[0][0].before.cause_ids += old.before.cause_ids
            absorbed.add(old)
    return [match for match in found if match not in absorbed]


def recounted(found: list[Match], before: Points, now: Points) -> dict[Match, Match]:
    """Counts each match afresh, giving every point of both runs to the nearest of them."""
    again = {match: Match(match.statement) for match in found}
    centres = _unit([before.total(match.before) + now.total(match.now) for match in found])
    for points in (before, now):
        likeness = points.vectors @ centres.T
        nearest = np.where(likeness.max(1) >= JOINS_A_CAUSE, likeness.argmax(1), -1)
        for number, match in enumerate(again.values()):
            rows = np.flatnonzero(nearest == number).tolist()
            points.add(rows, match.before if points is before else match.now)
    return again


def _unit(totals: list[Floats]) -> Floats:
    vectors = np.array(totals)
    centres: Floats = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return centres
