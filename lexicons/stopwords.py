"""Words to leave out of searches, labels and word clouds."""

from functools import cache

from lexicons.files import read_sets


@cache
def stopwords() -> frozenset[str]:
    return frozenset().union(*read_sets("stopwords.txt").values())
