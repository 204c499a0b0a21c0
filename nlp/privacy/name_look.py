"""How much a word looks like a name, before its context is heard."""

import re
from enum import Enum, auto
from functools import lru_cache

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from lexicons.english import common_words, english_words
from lexicons.names import first_names, fold, name_lists, proper_nouns
from lexicons.stopwords import stopwords

_INFLECTED = re.compile(r"(?:ed|ing|ly|tion|ment|ness|ful|able|ive|i[sz]e(?=s))s?$")
# "Tutorials", "Z-score", "ArcGIS", "Laplacian", "PowerShell"
_TERM = re.compile(
    rf"{_INFLECTED.pattern}|(?:ial|ics?|ism|ogy|ers|sion|.{{5}}ian)$|^(?:.|Pre|Non)-"
    r"|^[A-Z]{2}|[A-Z]$|..[a-z][A-Z]"
    r"|(?:ship|ity|[io]sis|itis|ysis|graphy|cracy|ments|ware|ology|ical|ous|ists)$"
)
_PREFIX = re.compile(r"^(?:anti|de|dis|inter|micro|mis|multi|non|over|pre|re|sub|tele|un)(?=.{5})")
_SUFFIX = re.compile(r"(?<=.{4})(?:ships?|hoods?|ish|less|ability|i[sz]es?|age|ery|(?<=.{5})y)$")
_STRETCHED = re.compile(r"(.)\1{2,}")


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
    if _STRETCHED.search(key):
        return _look_unstretched(word)
    if not is_word(word):
        is_acronym = word.isupper()
        is_listed = key in first_names() or fold(word.split("-")[0]) in first_names()
        if is_listed and not (is_acronym and len(key) <= 3):
            return Look.NAME
        return Look.WORD if is_acronym else _look_unlisted(word, key)
    is_listed = key in first_names() and key not in stopwords()
    return Look.NAME_OR_WORD if is_listed and is_capitalised(word) else Look.WORD


def _look_unstretched(word: str) -> Look:
    """As without the extra letters of "Gooood" or "Priyaaa"."""
    key = fold(word)
    shorter = [_STRETCHED.sub(letters, key) for letters in (r"\1", r"\1\1")]
    looks = {look_of(form.title() if is_capitalised(word) else form) for form in shorter}
    return next(look for look in (Look.WORD, Look.NAME_OR_WORD, Look.NAME, *Look) if look in looks)


def _look_unlisted(word: str, key: str) -> Look:
    if word.islower():
        return Look.WORD if _INFLECTED.search(key) or _is_built(key) else Look.UNKNOWN
    is_term = word in proper_nouns() or _TERM.search(word) or _is_built(key)
    return Look.TERM if is_term else Look.UNKNOWN


def _is_built(key: str) -> bool:
    """From everyday words, as are "demotivates", "mentorship" and "helpdesk"."""
    if any(_is_listed_word(affix.sub("", key)) for affix in (_PREFIX, _SUFFIX)):
        return True
    cuts = range(4, min(len(key) - 3, 12))
    return any(_is_listed_word(key[:cut]) and _is_listed_word(key[cut:]) for cut in cuts)


@lru_cache(maxsize=20_000)
def is_misspelt(word: str) -> bool:
    """One slip of the finger away from a common word."""
    if len(word) < 5:
        return False
    return bool(extractOne(word.lower(), common_words(), scorer=OSA.distance, score_cutoff=1))


@lru_cache(maxsize=20_000)
def is_word(word: str) -> bool:
    key, lists = fold(word), name_lists()
    if key in lists["first names"]:
        return False
    if key in lists["not names"] or key.endswith("n't"):
        return True
    return all(map(_is_listed_word, word.lower().split("-")))


def _is_listed_word(key: str) -> bool:
    singular, others = key.removesuffix("s"), name_lists()["not names"]
    if key in english_words() or key in stopwords() or singular in english_words():
        return True
    # Short entries with an "s" may be names: Jans, Mons.
    return key in others or (len(singular) > 4 and singular in others)


def is_capitalised(word: str) -> bool:
    return word[0].isupper() and not word[1:].isupper()
