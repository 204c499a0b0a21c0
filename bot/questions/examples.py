"""The example questions that the parser learns from."""

from functools import lru_cache
from typing import NamedTuple

from bot.questions.words import FOLDER, OPAQUE, Word, phrases_of


class Example(NamedTuple):
    """A question under its heading, and whether each of its phrases is in its subject."""

    kind: str
    words: list[Word]
    in_subject: list[bool]


def read_examples() -> list[Example]:
    examples, kind = [], ""
    for line in (FOLDER / "examples.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("# "):
            examples.append(_example(kind, line))
    return examples


def _example(kind: str, line: str) -> Example:
    words, in_subject = [], []
    for at, part in enumerate(line.replace("}", "{").split("{")):
        phrases = phrases_of([_word(key) for key in part.split()])
        words += phrases
        in_subject += [at % 2 == 1] * len(phrases)
    return Example(kind, words, in_subject)


@lru_cache(maxsize=4096)
def _word(key: str) -> Word:
    if key.startswith("#"):
        return Word("", OPAQUE, key[1:])
    return Word(key, key, "filler" if key == "," else "other")
