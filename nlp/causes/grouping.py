"""Groups points that say the same, by average-link clustering of their vectors.

For unit vectors, the average similarity of two groups is the dot product of their means. A stored
cause therefore needs only its mean for new points to join it as if all had come together.
"""

import heapq
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from nlp.causes.asking import key_terms
from nlp.encoder.spans import Floats

# The least average similarity within a cause.
SAME_POINT = {"suggestion": 0.36, "question": 0.26}
SAME_OPINION = 0.64


def group(kind: str, vectors: Floats, sentences: Sequence[str]) -> list[list[int]]:
    """The rows of each cause. Questions and requests gather around the terms that they share."""
    least = _threshold(kind)
    seeds = around_terms(vectors, sentences, least) if kind in SAME_POINT else None
    return cluster(vectors, least, seeds)


def assign(
    kind: str, vectors: Floats, sentences: Sequence[str], centres: Floats
) -> list[tuple[list[int], int | None]]:
    """Each group of new points, with the row of the centre that it joins, if any."""
    groups = group(kind, vectors, sentences)
    if not len(centres):
        return [(rows, None) for rows in groups]
    similarity = _means(vectors, groups) @ centres.T
    nearest = similarity.argmax(1).tolist()
    return [
        (rows, centre if row[centre] >= _threshold(kind) else None)
        for rows, centre, row in zip(groups, nearest, similarity, strict=True)
    ]


def around_terms(vectors: Floats, sentences: Sequence[str], least: float) -> list[list[int]]:
    """Each term takes the sentences that have it, if they are alike; the strongest goes first.

    Pair by pair, "histogram bins" and "bin width" could pair off before anything showed that ten
    students had named histograms.
    """
    having = defaultdict(list)
    for row, sentence in enumerate(sentences):
        for term in key_terms(sentence):
            having[term].append(row)

    def weakness(rows: list[int]) -> float:
        """Under 0 by as much as the pairs' similarities, in sum, are over the least."""
        total, count = vectors[rows].sum(0), len(rows)
        return least * count * (count - 1) - (float(total @ total) - count)

    queue = sorted((weakness(rows), rows) for rows in having.values() if len(rows) > 1)
    seeds, free = [], set(range(len(vectors)))
    while queue and queue[0][0] < 0:
        _, rows = heapq.heappop(queue)
        if free.issuperset(rows):
            seeds.append(rows)
            free.difference_update(rows)
        elif len(rest := [row for row in rows if row in free]) > 1:
            heapq.heappush(queue, (weakness(rest), rest))
    return seeds + [[row] for row in sorted(free)]


def cluster(vectors: Floats, least: float, seeds: list[list[int]] | None = None) -> list[list[int]]:
    """Follows chains of nearest neighbours, and merges each pair that are each other's nearest."""
    means = _means(vectors, seeds) if seeds else vectors
    similarity = means @ means.T
    np.fill_diagonal(similarity, -np.inf)
    groups = dict(enumerate(seeds or [[row] for row in range(len(vectors))]))
    finished: list[list[int]] = []
    chain: list[int] = []
    while groups:
        chain = chain or [next(iter(groups))]
        one = chain[-1]
        nearest = int(similarity[one].argmax())
        if similarity[one, nearest] < least:
            finished.append(groups.pop(chain.pop()))
            similarity[:, one] = -np.inf
        elif len(chain) > 1 and similarity[one, chain[-2]] >= similarity[one, nearest]:
            one, other = chain.pop(), chain.pop()
            share = len(groups[one]) / (len(groups[one]) + len(groups[other]))
            merged = share * similarity[one] + (1 - share) * similarity[other]
            similarity[one] = similarity[:, one] = merged
            similarity[:, other] = -np.inf
            groups[one] = groups[one] + groups.pop(other)
        else:
            chain.append(nearest)
    return finished


def _means(vectors: Floats, groups: list[list[int]]) -> Floats:
    return np.array([vectors[rows].mean(0) for rows in groups])


def _threshold(kind: str) -> float:
    return SAME_POINT.get(kind, SAME_OPINION)
