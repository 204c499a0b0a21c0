"""Aims a question at the points of one side, by way of the catalogue's statements."""

from functools import cache
from typing import NamedTuple

import numpy as np

from domain.labels import Side
from lexicons.catalogue import catalogue
from lexicons.stems import content_stems
from nlp.causes.statements import Statements
from nlp.encoder.spans import Floats
from nlp.encoder.vectors import unit
from nlp.meaning import meaning_of, shipped_statements

# Chosen on the development courses.
WORDS_WEIGHT, TEMPERATURE = 0.3, 0.07
# The points that are nearest, if they are this near, show how this class puts the matter.
EXEMPLARS, LEAST_EXEMPLAR = 6, 0.5
# A question that is near a statement is near its sentences too, and so more is asked of them.
BAR, BAR_PER_LIKENESS = 0.38, 0.25
# Unless one point is this near, nobody has spoken to the question.
PLAINLY_SAID = 0.53


class Aim(NamedTuple):
    """A unit vector, and how near to it a point must be."""

    vector: Floats
    bar: float


def margins(text: str, side: Side, vectors: Floats) -> Floats:
    """Says by how much each point's unit vector makes the text's point, or falls short of it."""
    aim = _aim(text, side)
    likeness = vectors @ aim.vector
    if likeness.max() < PLAINLY_SAID:
        return np.asarray(likeness - PLAINLY_SAID, np.float32)
    nearest = np.argsort(-likeness, kind="stable")[:EXEMPLARS]
    drawn = np.maximum(likeness[nearest] - LEAST_EXEMPLAR, 0) @ vectors[nearest]
    return np.asarray(vectors @ unit(aim.vector + drawn) - aim.bar, np.float32)


def _aim(text: str, side: Side) -> Aim:
    """Moves a question towards the statements that it is like, which students' sentences are."""
    point, statements = meaning_of(text).point, _statements(side)
    likeness = statements.vectors @ point
    weights = np.exp((likeness + WORDS_WEIGHT * _shared_words(text, side)) / TEMPERATURE)
    stated = weights @ statements.vectors / (weights.sum() or 1)
    bar = BAR + BAR_PER_LIKENESS * float(likeness.max(initial=0))
    return Aim(unit(point + stated), bar)


def _shared_words(text: str, side: Side) -> Floats:
    """Gives the share of the text's words, the rare counting for more, in each statement."""
    entries, shared, total = _vocabularies(side), np.float32(0), 0.0
    for stem in content_stems(text):
        holding = np.array([(stem in name) + (stem in whole) for name, whole in entries]) / 2
        rarity = np.log((len(entries) + 1) / (1 + np.count_nonzero(holding)))
        shared, total = shared + rarity * holding, total + rarity
    return np.asarray(shared / max(total, 1), np.float32)


@cache
def _statements(side: Side) -> Statements:
    return shipped_statements().on(side)


@cache
def _vocabularies(side: Side) -> list[tuple[set[str], set[str]]]:
    """The stems of each statement's name, and of its name and examples."""
    entries = (catalogue()[id] for id in _statements(side).ids)
    return [
        (content_stems(e.name), content_stems(" ".join([e.name, *e.examples]))) for e in entries
    ]
