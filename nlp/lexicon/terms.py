"""Cuts a sentence into the words, set phrases, emoji and marks that the lexicons know."""

import re
from functools import cache
from typing import NamedTuple

from lexicons.files import read_sections
from lexicons.sentiment import word_scores

_TOKEN = re.compile(
    r"""\d+/\d+ | (?:https?://|www\.)\S+ | \w+(?:['’]\w+)?
    | `[^`]{1,400}` | :[\w+-]{2,40}: | (?<!\S)(?:[:;=]['-]?[()DP/]|<3|/s)(?!\w)
    | (?<!\w)- | [^\s\ufe0f\u200d-]""",
    re.VERBOSE,
)


class Term(NamedTuple):
    key: str
    start: int
    end: int
    prior: float
    kind: str | None
    """Its heading in lexicons/shifters.txt, or "emoji"."""


def terms_of(text: str) -> list[Term]:
    """Cuts a text into terms. The longest known phrase wins, so "can't wait" is no negation."""
    meanings, beginnings = _vocabulary()
    matches = list(_TOKEN.finditer(text))
    keys = [_key(match[0]) for match in matches]
    terms = []
    first = 0
    while first < len(keys):
        key = phrase = keys[first]
        last = ahead = first
        while phrase in beginnings and (ahead := ahead + 1) < len(keys):
            phrase += " " + keys[ahead]
            if phrase in meanings:
                key, last = phrase, ahead
        prior, kind = meanings.get(key, (0.0, None))
        terms.append(Term(key, matches[first].start(), matches[last].end(), prior, kind))
        first = last + 1
    return terms


@cache
def asking_words() -> frozenset[str]:
    return frozenset(_key(word) for word in read_sections("shifters.txt")["asking"])


def _key(written: str) -> str:
    return written.lower().replace("’", "'").replace("n't", "nt")


@cache
def _vocabulary() -> tuple[dict[str, tuple[float, str | None]], set[str]]:
    """Each entry's prior and kind, and the first words of every entry that has several."""
    meanings: dict[str, tuple[float, str | None]] = {
        _key(entry): (score, None if entry[0].isalnum() else "emoji")
        for entry, score in word_scores().items()
    }
    for kind, entries in read_sections("shifters.txt").items():
        if kind != "asking":
            meanings |= {_key(entry): (0.0, kind) for entry in entries}
    phrases = [entry.split() for entry in meanings if " " in entry]
    beginnings = {" ".join(words[:n]) for words in phrases for n in range(1, len(words))}
    return meanings, beginnings
