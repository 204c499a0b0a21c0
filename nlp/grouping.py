"""Groups points that say the same, by average-link clustering of their vectors.

For unit vectors, the average similarity of two groups is the dot product of their means. A stored
cause therefore needs only its mean for new points to join it as if all had come together.
"""

import numpy as np

from nlp.spans import Floats

# The least average similarity within a cause.
SAME_POINT = {"suggestion": 0.36, "question": 0.3}
SAME_OPINION = 0.64


def threshold(kind: str) -> float:
    return SAME_POINT.get(kind, SAME_OPINION)


def cluster(vectors: Floats, least: float) -> list[list[int]]:
    """Follows chains of nearest neighbours, and merges each pair that are each other's nearest."""
    similarity = vectors @ vectors.T
    np.fill_diagonal(similarity, -np.inf)
    groups = {row: [row] for row in range(len(vectors))}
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
            groups[one] += groups.pop(other)
        else:
            chain.append(nearest)
    return finished


def assign(vectors: Floats, centres: Floats, least: float) -> list[tuple[list[int], int | None]]:
    """Each group of new points, with the row of the centre that it joins, if any."""
    groups = cluster(vectors, least)
    if not len(centres):
        return [(group, None) for group in groups]
    similarity = np.array([vectors[group].mean(0) for group in groups]) @ centres.T
    nearest = similarity.argmax(1).tolist()
    return [
        (group, centre if row[centre] >= least else None)
        for group, centre, row in zip(groups, nearest, similarity, strict=True)
    ]
