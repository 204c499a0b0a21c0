"""Average-link clustering of unit vectors.

The average similarity of two groups is the dot product of their means.
"""

import heapq
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from nlp.encoder.spans import Floats


def around_terms(vectors: Floats, terms: Sequence[set[str]], least: float) -> list[list[int]]:
    """Each term takes the sentences that have it, if they are alike; the strongest goes first.

    Pair by pair, "histogram bins" and "bin width" could pair off before anything showed that ten
    students had named histograms.
    """
    having = defaultdict(list)
    for row, of_sentence in enumerate(terms):
        for term in of_sentence:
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


def cluster(vectors: Floats, least: float, seeds: list[list[int]]) -> list[list[int]]:
    """Follows chains of nearest neighbours, and merges each pair that are each other's nearest."""
    means = means_of(vectors, seeds)
    similarity = means @ means.T
    np.fill_diagonal(similarity, -np.inf)
    groups = dict(enumerate(seeds))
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


def means_of(vectors: Floats, groups: list[list[int]]) -> Floats:
    return np.array([vectors[rows].mean(0) for rows in groups])
