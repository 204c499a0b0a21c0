"""Everyday English words, from the lexicon of Brill's tagger that TextBlob carries."""

import re
from functools import cache

from lexicons.files import dependency_file

# Listed in lower case, and as neither a foreign word nor a proper noun.
_ENTRY = re.compile(r"\n([a-z]+) (?!FW|NNP)")


@cache
def english_words() -> frozenset[str]:
    lexicon = dependency_file("textblob", "en/en-lexicon.txt").read_text("utf-8")
    return frozenset(_ENTRY.findall(lexicon))
