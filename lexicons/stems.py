"""Words and their stems, as the search index has them."""

import re
import threading
from collections.abc import Iterable
from functools import lru_cache

import Stemmer

from lexicons.stopwords import stopwords

WORD = re.compile(r"[^\W_]+")
_local = threading.local()


@lru_cache(maxsize=1 << 16)
def stems(text: str) -> str:
    """Returns a text's stems between spaces, so that `in` finds whole words and phrases."""
    if not hasattr(_local, "stemmer"):
        _local.stemmer = Stemmer.Stemmer("porter")
    return f" {' '.join(_local.stemmer.stemWords(WORD.findall(text.lower())))} "


def content_stems(text: str) -> set[str]:
    """Returns the stems of those words that say what a text is about."""
    return {stems(word) for word in WORD.findall(text.lower()) if word not in stopwords()}


def has_any(text: str, terms: Iterable[str]) -> bool:
    return _any_of(tuple(terms)).search(stems(text)) is not None


@lru_cache(maxsize=1024)
def _any_of(terms: tuple[str, ...]) -> re.Pattern[str]:
    nothing = "(?!)"
    return re.compile("|".join(re.escape(stems(term)) for term in terms) or nothing)
