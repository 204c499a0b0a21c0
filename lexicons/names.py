"""Lists of names, and of words that could be taken for names."""

import unicodedata
from functools import cache

from lexicons.files import read_sections

_PLAIN = str.maketrans("đøłı’", "doli'", "-")


def fold(word: str) -> str:
    """Strips case, accents and hyphens, so that every way of typing a name is the same."""
    if word.isascii():
        return word.lower().replace("-", "") or word
    letters = unicodedata.normalize("NFKD", word.casefold().translate(_PLAIN))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)) or word


@cache
def name_lists() -> dict[str, frozenset[str]]:
    sections = read_sections("names.txt")
    return {heading: frozenset(fold(name) for name in names) for heading, names in sections.items()}
