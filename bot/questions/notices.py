"""Spots the questions that get a set reply, or a pointer beside their answer."""

import re
from itertools import groupby, pairwise

from bot.questions.context import is_noun
from bot.questions.words import OPAQUE, Word, keys_of
from domain.labels import SOURCES
from domain.query import Notice

_OUTLINE = re.compile(
    r"\bquestion numbers\b|^(what|which|list|show)( me| the| all| my| our)* surveys( (?!say)|$)"
    r"|^(what|which)( questions)? did (i|we) ask|^list( of)?( all)?( the)? numbered questions"
    r"|^list( of)?( all)?( the)? questions$|^which questions are there$"
)
_CHOOSING = re.compile(r"^which\b.*\b(better|worse|best|worst|more|harder|easier)\b|\bprefer\b")


def notice_of(words: list[Word]) -> Notice | None:
    """In place of an answer."""
    kinds = {word.kind for word in words}
    if "risk" in kinds:
        return "risk"
    if "author" in kinds:
        return "author"
    if _asks_for_outline(words):
        return "outline"
    return "two_subjects" if _compares_subjects(words) else None


def pointer_of(words: list[Word]) -> Notice | None:
    """Beside a summary."""
    keys = {word.key for word in words if word.kind == "summary"}
    return "digest" if "digest" in keys else "report" if "report" in keys else None


def _asks_for_outline(words: list[Word]) -> bool:
    """ "What does the survey ask", as against "what do they ask in the survey"."""
    kinds, keys = {word.kind for word in words}, keys_of(words)
    if _OUTLINE.search(keys):
        return not kinds & {"negative", "positive", "ratings", "search", "find"}
    asks = {word.key for word in words if word.kind == "questions"}
    return (
        "survey" in kinds
        and bool(asks)
        and asks <= {"questions", "ask", "asks", "asked"}
        and not kinds & {"students", "subject", "unanswered", "number", "search", "find", "not"}
        and not re.search(r"\b(any|from)\b", keys)
        and (words[0].kind in ("clause", "survey") or keys.startswith("how many"))
    )


def _compares_subjects(words: list[Word]) -> bool:
    kinds = {word.kind for word in words}
    runs = groupby(words, lambda word: word.kind in ("subject", "known"))
    named = sum(inside for inside, _ in runs)
    named += any(
        a.kind == "compare" and b.kind == "other" and is_noun(b) for a, b in pairwise(words)
    )
    # Each survey that is named by its title is a place of its own.
    places = {w.written if w.key == OPAQUE else w.kind for w in words if w.kind in SOURCES}
    if len(places - set(SOURCES)) > 1:
        return True
    named = max(named, len(places))
    keys = keys_of(words)
    is_choice = " or " in keys and _CHOOSING.search(keys)
    return named > 1 and "period" not in kinds and bool("compare" in kinds or is_choice)
