"""How much a word looks like a name, before its context is heard."""

import re
from enum import Enum, auto
from functools import lru_cache

from lexicons.english import english_words
from lexicons.names import first_names, fold, name_lists, proper_nouns
from lexicons.stopwords import stopwords

_INFLECTED = re.compile(r"(?:ed|ing|ly|tion|ment|ness|ful|able|ive)s?$")
# "Tutorials", "Z-score", "ArcGIS", "Laplacian", "PowerShell"
_TERM = re.compile(
    rf"{_INFLECTED.pattern}|(?:ial|ics?|ism|ogy|ers|sion|.{{5}}ian)$|^(?:.|Pre|Non)-"
    r"|^[A-Z]{2}|[A-Z]$|..[a-z][A-Z]"
)


class Look(Enum):
    WORD = auto()
    TERM = auto()
    """Capitalised and in no dictionary, but more like a place, a surname or jargon."""
    UNKNOWN = auto()
    NAME_OR_WORD = auto()
    NAME = auto()


@lru_cache(maxsize=20_000)
def look_of(word: str) -> Look:
    key = fold(word)
    if not word[0].isalpha() or len(key) < 2 or "/" in key or "." in key:
        return Look.WORD
    if key in name_lists()["also words"]:
        return Look.NAME_OR_WORD
    if not is_word(word):
        is_acronym = word.isupper()
        is_listed = key in first_names() or fold(word.split("-")[0]) in first_names()
        if is_listed and not (is_acronym and len(key) <= 3):
            return Look.NAME
        if word.islower():
            return Look.WORD if _INFLECTED.search(key) else Look.UNKNOWN
        if is_acronym:
            return Look.WORD
        return Look.TERM if word in proper_nouns() or _TERM.search(word) else Look.UNKNOWN
    is_listed = key in first_names() and key not in stopwords()
    return Look.NAME_OR_WORD if is_listed and is_capitalised(word) else Look.WORD


@lru_cache(maxsize=20_000)
def is_word(word: str) -> bool:
    key, lists = fold(word), name_lists()
    if key in lists["first names"]:
        return False
    if key in lists["not names"] or key.endswith("n't"):
        return True
    parts = word.lower().split("-")
    return all(
        part in english_words() or part in stopwords() or part.removesuffix("s") in english_words()
        for part in parts
    )


def is_capitalised(word: str) -> bool:
    return word[0].isupper() and not word[1:].isupper()
