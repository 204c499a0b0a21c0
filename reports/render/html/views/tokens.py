"""Cuts a sentence into the words that the vocabulary counts."""

import re
from array import array
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexicons.files import read_sets
from lexicons.languages.lists import pattern_of
from lexicons.languages.spelling import lowered
from lexicons.languages.words import UNSPACED, spaced
from lexicons.stems import stems
from lexicons.stopwords import is_stopword, stopwords
from store.reading.records import QuotableSentence

# A mask or a link is one token, and so is a mark, which parts its neighbours.
TOKEN = re.compile(r"\[\w+\]|https?://\S+|\w+(?:'\w+)*|[^\w\s-]")
# These mean something in a pair, as in "too fast", and nothing alone.
LEANING = re.compile(
    r"no|not|nor|neither|too|never|cannot|more|less|much|many|few|\w+n't|dont|didnt|cant"
)
ELIDED = re.compile(r"^(?:[cdjlmnst]|qu)'")
LONGEST_WORD = 24
# Stands for whatever parts two words.
BREAK = -1

Numbers = NDArray[np.intp]


class Token(NamedTuple):
    form: str
    stem: str
    stands_alone: bool


class Tokenized(NamedTuple):
    """Sentences as one row of numbers. Each is a place in `tokens`, or `BREAK`."""

    tokens: list[Token]
    numbers: Numbers
    # The place of each one's sentence.
    sentences: Numbers


def tokenized(sentences: Sequence[QuotableSentence]) -> Tokenized:
    """Numbers the sentences' words, in the order of their first use."""
    number_of: dict[Token, int] = {}

    def packed(language: str, run: str) -> bytes:
        tokens = _tokens_of_run(run, language)
        numbers = [number_of.setdefault(t, len(number_of)) if t else BREAK for t in tokens]
        return array("i", numbers).tobytes()

    languages = {sentence.language for sentence in sentences}
    readers = {language: cache(partial(packed, language)) for language in languages}
    rows = [b"".join(map(readers[s.language], s.text.split())) for s in sentences]
    numbers = np.frombuffer(b"".join(rows), np.intc)
    lengths = np.array([len(row) for row in rows], np.intp) // numbers.itemsize
    return Tokenized(list(number_of), numbers.astype(np.intp), np.arange(len(rows)).repeat(lengths))


def pair_of(first: Token, second: Token) -> Token:
    """Joins two neighbours into one token."""
    gap = "" if UNSPACED.fullmatch(first.form + second.form) else " "
    return Token(first.form + gap + second.form, first.stem + second.stem[1:], stands_alone=True)


@lru_cache(maxsize=1 << 16)
def _tokens_of_run(run: str, language: str) -> list[Token | None]:
    """Reads what stands between two spaces. Most such runs come many times."""
    pieces = TOKEN.findall(spaced(lowered(run).replace("’", "'")))
    return [_token(piece, language) for piece in pieces]


@lru_cache(maxsize=1 << 16)
def _token(text: str, language: str) -> Token | None:
    """Gives a word's form and stem, or None for a mark or a word that tells nothing."""
    form = ELIDED.sub("", text) if language == "fr" else text.removesuffix("'s")
    is_word = text.replace("'", "").isalpha() and 1 < len(text) <= LONGEST_WORD
    if pattern_of(language, "leaning").fullmatch(form):
        return Token(form, stems(form, language), stands_alone=False)
    if not is_word or (form in _left_out() if language == "en" else is_stopword(form, language)):
        return None
    leans = language == "en" and LEANING.fullmatch(form)
    return Token(form, stems(form, language), stands_alone=not leans)


@cache
def _left_out() -> frozenset[str]:
    return stopwords().union(*read_sets("commonplace.txt").values())
