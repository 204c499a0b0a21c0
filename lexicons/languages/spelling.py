"""Letters: their case, their direction, and the accents that students leave out."""

import re
from unicodedata import bidirectional, normalize

# Accents, and the vowel marks and the stretching stroke of Arabic.
_MARKS = re.compile("[\u0300-\u036f\u0640\u064b-\u0655]+")
_BARE = {"đ": "d", "ı": "i", "ł": "l", "ø": "o", "ß": "ss", "ة": "ه", "ى": "ي"}


def unaccented(text: str) -> str:
    """Spells a lower-case text as it is typed in haste."""
    if text.isascii():
        return text
    text = normalize("NFC", _MARKS.sub("", normalize("NFD", text)))
    for letter, bare in _BARE.items():
        text = text.replace(letter, bare)
    return text


def lowered(text: str) -> str:
    """Puts a text in lower case, with each letter as one character. Turkish İ becomes i."""
    return _MARKS.sub("", normalize("NFKC", text).lower())


def direction(text: str) -> str:
    """Returns "rtl" or "ltr". Most letters decide, where a browser would go by the first."""
    kinds = [] if text.isascii() else [bidirectional(letter) for letter in text]
    return "rtl" if kinds.count("AL") + kinds.count("R") > kinds.count("L") else "ltr"
