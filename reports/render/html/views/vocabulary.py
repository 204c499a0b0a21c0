"""The words of a course's sentences: the commonest, their polarity, and which go together."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, reduce
from typing import NamedTuple

import numpy as np
from cachetools.func import ttl_cache
from numpy.typing import NDArray

from domain.labels import POLARITIES
from lexicons.files import read_sections
from lexicons.stems import stems
from reports.render.html.views.concordance import Chosen, Concordance, pairs_in, words_in
from reports.render.html.views.tokens import Numbers, tokenized
from store.reading.records import QuotableSentence

TOP, COMPANIONS, SYNONYMS = 8, 7, 3
CLOUD, CLOUD_OF_EACH_POLARITY, CLOUD_CANDIDATES = 45, 12, 1000
# By how much of a word's sentences one polarity must outnumber the other, to colour it.
LEAD = 0.25


class Term(NamedTuple):
    """A word or a pair of words, and how many comments have it."""

    text: str
    comments: int


class CloudWord(NamedTuple):
    """A word of the cloud, with its graph. `size` is from 0 to 1."""

    text: str
    comments: int
    polarity: str
    size: float
    # Each counts the comments that have it in one sentence with this word.
    companions: list[Term]
    synonyms: list[Term]


class Vocabulary:
    """Words of one stem count as one, under their commonest form. Counts are of comments."""

    def __init__(self, sentences: Sequence[QuotableSentence]) -> None:
        self._comment_ids = np.array([sentence.comment_id for sentence in sentences], np.intp)
        tones = np.array([sentence.sentiment for sentence in sentences], object)
        self._of_tone: dict[str, NDArray[np.bool_]] = {tone: tones == tone for tone in POLARITIES}
        self._text = tokenized(sentences)
        self._words = Concordance(words_in(self._text), len(sentences))

    def comments_with(self, terms: Iterable[str], polarity: str | None = None) -> set[int]:
        """Finds the comments that have all these words or pairs in one sentence of a polarity."""
        each = [among.sentences_with(stem) for among, stem in map(self._look_up, terms)]
        rows = reduce(np.intersect1d, each)
        return self._comments(rows[self._of_tone[polarity][rows]] if polarity else rows)

    def forms(self, term: str) -> list[str]:
        """Lists the ways in which a word or a pair was written."""
        among, stem = self._look_up(term)
        return among.forms.get(stem, [])

    @cached_property
    def top_words(self) -> dict[str, list[Term]]:
        """The commonest words in the sentences of each polarity."""
        return {tone: self._top(self._words, tone, 1) for tone in ("negative", "positive")}

    @cached_property
    def top_pairs(self) -> dict[str, list[Term]]:
        """The commonest repeated pairs of words in the sentences of each polarity."""
        return {
            tone: [pair for pair in self._top(self._pairs, tone, 2) if pair.comments > 1]
            for tone in ("negative", "positive")
        }

    @cached_property
    def cloud(self) -> list[CloudWord]:
        """The cloud's words, in alphabetical order."""
        terms = {stem: self._term(self._words, stem) for stem in self._commonest()}
        most = max((term.comments for term in terms.values()), default=0)
        least = min((term.comments for term in terms.values()), default=0)
        return sorted(
            CloudWord(
                text=term.text,
                comments=term.comments,
                polarity=self._polarity(stem),
                size=((term.comments - least) / (most - least or 1)) ** 0.6,
                companions=self._companions(stem),
                synonyms=self._terms(self._words, self._alike(stem))[:SYNONYMS],
            )
            for stem, term in terms.items()
        )

    @cached_property
    def _pairs(self) -> Concordance:
        """Pairs are shown only for a polarity."""
        return Concordance(pairs_in(self._text, ~self._of_tone["neutral"]), len(self._comment_ids))

    def _look_up(self, term: str) -> tuple[Concordance, str]:
        """Finds a term's stem, among the words or else among the pairs."""
        stem = self._words.stem_of.get(term) or stems(term)
        if stem in self._words.forms:
            return self._words, stem
        stem = self._pairs.stem_of.get(term, stem)
        return self._words if stem in self._words.forms else self._pairs, stem

    def _commonest(self) -> set[str]:
        """With room for both polarities, or a happy class's complaints would not be seen."""
        words = self._words
        ranked = words.commonest(np.ones_like(self._comment_ids, bool), CLOUD_CANDIDATES)
        polarities = {s: self._polarity(s) for s in ranked if len(words.sentences_with(s)) > 1}
        chosen = ranked[:CLOUD]
        for polarity in ("negative", "positive"):
            chosen += [s for s in polarities if polarities[s] == polarity][:CLOUD_OF_EACH_POLARITY]
        return set(chosen)

    def _companions(self, stem: str) -> list[Term]:
        having = np.zeros_like(self._comment_ids, bool)
        having[self._words.sentences_with(stem)] = True
        itself = {stem, *self._alike(stem)}
        together = self._words.commonest(having, COMPANIONS + len(itself))
        nearest = [other for other in together if other not in itself][:COMPANIONS]
        return self._terms(self._words, nearest, having)

    def _alike(self, stem: str) -> set[str]:
        alike = {other for group in _synonyms() if stem in group for other in group}
        return {other for other in alike - {stem} if other in self._words.forms}

    def _polarity(self, stem: str) -> str:
        rows, tones = self._words.sentences_with(stem), self._of_tone
        positive, negative = (np.count_nonzero(tones[t][rows]) for t in ("positive", "negative"))
        lead = (positive - negative) / len(rows)
        return "neutral" if abs(lead) < LEAD else "positive" if lead > 0 else "negative"

    def _top(self, among: Concordance, polarity: str, least_in_all: int) -> list[Term]:
        of_tone = self._of_tone[polarity]
        return self._terms(among, among.commonest(of_tone, TOP, least_in_all), of_tone)

    def _terms(
        self, among: Concordance, chosen: Iterable[str], within: Chosen | None = None
    ) -> list[Term]:
        terms = [self._term(among, stem, within) for stem in chosen]
        return sorted(terms, key=lambda term: (-term.comments, term.text))

    def _term(self, among: Concordance, stem: str, within: Chosen | None = None) -> Term:
        rows = among.sentences_with(stem)
        counted = rows if within is None else rows[within[rows]]
        return Term(among.forms[stem][0], len(self._comments(counted)))

    def _comments(self, rows: Numbers) -> set[int]:
        return set(self._comment_ids[rows].tolist())


@ttl_cache(maxsize=4, ttl=600)
def vocabulary_of(sentences: tuple[QuotableSentence, ...]) -> Vocabulary:
    """Counts the words, unless these very sentences were lately counted."""
    return Vocabulary(sentences)


@cache
def _synonyms() -> list[set[str]]:
    groups = read_sections("alike.txt").items()
    return [{stems(word) for word in (heading, *words)} for heading, words in groups]
