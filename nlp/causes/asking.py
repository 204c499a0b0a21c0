"""Finds the sentences that ask a question, and what each is about.

Such sentences share their frame ("I was confused by…", "could someone explain…") and differ in rare
words that an encoder blurs, so their vectors are made of both meaning and the words themselves.
"""

import hashlib
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from domain.analysis import Analysis, FoundPoint, Passage, Sentence
from lexicons.files import read_sections
from lexicons.languages.lists import pattern_of
from lexicons.languages.spelling import lowered
from lexicons.languages.words import WORD, spaced
from lexicons.stems import has_any, stems
from lexicons.stopwords import is_stopword, stopwords
from nlp.encoder.spans import VECTOR_SIZE, Floats
from nlp.encoder.vectors import pack, unit_vectors

DENIAL = re.compile(
    r"(?i)^\W*(nothing|none|not much|not really|everything)\b|\bnothing (was|is|really)\b"
    r"|(\bnot|n['’]?t) (really |at all |too |very |that )?confus|\bno (questions|confusion)\b"
    r"|(not|n['’]?t) (really )?(find anything|think of any|have any questions)"
)
HEADING = re.compile(r"[\W\d]*[A-Z]\w*(?: (?:[A-Z]\w*|for|of|and|on|&)){2,6}[:*]*")
EXCEPTION = re.compile(r"(?i)\b(but|however|although|except|other than|apart from|besides|maybe)\b")


def questions_in(passage: Passage, analysis: Analysis) -> Iterator[FoundPoint]:
    """Yields the sentences that ask a question, or say what was confusing."""
    language, question = analysis.language, passage.question or ""
    is_invited = _has(question, language, "confusion", "doubt", "invitations")
    before = None
    for sentence in analysis.sentences:
        if not is_own_words(sentence, passage, analysis):
            continue
        if _asks(sentence, analysis, is_invited):
            # "Is that right?" is about what came before it.
            about = sentence if content_words(sentence.text, language) else before or sentence
            vector = _with_words(about, language)
            yield FoundPoint("question", sentence.start, sentence.end, vector)
        before = sentence


def content_words(text: str, language: str = "en") -> list[str]:
    if language == "en":
        words = WORD.findall(text.lower())
        return [word for word in words if word not in stopwords() and stems(word) not in _frames()]
    unframed = pattern_of(language, "confusion").sub(" ", lowered(text))
    return [word for word in WORD.findall(spaced(unframed)) if not is_stopword(word, language)]


def key_terms(text: str, language: str) -> set[str]:
    """The stems of its content words, and of each pair of them in a row."""
    words = [stems(word, language) for word in content_words(text, language)]
    return {*words, *map("".join, pairwise(words))}


def is_own_words(sentence: Sentence, passage: Passage, analysis: Analysis) -> bool:
    """Says whether it is no pasted question, no heading and no spreadsheet's "#NAME?"."""
    is_pasted = passage.is_pasted(sentence.text) or sentence.text == "#NAME?"
    is_heading = sentence is not analysis.sentences[-1] and HEADING.fullmatch(sentence.text)
    return bool(WORD.search(sentence.text)) and not (is_pasted or is_heading)


def _with_words(sentence: Sentence, language: str) -> bytes:
    telling = content_words(sentence.text, language) or [sentence.text]
    words = {stems(word, language) for word in telling}
    wording = np.sum([_signature(word) for word in words], 0) / len(words) ** 0.5
    return pack(unit_vectors([sentence.vector])[0] + wording)


def _asks(sentence: Sentence, analysis: Analysis, is_invited: bool) -> bool:
    """Saying what was confusing is a way of asking about it."""
    if sentence.act in (None, "question"):
        return sentence.act == "question"
    if is_invited or (sentence.act != "suggestion" and _shows_confusion(sentence, analysis)):
        is_content = sentence.sentiment == "positive" or DENIAL.search(sentence.text)
        denies = is_content and not EXCEPTION.search(sentence.text)
        return bool(content_words(sentence.text, analysis.language)) and not denies
    return False


def _shows_confusion(sentence: Sentence, analysis: Analysis) -> bool:
    if "confusion" in analysis.emotions:
        return _has(sentence.text, analysis.language, "confusion", "doubt")
    complains = sentence.sentiment == "negative" or any(
        opinion.polarity == "negative" and sentence.start <= opinion.start < sentence.end
        for opinion in analysis.opinions
    )
    return complains and _has(sentence.text, analysis.language, "confusion")


@lru_cache(maxsize=256)
def _has(text: str, language: str, *lists: str) -> bool:
    """Looks for the phrases of these English lists, and for the language's own of confusion."""
    in_english = any(has_any(text, _lists()[name]) for name in lists)
    return in_english or bool(pattern_of(language, "confusion").search(lowered(text)))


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
    return frozenset(
        stems(word) for name in ("frames", "confusion", "doubt") for word in _lists()[name]
    )
