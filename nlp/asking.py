"""Finds the sentences that ask for something, and what each is about.

Such sentences share their frame ("I was confused by…", "it would be nice to…") and differ in rare
words that an encoder blurs, so their vectors are made of both meaning and the words themselves.
"""

import hashlib
import re
from functools import cache, lru_cache

import numpy as np

from domain.analysis import Analysis, Passage, Sentence
from lexicons.files import read_sections
from lexicons.stems import WORD, has_any, stems
from lexicons.stopwords import stopwords
from nlp.spans import VECTOR_SIZE, Floats
from nlp.vectors import pack, unit_vectors

WORDS_WEIGHT = 1.0
DENIAL = re.compile(
    r"(?i)^\W*(nothing|none|not much|not really|everything)\b"
    r"|(\bnot|n['’]?t) (really |at all |too |very )?confused\b"
)
HEADING = re.compile(r"[\W\d]*[A-Z]\w*(?: (?:[A-Z]\w*|for|of|and|on|&)){2,6}[:*]*")
EXCEPTION = re.compile(r"(?i)\b(but|except|other than|apart from|besides|maybe)\b")


def mark_requests(passage: Passage, analysis: Analysis) -> None:
    is_invited = has_any(passage.question or "", _lists()["confusion"])
    for sentence in analysis.sentences:
        # Some paste the survey's question above their answer; "#NAME?" is a spreadsheet's doing.
        if sentence.text in (passage.question or "") or sentence.text == "#NAME?":
            continue
        if sentence is not analysis.sentences[-1] and HEADING.fullmatch(sentence.text):
            continue
        sentence.asks = _asks(sentence, is_invited, "confusion" in analysis.emotions)
        if sentence.asks and (words := {stems(word) for word in content_words(sentence.text)}):
            wording = np.sum([_signature(word) for word in words], 0) / len(words) ** 0.5
            sentence.vector = pack(unit_vectors([sentence.vector])[0] + WORDS_WEIGHT * wording)


def content_words(text: str) -> list[str]:
    words = WORD.findall(text.lower())
    return [word for word in words if word not in stopwords() and stems(word) not in _frames()]


def _asks(sentence: Sentence, is_invited: bool, is_confused: bool) -> str | None:
    """Saying what was confusing is a way of asking about it."""
    if sentence.act in (None, "question"):
        return sentence.act
    if is_invited or (is_confused and has_any(sentence.text, _lists()["confusion"])):
        is_content = sentence.sentiment == "positive" or DENIAL.search(sentence.text)
        denies = is_content and not EXCEPTION.search(sentence.text)
        if (
            content_words(sentence.text)
            and not denies
            and (is_invited or sentence.act != "suggestion")
        ):
            return "question"
    return "suggestion" if sentence.act == "suggestion" else None


@lru_cache(maxsize=1 << 13)
def _signature(stem: str) -> Floats:
    """Random unit vectors are all but orthogonal, so their sums compare as sets of words do."""
    bits = np.frombuffer(hashlib.shake_128(stem.encode()).digest(VECTOR_SIZE // 8), np.uint8)
    signature: Floats = (np.unpackbits(bits).astype(np.float32) * 2 - 1) / VECTOR_SIZE**0.5
    return signature


@cache
def _lists() -> dict[str, list[str]]:
    return read_sections("asking.txt")


@cache
def _frames() -> frozenset[str]:
    return frozenset(stems(word) for words in _lists().values() for word in words)
