"""How common a word is in a language, from the lists that wordfreq carries."""

import gzip
from functools import cache

import msgpack

from lexicons.files import dependency_file
from lexicons.languages.spelling import unaccented

_LISTED_AS = {"bs": "sh", "hr": "sh", "no": "nb", "sr": "sh", "tl": "fil"}
# One word in this power of ten is typed without its accents.
_WITHOUT_ACCENTS = 0.4


@cache
def frequencies(language: str) -> dict[str, float]:
    """Returns the Zipf value, from 3 to 8, of each common word. A language may have no list."""
    name = _LISTED_AS.get(language, language)
    path = dependency_file("wordfreq", f"data/small_{name}.msgpack.gz")
    if not path.exists():
        return {}
    # After a header come the words of each hundredth of a Zipf value, from 9 down.
    _, *bands = msgpack.unpackb(gzip.decompress(path.read_bytes()))
    zipfs: dict[str, float] = {}
    for rarity, band in reversed(list(enumerate(bands))):
        zipf = 9 - rarity / 100
        for word in unaccented(" ".join(band)).split():
            zipfs[word] = max(zipfs.get(word, 0), zipf - _WITHOUT_ACCENTS)
        zipfs.update(dict.fromkeys(band, zipf))
    return zipfs
