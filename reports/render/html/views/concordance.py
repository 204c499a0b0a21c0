"""Which sentences have each word, or each pair of words."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from reports.render.html.views.tokens import BREAK, Numbers, Token, Tokenized, pair_of

# Says of each sentence whether it is meant.
Chosen = NDArray[np.bool_]


class Concordance:
    """Tokens of one stem count as one, and once in a sentence."""

    def __init__(self, used: Tokenized, sentence_count: int) -> None:
        times = np.bincount(used.numbers, minlength=len(used.tokens))
        commonest_first = np.argsort(-times, kind="stable")[: np.count_nonzero(times)]
        self.forms: dict[str, list[str]] = {}
        self.stem_of: dict[str, str] = {}
        for number in commonest_first.tolist():
            form, stem, _ = used.tokens[number]
            self.forms.setdefault(stem, []).append(form)
            self.stem_of[form] = stem
        self._stems = sorted(self.forms)
        self._place_of = {stem: place for place, stem in enumerate(self._stems)}
        places = np.array([self._place_of.get(token.stem, 0) for token in used.tokens], np.intp)
        uses = np.sort(places[used.numbers] * sentence_count + used.sentences)
        # Each stem's place beside each sentence that has it, in the order of the stems.
        self._places, self._sentences = np.divmod(
            uses[np.diff(uses, prepend=-1) > 0], sentence_count
        )
        self._starts = np.searchsorted(self._places, np.arange(len(self._stems) + 1))

    def sentences_with(self, stem: str) -> Numbers:
        """Lists the places of the sentences that have a stem."""
        if (place := self._place_of.get(stem)) is None:
            return np.empty(0, np.intp)
        return self._sentences[self._starts[place] : self._starts[place + 1]]

    def commonest(self, among: Chosen, most: int, least_in_all: int = 1) -> list[str]:
        """Lists the stems that most of some sentences have. Equals are in alphabetical order."""
        counts = np.bincount(self._places[among[self._sentences]], minlength=len(self._stems))
        places = np.flatnonzero((counts > 0) & (np.diff(self._starts) >= least_in_all))
        ranked = places[np.argsort(-counts[places], kind="stable")[:most]]
        return [self._stems[place] for place in ranked.tolist()]


def words_in(text: Tokenized) -> Tokenized:
    """Keeps the words that mean something alone."""
    kept = _stand_alone(text.tokens)[text.numbers]
    return Tokenized(text.tokens, text.numbers[kept], text.sentences[kept])


def pairs_in(text: Tokenized, among: Chosen) -> Tokenized:
    """Joins each such word, in some of the sentences, to the word before it."""
    firsts, seconds, sentences = text.numbers[:-1], text.numbers[1:], text.sentences[1:]
    are_neighbours = (firsts != BREAK) & (text.sentences[:-1] == sentences)
    kept = are_neighbours & _stand_alone(text.tokens)[seconds] & among[sentences]
    number_of: dict[tuple[int, int], int] = {}
    pairs = zip(firsts[kept].tolist(), seconds[kept].tolist(), strict=True)
    numbers = [number_of.setdefault(pair, len(number_of)) for pair in pairs]
    tokens = [pair_of(text.tokens[first], text.tokens[second]) for first, second in number_of]
    return Tokenized(tokens, np.array(numbers, np.intp), sentences[kept])


def _stand_alone(tokens: Sequence[Token]) -> NDArray[np.bool_]:
    """The last is for `BREAK`."""
    return np.array([*(token.stands_alone for token in tokens), False])
