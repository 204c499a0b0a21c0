"""Words and their stems, as the search index has them."""

import re
import threading
from collections.abc import Iterable
from functools import lru_cache

import Stemmer

from lexicons.languages.lists import lists_of, pattern_of
from lexicons.languages.spelling import lowered
from lexicons.languages.words import WORD, letter_by_letter
from lexicons.stopwords import question_words, stopwords

# A stemmer serves one thread.
_stemmers = threading.local()


@lru_cache(maxsize=1 << 16)
def stems(text: str, language: str = "en") -> str:
    """Returns a text's stems between spaces, so that `in` finds whole words and phrases."""
    text = pattern_of(language, "not_in_stems").sub("", lowered(text))
    words = WORD.findall(letter_by_letter(text))
    if algorithm := "porter" if language == "en" else lists_of(language).get("stemmer"):
        if not hasattr(_stemmers, algorithm):
            setattr(_stemmers, algorithm, Stemmer.Stemmer(algorithm))
        words = getattr(_stemmers, algorithm).stemWords(words)
    return f" {' '.join(words)} "


def telling_words(text: str) -> set[str]:
    """Returns, in lower case, those words that say what a text is about."""
    return set(WORD.findall(text.lower())) - stopwords()


def asked_words(question: str) -> set[str]:
    """Returns a question's telling words, but for those that any question might have."""
    return telling_words(question) - question_words()


def content_stems(text: str) -> set[str]:
    return {stems(word) for word in telling_words(text)}


def has_any(text: str, terms: Iterable[str]) -> bool:
    return _any_of(tuple(terms)).search(stems(text)) is not None


def having_any(texts: Iterable[str], terms: Iterable[str]) -> list[str]:
    """Keeps the texts that have one of the terms."""
    pattern = _any_of(tuple(terms))
    return [text for text in texts if pattern.search(stems(text))]


@lru_cache(maxsize=1024)
def _any_of(terms: tuple[str, ...]) -> re.Pattern[str]:
    nothing = "(?!)"
    return re.compile("|".join(re.escape(stems(term)) for term in terms) or nothing)
