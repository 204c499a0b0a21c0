"""Aims a question at the points of one side, by way of the catalogue's statements."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from domain.labels import Side
from lexicons.catalogue import catalogue
from lexicons.stems import asked_words, content_stems, stems
from nlp.causes.statements import Statements
from nlp.encoder.spans import Floats
from nlp.encoder.vectors import unit
from nlp.meaning import meaning_of, shipped_statements

# Chosen on the development courses.
WORDS_WEIGHT, TEMPERATURE, STATED_WEIGHT = 0.5, 0.06, 1.5
# The points that are nearest show how this class puts the matter.
EXEMPLARS, EXEMPLARS_APART, EXEMPLARS_WEIGHT = 8, 0.12, 0.3
# A point's cause says something of it too, since its own vector is of a few words.
CAUSE_WEIGHT = 0.25
SHARED_WEIGHT, OPPOSED_WEIGHT = 0.4, 3.0
RIVAL_WEIGHT, AS_NEAR, WORTH_WEIGHING = 0.4, 0.15, 0.35
# Where many make the very point, what is well behind them is a neighbouring one.
BAR, BEHIND_THE_BEST = 0.54, 0.24
# Unless one point is this near, its neighbours would only confirm each other.
PLAINLY_SAID = 0.57


def margins(
    text: str, side: Side, vectors: Floats, shared: Floats, doubt: Floats, causes: Sequence[int]
) -> Floats:
    """Says by how much each point makes the text's point, or falls short of it.

    Each point has a unit vector, a share of the text's words, an amount to take off, and a cause.
    """
    stated, opposed = _stated(text, side)
    likeness = vectors @ unit(meaning_of(text).point + STATED_WEIGHT * stated)
    # Shared words add to a like meaning, and cannot stand in for one.
    likeness *= 1 + SHARED_WEIGHT * shared
    # "Too easy" lies near "too hard", and nearer still to its own statement.
    likeness -= OPPOSED_WEIGHT * np.maximum(vectors @ (opposed - stated), 0)
    # And "the room is too small" is far nearer to its own statement than to "is it too hot?".
    rows = np.flatnonzero(likeness > WORTH_WEIGHING)
    own = (vectors[rows] @ _statements(side).vectors.T).max(1)
    likeness[rows] -= RIVAL_WEIGHT * np.maximum(own - vectors[rows] @ unit(stated) - AS_NEAR, 0)
    if (likeness - doubt).max() < PLAINLY_SAID:
        return np.asarray(likeness - doubt - PLAINLY_SAID, np.float32)
    nearest = np.argsort(doubt - likeness, kind="stable")[:EXEMPLARS]
    drawn = unit(np.exp(likeness[nearest] / EXEMPLARS_APART) @ vectors[nearest])
    likeness += EXEMPLARS_WEIGHT * (vectors @ drawn - likeness)
    _, cause, sizes = np.unique(causes, return_inverse=True, return_counts=True)
    likeness += CAUSE_WEIGHT * ((np.bincount(cause, likeness) / sizes)[cause] - likeness)
    likeness -= doubt
    return np.asarray(likeness - max(BAR, likeness[nearest].mean() - BEHIND_THE_BEST), np.float32)


def like_a_fault(vectors: Floats) -> Floats:
    """Gives each unit vector's likeness to the nearest of the catalogue's faults."""
    statements = _statements("problem")
    faults = statements.vectors[[catalogue()[id].fault for id in statements.ids]]
    return np.asarray((vectors @ faults.T).max(1), np.float32)


def _stated(text: str, side: Side) -> tuple[Floats, Floats]:
    """Blends the statements that a question is like, and then their opposites."""
    statements = _statements(side)
    likeness = statements.vectors @ meaning_of(text).point
    shared, opposite = _shared_words(text, side), _opposites(side)
    # The vectors hardly tell which of two opposites is meant, and so the words count again.
    shared += np.minimum(shared - shared[opposite], 0)
    weights = np.exp((likeness + WORDS_WEIGHT * shared) / TEMPERATURE)
    weights /= weights.sum()
    return weights @ statements.vectors, weights @ statements.vectors[opposite]


@cache
def _opposites(side: Side) -> list[int]:
    """The place of each statement's opposite, or its own if it has none."""
    ids = _statements(side).ids
    opposites = (catalogue()[id].opposite for id in ids)
    return [ids.index(other) if other in ids else at for at, other in enumerate(opposites)]


def _shared_words(text: str, side: Side) -> Floats:
    """Gives the share of the text's words, the rare counting for more, in each statement."""
    entries = _vocabularies(side)
    shared, total = np.zeros(len(entries)), 0.0
    for stem in sorted(set(map(stems, asked_words(text)))):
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
