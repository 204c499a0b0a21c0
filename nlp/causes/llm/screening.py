"""Decides which words of a large model's name may be stored, and whether it may be shown."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from domain.analysis import Analysis
from lexicons.catalogue import catalogue
from lexicons.english import english_words
from lexicons.languages.words import WORD
from lexicons.stems import stems
from lexicons.stopwords import stopwords

# One line of plain words: no link, address, mask or markup.
PLAIN = re.compile(r"(?:[^\W_]|[ ,'’()&+#%-]|[:;] |(?<!\.\w)/|\.(?![^\W\d])){3,90}")


def count_stems(comments: Iterable[str]) -> Counter[str]:
    """Counts the comments that have each stem."""
    return Counter(stem for comment in comments for stem in set(stems(comment).split()))


def may_show(
    name: str, analysis: Analysis | None, behind: Sequence[str], sent: Counter[str]
) -> bool:
    """Says whether a masked name is plain, unflagged, and in words that no one student dictated.

    Each word must be the catalogue's, or be in two or half of the comments `behind` it, or be an
    ordinary one that the model chose itself: `sent` has the stems of all that it was given.
    """
    if not analysis or analysis.flags or analysis.unscreened or not PLAIN.fullmatch(name):
        return False
    using, fewest = count_stems(behind), min(2, len(behind) / 2)
    return all(
        _is_among(word, using, fewest) or (_is_ordinary(word) and not _is_among(word, sent, 1))
        for word in WORD.findall(name)
    )


def without_strange_words(name: str, behind: Sequence[str]) -> str:
    """Takes out of a name each unusual word that none of its own comments has.

    It may be another comment's, and must not outlast that.
    """
    using = count_stems(behind)
    return " ".join(
        piece
        for piece in name.split()
        if all(_is_ordinary(word) or _is_among(word, using, 1) for word in WORD.findall(piece))
    )


def _is_among(word: str, using: Counter[str], fewest: float) -> bool:
    """Says whether a word is the catalogue's, or is in so many comments."""
    return all(stem in _catalogue_stems() or using[stem] >= fewest for stem in stems(word).split())


def _is_ordinary(word: str) -> bool:
    return not english_words().isdisjoint([word.lower(), stems(word).strip()])


@cache
def _catalogue_stems() -> frozenset[str]:
    texts = [text for entry in catalogue().values() for text in (entry.name, *entry.examples)]
    return frozenset(stems(" ".join([*texts, *stopwords()])).split())
