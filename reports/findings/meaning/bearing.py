"""Finds the points and sentences that bear on a subject, or on one point."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from domain.labels import SIDE_OF, SIDES, Side
from domain.period import Period
from lexicons.stems import telling_words
from nlp.encoder.vectors import unit_rows
from nlp.meaning import meaning_of
from reports.findings.meaning.aim import margins
from store.reading.course import CourseReader
from store.reading.records import Point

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


def on_subject(texts: Sequence[str], reader: CourseReader, period: Period) -> dict[int, int]:
    """Finds the sentences that are like any of the texts, each with its comment's id."""
    alike = _alike(texts, ON_A_SUBJECT, reader, period) if texts else {}
    return {id: comment_id for id, (comment_id, _) in alike.items()}


def on_point(text: str, points: Sequence[Point], reader: CourseReader, period: Period) -> Bearing:
    """Finds what makes the point that a question asks about, or makes the opposite one."""
    alike = _alike([text], PRAISE_IS_ON_IT, reader, period)
    found, sided = Bearing(), {side: list[Point]() for side in SIDES}
    for point in points:
        if side := _side(point):
            sided[side].append(point)
    problems = _ranked(text, "problem", sided["problem"], reader, period)
    praise = [point for point in sided["praise"] if point.sentence_id in alike]
    for margin, point in problems + _ranked(text, "praise", praise, reader, period):
        if margin >= 0:
            found.points.add(point.id)
    found.near_misses = [point for margin, point in problems if margin < 0]
    opining = {point.sentence_id for side in SIDES for point in sided[side]}
    for id, (comment_id, likeness) in alike.items():
        if likeness >= TOUCHES_ON_IT and id not in opining:
            found.sentences[id] = comment_id
    return found


def _side(point: Point) -> str | None:
    """A bare verdict has the side of its polarity."""
    return point.side or SIDE_OF.get(point.kind)


def _ranked(
    text: str, side: Side, points: list[Point], reader: CourseReader, period: Period
) -> list[tuple[float, Point]]:
    """Lists the points that make the text's point or nearly do, by their margins."""
    by_id = {point.id: point for point in points}
    if not (stored := reader.point_vectors(by_id, period)).ids:
        return []
    found = margins(text, side, unit_rows(stored.packed, len(stored.ids)))
    near = np.flatnonzero(found >= -NEARLY).tolist()
    return sorted(((float(found[row]), by_id[stored.ids[row]]) for row in near), reverse=True)


def _alike(
    texts: Sequence[str], least: float, reader: CourseReader, period: Period
) -> dict[int, tuple[int, float]]:
    """Gives the comment and the likeness of each sentence that is this like one of the texts."""
    if not (stored := reader.sentence_vectors(period)).ids:
        return {}
    vectors, best = unit_rows(stored.packed, len(stored.ids)), np.zeros(len(stored.ids))
    for text in texts:
        likeness, words = vectors @ meaning_of(text).blend, telling_words(text)
        for word in words:
            having = np.isin(stored.ids, list(reader.mentions([word], period)))
            likeness += WORDS_WEIGHT / len(words) * having
        best = np.maximum(best, likeness)
    rows = np.flatnonzero(best >= least).tolist()
    return {stored.ids[row]: (stored.comment_ids[row], float(best[row])) for row in rows}
