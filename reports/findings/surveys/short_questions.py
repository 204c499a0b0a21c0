"""Shortens a survey question to the words that tell it from the others."""

import re
from collections.abc import Sequence

from reports.findings.quotes import shorten

# What a rated question says about its scale, and not about its subject.
BOILERPLATE = re.compile(
    r"(?i)^(to what extent|how (much|far|strongly)) do you agree with the following[^?:]*[?:]"
    r"|^(how (would|do) you rate|please rate) (?!on\b)"
    r"|\(\d+ ?(=|[-–:] ?[a-z]| is | being )[^()]*\)"
    r"|(?<=[?.]) ?(\d+ ?[-–=:] ?[a-z]|[^?.]*\bscale (of|from) \W?\d)[^?]*$"
    r"|(, )?\b(on|using) a scale (of|from) \d+ ?(to|[-–]) ?\d+(, where \d[^?]*?\d[^,?]*)?[,:]?"
)
# Questions that open with so many of the same words are variants of one.
SHARED_WORDS = 4


def short_question(question: str, longest: int, others: Sequence[str] = ()) -> str:
    """Shortens a question. The words that it shares with one of the `others` go first."""
    words = _subject_words(question)
    if len(" ".join(words)) > longest:
        shared = max((shared_words(question, o) for o in others if o != question), default=0)
        if shared > SHARED_WORDS + 1:
            words[SHARED_WORDS : shared - 1] = ["…"]
    return shorten(" ".join(words), longest)


def shared_words(question: str, other: str) -> int:
    """Counts the words that two questions open with alike."""
    shared = 0
    for word, other_word in zip(_subject_words(question), _subject_words(other), strict=False):
        if word != other_word:
            break
        shared += 1
    return shared


def _subject_words(question: str) -> list[str]:
    question = shorten(question, 600)
    text = BOILERPLATE.sub("", question).replace(" ?", "?").strip()
    if text == question or not any(character.isalpha() for character in text):
        return question.split()
    if question.lower().startswith("how") and not text.lower().startswith("how"):
        text = text.rstrip("?")
    text = re.sub(r'^["“]([^"“”]+)["”]$', r"\1", text)
    return (text[:1].upper() + text[1:]).split()
