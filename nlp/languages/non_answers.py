"""Answers that only say that there is nothing to say, such as "nada" and "无"."""

from lexicons.languages.lists import pattern_of
from lexicons.languages.spelling import lowered
from lexicons.languages.words import WORD

_LONGEST = 50


def is_non_answer(text: str, language: str) -> bool:
    """Says whether a whole text is one."""
    if len(text) > _LONGEST:
        return False
    return bool(
        pattern_of(language, "non_answers").fullmatch(" ".join(WORD.findall(lowered(text))))
    )
