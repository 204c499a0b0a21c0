"""Finds the points and sentences that say what some words say, however they put it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from domain.period import Period
from nlp.encoder.vectors import unit_rows
from nlp.meaning import meaning_of
from store.reading.course import CourseReader
from store.reading.records import Point


@dataclass
class Bearing:
    """The ids of points, and of sentences, each with its comment's."""

    points: set[int] = field(default_factory=set)
    sentences: dict[int, int] = field(default_factory=dict)


def bearing(
    texts: Sequence[str], points: Sequence[Point], reader: CourseReader, period: Period
) -> Bearing:
    """Finds what bears on any of the texts."""
    found = Bearing()
    if not texts or not (stored := reader.sentence_vectors(period)).ids:
        return found
    wordings = unit_rows(stored.packed, len(stored.ids))
    for text in texts:
        near = np.flatnonzero(wordings @ meaning_of(text).wording >= 0.5).tolist()
        found.sentences |= {stored.ids[row]: stored.comment_ids[row] for row in near}
    found.points = {point.id for point in points if point.sentence_id in found.sentences}
    return found
