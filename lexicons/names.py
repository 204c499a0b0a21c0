"""First names of many origins, and the words around a name that say whose it is."""

import json
import unicodedata
from functools import cache

from lexicons.files import dependency_file, read_sections, read_sets

_MIMESIS_LOCALES = ("en", "es", "de", "fr", "it", "nl", "pl", "tr")
_PLAIN = str.maketrans("đøłı’", "doli'", "-")


def fold(word: str) -> str:
    """The same for every way of typing a name: no case, accents or hyphens."""
    if word.isascii():
        return word.lower().replace("-", "") or word
    letters = unicodedata.normalize("NFKD", word.casefold().translate(_PLAIN))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def name_lists() -> dict[str, frozenset[str]]:
    sections = read_sections("names.txt")
    return {heading: frozenset(map(fold, names)) for heading, names in sections.items()}


@cache
def first_names() -> frozenset[str]:
    names = name_lists()["first names"] | name_lists()["also words"]
    for locale in _MIMESIS_LOCALES:
        people = json.loads(
            dependency_file("mimesis", f"datasets/{locale}/person.json").read_bytes()
        )
        names |= {fold(name) for listed in people["names"].values() for name in listed}
    return names - name_lists()["not names"]


@cache
def name_cues() -> dict[str, frozenset[str]]:
    return read_sets("name_cues.txt")
