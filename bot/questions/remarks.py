"""Tells a question from the remarks around it, whose dates and words are not its own."""

from bot.questions.spelling import part_of_speech
from bot.questions.words import EDGE, Word, word_at

_OPENERS = ("clause", "yes or no", "how", "why", "counting", "should", "summary", "search")
# "In the labs last week, …" is part of the question that follows.
_FRONTED = ("preposition", "about", "follow", "period", "code", "number", "survey")
_BEFORE_A_PRONOUN = ("yes or no", "should", "about", "preposition")


def asking_part(words: list[Word]) -> list[Word]:
    """Drops "just back from a conference" before a question, and "I leave on Friday" after it."""
    first, last = _bounds(words)
    is_needed = word_at(words, 0).kind in _FRONTED or points_back(words)
    return words[0 if is_needed else first : last]


def points_back(words: list[Word]) -> bool:
    """Tells "is that common?", which is about the remark before it, from "is that lab hard?"."""
    first, last = _bounds(words)
    asking = words[first:last]
    return first > 0 and any(
        word.key == "that" and _is_pronoun(word_at(asking, at - 1), word_at(asking, at + 1))
        for at, word in enumerate(asking)
    )


def _bounds(words: list[Word]) -> tuple[int, int | None]:
    """Finds where the question itself starts and ends."""
    starts = [0, *(at + 1 for at, word in enumerate(words[:-1]) if word.key == ",")]
    first = next((at for at in starts if word_at(words, at).kind in _OPENERS), 0)
    return first, next((at for at in starts if at > first and words[at].kind == "speaker"), None)


def _is_pronoun(before: Word, after: Word) -> bool:
    if after == EDGE:
        return True
    is_noun = (part_of_speech(after.key) or "").startswith("NN")
    return before.kind in _BEFORE_A_PRONOUN and not is_noun
