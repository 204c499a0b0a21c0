"""How common a word is in a language, from the lists that wordfreq carries."""

import gzip
from collections.abc import Sequence
from functools import cache
from itertools import chain

import msgpack
import numpy as np
from numpy.typing import NDArray

from lexicons.files import dependency_file
from lexicons.languages.spelling import unaccented

_LISTED_AS = {"bs": "sh", "hr": "sh", "no": "nb", "sr": "sh", "tl": "fil"}
# One word in this power of ten is typed without its accents.
_WITHOUT_ACCENTS = 0.4


class Frequencies:
    """A language's common words. They are kept as hashes, in a tenth of the memory."""

    def __init__(self, bands: list[list[str]]) -> None:
        """`bands` has the words of each hundredth of a Zipf value, from 9 down."""
        words = list(chain.from_iterable(bands))
        zipfs = np.repeat(9 - np.arange(len(bands)) / 100, [len(band) for band in bands])
        accented = [at for at, word in enumerate(words) if not word.isascii()]
        bare = unaccented("\n".join(words[at] for at in accented)).split("\n") if accented else []
        hashes = _hashes(words + bare)
        zipfs = np.concatenate([zipfs, zipfs[accented] - _WITHOUT_ACCENTS])
        order = np.argsort(hashes)
        self._hashes, firsts = np.unique(hashes[order], return_index=True)
        self._zipfs = np.maximum.reduceat(zipfs[order], firsts)

    def zipfs(self, words: Sequence[str], unlisted: float) -> NDArray[np.float64]:
        """Returns the Zipf value, from 3 to 8, of each lower-case word."""
        wanted = _hashes(words)
        places = np.searchsorted(self._hashes, wanted) % len(self._hashes)
        return np.where(self._hashes[places] == wanted, self._zipfs[places], unlisted)


@cache
def frequencies(language: str) -> Frequencies | None:
    """Returns a language's list, if it has one."""
    name = _LISTED_AS.get(language, language)
    path = dependency_file("wordfreq", f"data/small_{name}.msgpack.gz")
    if not path.exists():
        return None
    _header, *bands = msgpack.unpackb(gzip.decompress(path.read_bytes()))
    return Frequencies(bands)


def _hashes(words: Sequence[str]) -> NDArray[np.int64]:
    return np.fromiter(map(hash, words), np.int64, len(words))
