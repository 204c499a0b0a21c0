"""Finds the points and sentences that bear on a subject, or on one point."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from domain.labels import SIDE_OF, Side
from domain.period import Period
from lexicons.stems import telling_words
from nlp.encoder.vectors import unit_rows
from nlp.meaning import meaning_of
from reports.findings.meaning.aim import margins
from store.reading.course import CourseReader
from store.reading.records import Point
from store.reading.vectors import Vectors

# Chosen on the development courses. A sentence's likeness to some words is the cosine of their
# vectors, and this much more for having all of those words.
WORDS_WEIGHT = 0.15
ON_A_SUBJECT = 0.68
# Praise can pass for an all-clear, so its sentence must be like the question as well.
PRAISE_IS_ON_IT = 0.45
# A sentence with no opinion has only its likeness to go by.
TOUCHES_ON_IT = 0.8
NEARLY = 0.12


@dataclass
class Bearing:
    """The ids of points, and of sentences, each with its comment's."""

    points: set[int] = field(default_factory=set)
    sentences: dict[int, int] = field(default_factory=dict)
    # The problems that fall a little short, the nearest first.
    near_misses: list[Point] = field(default_factory=list)


def on_subject(
    texts: Sequence[str], points: Sequence[Point], reader: CourseReader, period: Period
) -> Bearing:
    """Finds the sentences that are like any of the texts, and the points that make one's point."""
    found = Bearing()
    if not texts:
        return found
    stored = reader.sentence_vectors(None, period)
    for text in texts:
        found.sentences |= _alike(stored, text, _naming(text, reader, period), ON_A_SUBJECT)
        found.points |= on_point(text, points, reader, period).points
    return found


def on_point(text: str, points: Sequence[Point], reader: CourseReader, period: Period) -> Bearing:
    """Finds what makes the point that a question asks about, or makes the opposite one."""
    problems = _ranked(text, "problem", points, reader, period)
    praise = [p for margin, p in _ranked(text, "praise", points, reader, period) if margin >= 0]
    naming = _naming(text, reader, period)
    plain = set[int]().union(*naming) - {point.sentence_id for point in points if _side(point)}
    praising = reader.sentence_vectors({point.sentence_id for point in praise}, period)
    on_it = _alike(praising, text, naming, PRAISE_IS_ON_IT)
    return Bearing(
        {point.id for margin, point in problems if margin >= 0}
        | {point.id for point in praise if point.sentence_id in on_it},
        _alike(reader.sentence_vectors(plain, period), text, naming, TOUCHES_ON_IT),
        near_misses=[point for margin, point in problems if margin < 0],
    )


def _side(point: Point) -> str | None:
    """A bare verdict has the side of its polarity."""
    return point.side or SIDE_OF.get(point.kind)


def _ranked(
    text: str, side: Side, points: Sequence[Point], reader: CourseReader, period: Period
) -> list[tuple[float, Point]]:
    """Lists the points that make the text's point or nearly do, by their margins."""
    by_id = {point.id: point for point in points if _side(point) == side}
    if not (stored := reader.point_vectors(by_id, period)).ids:
        return []
    found = margins(text, side, unit_rows(stored.packed, len(stored.ids)))
    near = np.flatnonzero(found >= -NEARLY).tolist()
    return sorted(((float(found[row]), by_id[stored.ids[row]]) for row in near), reverse=True)


def _naming(text: str, reader: CourseReader, period: Period) -> list[list[int]]:
    """Lists, for each of a text's words, the sentences that have it."""
    return [list(reader.mentions([word], period)) for word in telling_words(text)]


def _alike(stored: Vectors, text: str, naming: list[list[int]], least: float) -> dict[int, int]:
    """Keeps the sentences that are this like the text, each with its comment's id."""
    if not stored.ids:
        return {}
    likeness = unit_rows(stored.packed, len(stored.ids)) @ meaning_of(text).blend
    for having in naming:
        likeness += WORDS_WEIGHT / len(naming) * np.isin(stored.ids, having)
    rows = np.flatnonzero(likeness >= least).tolist()
    return {stored.ids[row]: stored.comment_ids[row] for row in rows}
