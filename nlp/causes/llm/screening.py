"""Decides whether a name that a large model wrote may be shown."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from domain.analysis import Analysis
from lexicons.catalogue import catalogue
from lexicons.stems import stems
from lexicons.stopwords import stopwords

# One line of plain words: no link, address, mask or markup.
PLAIN = re.compile(r"(?:[^\W_]|[ ,'’()&+#%-]|(?<!\.\w)/|\.(?![^\W\d])){3,90}")
FEWEST_USING_A_WORD = 2


def may_show(name: str, analysis: Analysis | None, comments: Sequence[str]) -> bool:
    """Says whether a masked name is plain, unflagged, and borne out by its problem's comments.

    Each word must be the catalogue's or be in several of them, so that no one student can dictate
    the name of what others said.
    """
    if not analysis or analysis.flags or analysis.unscreened or not PLAIN.fullmatch(name):
        return False
    return name == borne_out(name, comments, min(FEWEST_USING_A_WORD, len(comments)))


def borne_out(name: str, comments: Sequence[str], fewest: int = 1) -> str:
    """Keeps those words of a name that are the catalogue's, or are in so many of the comments."""
    using = Counter(stem for comment in comments for stem in set(stems(comment).split()))
    return " ".join(
        word
        for word in name.split()
        if all(stem in _everyday() or using[stem] >= fewest for stem in stems(word).split())
    )


@cache
def _everyday() -> frozenset[str]:
    texts = [text for entry in catalogue().values() for text in (entry.name, *entry.examples)]
    return frozenset(stems(" ".join([*texts, *stopwords()])).split())
