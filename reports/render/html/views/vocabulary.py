"""The words of a course's sentences: the commonest, their polarity, and which go together."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from heapq import nsmallest
from itertools import chain, pairwise
from typing import NamedTuple

from cachetools.func import ttl_cache

from lexicons.files import read_sections
from lexicons.stems import stems
from reports.render.html.views.tokens import Token, pair_of, tokens_of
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
        self._sentences = sentences
        self._words: list[set[str]] = []
        # The sentences that have each word, and each pair, by its stems.
        self._rows: dict[str, set[int]] = defaultdict(set)
        self._pair_rows: dict[str, set[int]] = defaultdict(set)
        written: list[Token] = []
        pairs: dict[tuple[Token, Token], list[int]] = defaultdict(list)
        for row, sentence in enumerate(sentences):
            tokens = tokens_of(sentence)
            words = [token for token in tokens if token and token.stands_alone]
            self._words.append({word.stem for word in words})
            for stem in self._words[row]:
                self._rows[stem].add(row)
            written += words
            # Pairs are shown only for a polarity.
            for first, second in pairwise(tokens) if sentence.sentiment != "neutral" else ():
                if first and second and second.stands_alone:
                    pairs[first, second].append(row)
        times = Counter(written)
        for (first, second), rows in pairs.items():
            pair = pair_of(first, second)
            self._pair_rows[pair.stem].update(rows)
            times[pair] += len(rows)
        self._forms: dict[str, list[str]] = defaultdict(list)
        for token, _ in times.most_common():
            self._forms[token.stem].append(token.form)
        self._stem_of = {token.form: token.stem for token in times}

    def comments_with(self, terms: Iterable[str], polarity: str | None = None) -> set[int]:
        """Finds the comments that have all these words or pairs in one sentence of a polarity."""
        rows = [self._rows.get(s) or self._pair_rows.get(s, set()) for s in map(self._stem, terms)]
        together = set.intersection(*rows)
        return self._comments(together & self._rows_of_tone[polarity] if polarity else together)

    def forms(self, term: str) -> list[str]:
        """Lists the ways in which a word or a pair was written."""
        return self._forms.get(self._stem(term), [])

    @cached_property
    def top_words(self) -> dict[str, list[Term]]:
        """The commonest words in the sentences of each polarity."""
        return {tone: self._top(self._rows, tone) for tone in ("negative", "positive")}

    @cached_property
    def top_pairs(self) -> dict[str, list[Term]]:
        """The commonest repeated pairs of words in the sentences of each polarity."""
        repeated = {stem: rows for stem, rows in self._pair_rows.items() if len(rows) > 1}
        return {
            tone: [pair for pair in self._top(repeated, tone) if pair.comments > 1]
            for tone in ("negative", "positive")
        }

    @cached_property
    def cloud(self) -> list[CloudWord]:
        """The cloud's words, in alphabetical order."""
        terms = {stem: self._term(stem, self._rows[stem]) for stem in self._commonest()}
        most = max((term.comments for term in terms.values()), default=0)
        least = min((term.comments for term in terms.values()), default=0)
        return sorted(
            CloudWord(
                text=term.text,
                comments=term.comments,
                polarity=self._polarity(stem),
                size=((term.comments - least) / (most - least or 1)) ** 0.6,
                companions=self._companions(stem),
                synonyms=self._terms({s: self._rows[s] for s in self._alike(stem)})[:SYNONYMS],
            )
            for stem, term in terms.items()
        )

    def _stem(self, term: str) -> str:
        return self._stem_of.get(term) or stems(term)

    def _commonest(self) -> set[str]:
        """With room for both polarities, or a happy class's complaints would not be seen."""
        ranked = _largest(self._rows, CLOUD_CANDIDATES)
        polarities = {stem: self._polarity(stem) for stem in ranked if len(self._rows[stem]) > 1}
        chosen = ranked[:CLOUD]
        for polarity in ("negative", "positive"):
            chosen += [s for s in polarities if polarities[s] == polarity][:CLOUD_OF_EACH_POLARITY]
        return set(chosen)

    def _companions(self, stem: str) -> list[Term]:
        rows = self._rows[stem]
        together = Counter(chain.from_iterable(self._words[row] for row in rows))
        for other in (stem, *self._alike(stem)):
            del together[other]
        nearest = nsmallest(COMPANIONS, together, key=lambda other: (-together[other], other))
        return self._terms({other: rows & self._rows[other] for other in nearest})

    def _alike(self, stem: str) -> set[str]:
        alike = {other for group in _synonyms() if stem in group for other in group}
        return {other for other in alike - {stem} if other in self._rows}

    def _polarity(self, stem: str) -> str:
        rows, tones = self._rows[stem], self._rows_of_tone
        lead = (len(rows & tones["positive"]) - len(rows & tones["negative"])) / len(rows)
        return "neutral" if abs(lead) < LEAD else "positive" if lead > 0 else "negative"

    def _top(self, rows_of: dict[str, set[int]], polarity: str) -> list[Term]:
        of_tone = {stem: rows & self._rows_of_tone[polarity] for stem, rows in rows_of.items()}
        return self._terms({s: of_tone[s] for s in _largest(of_tone, TOP) if of_tone[s]})

    def _terms(self, rows_of: dict[str, set[int]]) -> list[Term]:
        terms = [self._term(stem, rows) for stem, rows in rows_of.items()]
        return sorted(terms, key=lambda term: (-term.comments, term.text))

    def _term(self, stem: str, rows: set[int]) -> Term:
        return Term(self._forms[stem][0], len(self._comments(rows)))

    def _comments(self, rows: set[int]) -> set[int]:
        return {self._sentences[row].comment_id for row in rows}

    @cached_property
    def _rows_of_tone(self) -> dict[str, set[int]]:
        rows = defaultdict(set)
        for row, sentence in enumerate(self._sentences):
            rows[sentence.sentiment].add(row)
        return rows


@ttl_cache(maxsize=4, ttl=600)
def vocabulary_of(sentences: tuple[QuotableSentence, ...]) -> Vocabulary:
    """Counts the words, unless these very sentences were lately counted."""
    return Vocabulary(sentences)


def _largest(rows_of: dict[str, set[int]], limit: int) -> list[str]:
    return nsmallest(limit, rows_of, key=lambda stem: (-len(rows_of[stem]), stem))


@cache
def _synonyms() -> list[set[str]]:
    groups = read_sections("alike.txt").items()
    return [{stems(word) for word in (heading, *words)} for heading, words in groups]
