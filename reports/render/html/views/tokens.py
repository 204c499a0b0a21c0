"""Cuts a sentence into the words that the vocabulary counts."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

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


class Token(NamedTuple):
    form: str
    stem: str
    stands_alone: bool


def tokens_of(sentence: QuotableSentence) -> list[Token | None]:
    """Gives a sentence's words in order, with None for whatever parts two of them."""
    language = sentence.language
    return [token for run in sentence.text.split() for token in _tokens_of_run(run, language)]


def pair_of(first: Token, second: Token) -> Token:
    """Joins two neighbours into one token."""
    gap = "" if UNSPACED.fullmatch(first.form + second.form) else " "
    return Token(first.form + gap + second.form, first.stem + second.stem[1:], stands_alone=True)


@lru_cache(maxsize=1 << 16)
def _tokens_of_run(run: str, language: str) -> list[Token | None]:
    """Reads what stands between two spaces. Most such runs come many times."""
    pieces = TOKEN.findall(spaced(lowered(run).replace("’", "'")))
    return [_token(piece, language) for piece in pieces]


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
