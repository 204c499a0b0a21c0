"""Everyday English words, from the lexicon of Brill's tagger that TextBlob carries."""

import re
from functools import cache

from lexicons.files import dependency_file

# Listed in lower case, and as neither a foreign word nor a proper noun.
_EVERYDAY = re.compile(r"\n([a-z]+) (?!FW|NNP)")
_ENTRY = re.compile(r"\n([A-Za-z][a-z]*) (\S+)")


@cache
def english_words() -> frozenset[str]:
    return frozenset(_EVERYDAY.findall(_lexicon()))


@cache
def parts_of_speech() -> dict[str, str]:
    """Returns each word's usual Penn Treebank tag. "Bill" and "bill" are two entries."""
    return dict(_ENTRY.findall(_lexicon()))


def _lexicon() -> str:
    return dependency_file("textblob", "en/en-lexicon.txt").read_text("utf-8")
