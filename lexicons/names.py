"""First names of many origins, and the words around a name that say whose it is."""

import json
import re
import unicodedata
from collections import Counter
from functools import cache
from itertools import chain

from lexicons.english import english_words
from lexicons.files import dependency_file, read_sections, read_sets

_MIMESIS_LOCALES = ("en", "en-gb", "es", "pt", "de", "de-ch", "fr", "it", "nl", "no", "pl", "tr")
# Shorter names of one language are too often words of another.
_SHORTEST_LISTED = 4
_PLAIN = str.maketrans("đøłı’", "doli'", "-")


def fold(word: str) -> str:
    """Strips case, accents and hyphens, so that every way of typing a name is the same."""
    if word.isascii():
        return word.lower().replace("-", "") or word
    letters = unicodedata.normalize("NFKD", word.casefold().translate(_PLAIN))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def name_lists() -> dict[str, frozenset[str]]:
    sections = read_sections("names.txt")
    return {heading: frozenset(fold(name) for name in names) for heading, names in sections.items()}


@cache
def first_names() -> frozenset[str]:
    names = name_lists()["first names"] | name_lists()["also words"]
    for locale in _MIMESIS_LOCALES:
        people = json.loads(
            dependency_file("mimesis", f"datasets/{locale}/person.json").read_bytes()
        )
        listed = chain.from_iterable(people["names"].values())
        names |= {fold(name) for name in listed if len(name) >= _SHORTEST_LISTED}
    return names - name_lists()["not names"]


@cache
def name_endings() -> frozenset[str]:
    """Returns the last three letters that end more first names than everyday words."""
    names = Counter(name[-3:] for name in first_names())
    return frozenset(names - Counter(word[-3:] for word in english_words()))


@cache
def proper_nouns() -> frozenset[str]:
    """Returns well-known places, peoples, firms and surnames, from Brill's tagger's lexicon."""
    lexicon = dependency_file("textblob", "en/en-lexicon.txt").read_text("utf-8")
    return frozenset(re.findall(r"\n([A-Z][a-z]+) (?:NNP|JJ)", lexicon))


@cache
def name_cues() -> dict[str, frozenset[str]]:
    return read_sets("name_cues.txt")
