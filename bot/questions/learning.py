"""Learns from the few examples that are most like a question, at the time that it is asked.

Fitting all the examples would slow every start. Fitting the nearest takes milliseconds, so there
are no weights to keep in step with them (Bottou and Vapnik, "Local learning algorithms", 1992).
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Features = Collection[str]
Label = TypeVar("Label", bound=Hashable)

RIDGE = 0.1


class Neighbours:
    """Finds the sets of features that are most like another. Rare features count for more."""

    def __init__(self, known: Sequence[Features]) -> None:
        self._holders: dict[str, list[int]] = defaultdict(list)
        for row, features in enumerate(known):
            for feature in features:
                self._holders[feature].append(row)
        self._sizes = np.sqrt([len(features) for features in known])

    def nearest(self, features: Features, count: int) -> list[int]:
        """Returns the rows of the nearest, the nearest first."""
        shared = np.zeros(len(self._sizes))
        for feature in sorted(features):
            if rows := self._holders.get(feature):
                shared[rows] += math.log(len(shared) / len(rows))
        nearest: list[int] = np.argsort(-shared / self._sizes, kind="stable")[:count].tolist()
        return nearest


def predict(
    known: Sequence[Features], labels: Sequence[Label], asked: Sequence[Features]
) -> list[Label]:
    """Labels each of `asked`, by kernel ridge regression on the labelled sets of features."""
    choices = list(dict.fromkeys(labels))
    wanted = np.eye(len(choices), dtype=np.float32)[[choices.index(label) for label in labels]]
    likeness, size = _likeness([*known, *asked]), len(known)
    weights = np.linalg.solve(likeness[:size, :size] + RIDGE * np.eye(size), wanted)
    return [choices[best] for best in (likeness[size:, :size] @ weights).argmax(1)]


def _likeness(sets: Sequence[Features]) -> NDArray[np.float32]:
    """The cosine of each pair, with its square, which stands for pairs of features."""
    counts = Counter(feature for features in sets for feature in features)
    columns = {f: at for at, f in enumerate(sorted(f for f in counts if counts[f] > 1))}
    rows = np.zeros((len(sets), len(columns)), np.float32)
    for row, features in zip(rows, sets, strict=True):
        row[[columns[f] for f in features if f in columns]] = len(features) ** -0.5
    cosines = rows @ rows.T
    np.fill_diagonal(cosines, 1)
    likeness: NDArray[np.float32] = cosines + cosines**2
    return likeness
