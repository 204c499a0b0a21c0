"""The names of a course's people, indexed by their parts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, permutations

from lexicons.names import fold
from nlp.privacy.names.features import WORD

UNSPACED = re.compile(r"[\u3040-\u9fff\uac00-\ud7a3]{2,}")

_WORD = re.compile(WORD)
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_MOST_PARTS = 8


class Roster:
    def __init__(self, names: Iterable[str]) -> None:
        self.parts: set[str] = set()
        # Two parts of one person's name, in either order, and of a name that has no more.
        self._pairs: set[tuple[str, ...]] = set()
        self._whole_pairs: set[tuple[str, ...]] = set()
        self._unspaced: set[str] = set()
        for name in names:
            words = _WORD.findall(name.lower())[:_MOST_PARTS]
            parts = {part for word in words for part in _spellings(word) if len(part) > 1}
            self.parts |= parts
            self._pairs.update(permutations(parts, 2))
            if len(words) == 2:
                self._whole_pairs.update(permutations(parts, 2))
            if UNSPACED.fullmatch(joined := "".join(words)):
                self._unspaced |= {joined, "".join(reversed(words))}

    def runs(self, keys: Sequence[str]) -> list[tuple[int, int]]:
        """Finds where folded words in a row are parts of one name: each run's first and stop."""
        runs: list[tuple[int, int]] = []
        for place, pair in enumerate(pairwise(keys)):
            if pair in self._pairs:
                first = runs.pop()[0] if runs and runs[-1][1] == place + 1 else place
                runs.append((first, place + 2))
        return runs

    def joins(self, key: str, others: Iterable[str]) -> bool:
        """Says whether a word and any of these others are parts of one name."""
        return any((key, other) in self._pairs for other in others)

    def is_whole(self, run: Sequence[str]) -> bool:
        """Says whether a run is a full name, or more of one than chance would put together."""
        return len(run) > 2 or tuple(run) in self._whole_pairs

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
