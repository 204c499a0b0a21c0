"""Where the words of a text are, whether or not its language puts spaces between them."""

import re
from itertools import accumulate

from icu4py.breakers import WordBreaker

# The scripts of Chinese and Japanese.
UNSPACED_LETTERS = "\u3005\u3041-\u30ff\u3400-\u9fff"
UNSPACED = re.compile(f"[{UNSPACED_LETTERS}]+")
WORD = re.compile(r"[^\W_]+")


def spaced(text: str) -> str:
    """Puts spaces between the words of Chinese and Japanese."""
    return UNSPACED.sub(lambda run: f" {' '.join(_words_of(run[0]))} ", text)


def letter_by_letter(text: str) -> str:
    """Makes a word of each Chinese or Japanese character, so that any run of them can be found."""
    return text if text.isascii() else UNSPACED.sub(lambda run: f" {' '.join(run[0])} ", text)


def word_edges(text: str) -> list[int]:
    """Lists the places at which a text can be cut between words: before a space, or with none."""
    edges = [space.start() for space in re.finditer(r"\s", text)]
    for run in UNSPACED.finditer(text):
        lengths = map(len, _words_of(run[0]))
        edges += accumulate(lengths, initial=run.start())
    return sorted(edges)


def _words_of(run: str) -> list[str]:
    return list(WordBreaker(run, "und"))
