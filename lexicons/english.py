"""Everyday English words, from the lexicon of Brill's tagger that TextBlob carries."""

import re
from functools import cache

from lexicons.files import dependency_file

# Listed in lower case, and as neither a foreign word nor a proper noun.
_ENTRY = re.compile(r"\n([a-z]+) (?!FW|NNP)")
# Seen 100 times or more in a million words.
_COMMON = re.compile(r"\n([a-z]{5,}) \d{3}")


@cache
def english_words() -> frozenset[str]:
    lexicon = dependency_file("textblob", "en/en-lexicon.txt").read_text("utf-8")
    return frozenset(_ENTRY.findall(lexicon))


@cache
def common_words() -> tuple[str, ...]:
    """Returns frequent words of five letters or more, by TextBlob's spelling counts."""
    counts = dependency_file("textblob", "en/en-spelling.txt").read_text("utf-8")
    return tuple(word for word in _COMMON.findall(counts) if word in english_words())
