"""The words of some sentences: the commonest, their polarity, and which go together."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from lexicons.files import read_sections, read_sets
from lexicons.stems import stems
from lexicons.stopwords import stopwords
from reports.render.html.sentences import LabelledSentence

# A mask or a link is one token, and so is a mark, which parts its neighbours.
TOKEN = re.compile(r"\[\w+\]|https?://\S+|\w+(?:'\w+)*|[^\w\s-]")
# These mean something in a pair, as in "too fast", and nothing alone.
LEANING = re.compile(r"no|not|too|never|cannot|more|less|much|many|few|\w+n't|dont|didnt|cant")
LONGEST_WORD = 24
TOP, COMPANIONS, SYNONYMS = 8, 7, 3
CLOUD, CLOUD_OF_EACH_POLARITY, CLOUD_CANDIDATES = 45, 12, 1000
# By how much of a word's sentences one polarity must outnumber the other, to colour it.
LEAD = 0.25


class CloudWord(NamedTuple):
    """A word of the cloud. `size` is from 0 to 1."""

    text: str
    times: int
    polarity: str
    size: float


class Vocabulary:
    """Words of one stem count as one, under their commonest form. Counts are of sentences."""

    def __init__(self, sentences: Sequence[LabelledSentence]) -> None:
        self._sentences = sentences
        self._words: list[set[str]] = []
        self._pairs: list[set[str]] = []
        self._rows: dict[str, list[int]] = defaultdict(list)
        self._forms: dict[str, Counter[str]] = defaultdict(Counter)
        for row, sentence in enumerate(sentences):
            words, pairs = _words_and_pairs(sentence.text)
            self._words.append(self._stems(words))
            self._pairs.append(self._stems(pairs))
            for stem in self._words[row]:
                self._rows[stem].append(row)

    def top_words(self, polarity: str) -> list[tuple[str, int]]:
        """Lists the commonest words in the sentences of one polarity, with their counts."""
        return self._top(self._words, polarity)

    def top_pairs(self, polarity: str) -> list[tuple[str, int]]:
        """Lists the commonest repeated pairs of words in the sentences of one polarity."""
        return [(pair, times) for pair, times in self._top(self._pairs, polarity) if times > 1]

    def cloud(self) -> list[CloudWord]:
        """Lists the cloud's words in alphabetical order."""
        most = max((self._times[stem] for stem in self._commonest), default=0)
        least = min((self._times[stem] for stem in self._commonest), default=0)
        return sorted(
            CloudWord(
                self._form(stem),
                self._times[stem],
                self._polarity(stem),
                ((self._times[stem] - least) / (most - least or 1)) ** 0.6,
            )
            for stem in self._commonest
        )

    def graph(self) -> dict[str, object]:
        """Gives each cloud word's companions and synonyms, and the rows that use each."""
        links = {stem: (self._companions(stem), self._synonyms(stem)) for stem in self._commonest}
        nodes = set(links).union(*(near + alike for near, alike in links.values()))
        return {
            "links": [
                [self._form(stem), [self._form(s) for s in near], [self._form(s) for s in alike]]
                for stem, (near, alike) in links.items()
            ],
            "rows": sorted((self._form(stem), self._rows[stem]) for stem in nodes),
        }

    @cached_property
    def _times(self) -> Counter[str]:
        return self._count(self._words, range(len(self._sentences)))

    @cached_property
    def _commonest(self) -> list[str]:
        """With room for both polarities, or a happy class's complaints would not be seen."""
        ranked = _ranked(self._times, CLOUD_CANDIDATES)
        polarities = {stem: self._polarity(stem) for stem in ranked if self._times[stem] > 1}
        chosen = ranked[:CLOUD]
        for polarity in ("negative", "positive"):
            chosen += [s for s in polarities if polarities[s] == polarity][:CLOUD_OF_EACH_POLARITY]
        return list(dict.fromkeys(chosen))

    @cached_property
    def _alike(self) -> list[set[str]]:
        groups = read_sections("alike.txt").items()
        return [{stems(word) for word in (heading, *words)} for heading, words in groups]

    def _companions(self, stem: str) -> list[str]:
        together = self._count(self._words, self._rows[stem])
        for other in (stem, *self._synonyms(stem)):
            del together[other]
        return _ranked(together, COMPANIONS)

    def _synonyms(self, stem: str) -> list[str]:
        alike = {other for group in self._alike if stem in group for other in group} - {stem}
        return _ranked(Counter({s: self._times[s] for s in alike if s in self._times}), SYNONYMS)

    def _polarity(self, stem: str) -> str:
        tones: Counter[str] = Counter()
        for row in self._rows[stem]:
            tones[self._sentences[row].sentiment] += self._sentences[row].times
        lead = (tones["positive"] - tones["negative"]) / tones.total()
        return "neutral" if abs(lead) < LEAD else "positive" if lead > 0 else "negative"

    def _top(self, terms: list[set[str]], polarity: str) -> list[tuple[str, int]]:
        rows = (row for row, s in enumerate(self._sentences) if s.sentiment == polarity)
        times = self._count(terms, rows)
        return [(self._form(stem), times[stem]) for stem in _ranked(times, TOP)]

    def _count(self, terms: list[set[str]], rows: Iterable[int]) -> Counter[str]:
        return Counter(
            term for row in rows for _ in range(self._sentences[row].times) for term in terms[row]
        )

    def _stems(self, forms: Iterable[str]) -> set[str]:
        found = set()
        for form in forms:
            found.add(stem := stems(form))
            self._forms[stem][form] += 1
        return found

    def _form(self, stem: str) -> str:
        return _ranked(self._forms[stem], 1)[0]


def _ranked(times: Counter[str], limit: int) -> list[str]:
    return sorted(times, key=lambda term: (-times[term], term))[:limit]


def _words_and_pairs(text: str) -> tuple[Iterator[str], Iterator[str]]:
    tokens = TOKEN.findall(text.lower().replace("’", "'"))
    kept = [token.removesuffix("'s") if _is_telling(token) else None for token in tokens]
    words = (word for word in kept if word and not LEANING.fullmatch(word))
    pairs = (f"{a} {b}" for a, b in pairwise(kept) if a and b and not LEANING.fullmatch(b))
    return words, pairs


def _is_telling(token: str) -> bool:
    is_word = token.replace("'", "").isalpha() and 1 < len(token) <= LONGEST_WORD
    return is_word and token.removesuffix("'s") not in _left_out()


@cache
def _left_out() -> frozenset[str]:
    return stopwords().union(*read_sets("commonplace.txt").values())
