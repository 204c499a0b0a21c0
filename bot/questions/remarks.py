"""Tells a question from the remarks around it, whose dates and words are not its own."""

from bot.questions.words import Word

_OPENERS = ("clause", "yes or no", "how", "why", "counting", "should", "summary", "search")
# "In the labs last week, …" is part of the question that follows.
_FRONTED = ("preposition", "about", "follow", "period", "code", "number", "survey")


def asking_part(words: list[Word]) -> list[Word]:
    """Drops "just back from a conference" before a question, and "I leave on Friday" after it."""
    starts = [0, *(at + 1 for at, word in enumerate(words[:-1]) if word.key == ",")]
    if len(starts) == 1:
        return words
    first = next((at for at in starts if words[at].kind in _OPENERS), 0)
    last = next((at for at in starts if at > first and words[at].kind == "speaker"), None)
    return words[0 if words[0].kind in _FRONTED else first : last]
