"""The accents that students leave out when they type."""

import re
from unicodedata import normalize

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
