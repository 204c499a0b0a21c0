"""The names of a course's people, indexed by their parts."""

import re
from collections.abc import Iterable, Iterator
from itertools import permutations

from lexicons.names import fold

_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0dff])"
# A hyphen or an apostrophe joins, except the apostrophe of "Ana's" or "I'm".
WORD = rf"{_LETTER}+(?:(?:-|['’](?!(?:[smdSMD]|ll|re|ve)\b)){_LETTER}+)*"
UNSPACED = re.compile(r"[\u3040-\u9fff\uac00-\ud7a3]{2,}")

_WORD = re.compile(WORD)
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_MOST_PARTS = 8


class Roster:
    def __init__(self, names: Iterable[str]) -> None:
        self.parts: set[str] = set()
        self.pairs: set[tuple[str, ...]] = set()
        """Two parts of one person's name, in either order."""
        self._unspaced: set[str] = set()
        for name in names:
            words = _WORD.findall(name.lower())[:_MOST_PARTS]
            parts = {part for word in words for part in _spellings(word) if len(part) > 1}
            self.parts |= parts
            self.pairs.update(permutations(parts, 2))
            if UNSPACED.fullmatch(joined := "".join(words)):
                self._unspaced |= {joined, "".join(reversed(words))}

    def unspaced_spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Where a Chinese, Japanese or Korean name stands, with no space to set it off."""
        for run in UNSPACED.finditer(text) if self._unspaced else ():
            for start in range(*run.span()):
                for end in range(start + 2, min(start + _MOST_PARTS, run.end()) + 1):
                    if text[start:end] in self._unspaced:
                        yield start, end


def _spellings(word: str) -> set[str]:
    if word.isalpha() and word.isascii():
        return {word}
    forms = (word, word.translate(_UMLAUTS), re.sub("['’]", "", word), *word.split("-"))
    return set(map(fold, forms))
