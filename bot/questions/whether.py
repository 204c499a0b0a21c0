"""Keeps a question on one point from being answered as a broader one."""

from functools import cache
from itertools import dropwhile, islice

from bot.questions.kinds import POINTS
from bot.questions.reading import question_reader
from bot.questions.remarks import asking_part, points_back
from bot.questions.words import Word, word_at
from lexicons.catalogue import catalogue
from lexicons.stems import asked_words, content_stems, stems

# The kinds that take in everything on a subject, and the kind of point that each may hide.
_BROAD = {"problems": "feared point", "summary": "point", "search": "point"}
_BROAD_IF_WHETHER = {"suggestions": "feared point", "questions": "point"}
_WISHES = ("should", "needs", "miss")
_OPENING = 3


def is_open(words: list[Word]) -> bool:
    """Says whether a question asks what, why, how or which of two."""
    asking = asking_part(words)
    first = word_at(asking, 0)
    is_whether = first.kind in ("yes or no", "should") or first.key == "any"
    return not is_whether or any(word.key == "or" for word in asking)


def as_a_point(words: list[Word], kind: str) -> str:
    """Gives the kind of a question whose subject is marked.

    It is on one point if it says more than its subject does. To ask of a wish is to fear a lack.
    """
    asking = asking_part(words)
    broad = _BROAD if is_open(words) else _BROAD | _BROAD_IF_WHETHER
    has_subject = any(word.kind == "subject" for word in asking)
    if kind in broad and any(_makes_a_point(word, has_subject=has_subject) for word in asking):
        kind = broad[kind]
    if kind in _BROAD and points_back(words) and not any(word.kind == "why" for word in asking):
        kind = _BROAD[kind]
    is_of_amount = any(word.kind in ("counting", "degree") for word in asking)
    if kind in POINTS and is_of_amount and _is_wish(asking):
        return "feared point"
    if is_open(words):
        return kind
    if kind in _BROAD and not has_subject and any(map(_is_unusual, asking)):
        kind = _BROAD[kind]
    if kind == "suggestions" and any(word.kind == "degree" for word in asking[:-1]):
        return "feared point"
    if kind == "summary" and has_subject:
        return "point" if asking[0].kind == "yes or no" else kind
    is_feared = _is_wish(asking) or any(word.kind == "not" for word in asking[1:-1])
    return "feared point" if kind == "point" and is_feared else kind


def names_a_fear(words: list[Word]) -> bool:
    """Tells "is it too long?" from "do I care?", which complaints would not answer with a yes."""
    asking = asking_part(words)
    return _is_wish(asking) or any(word.kind in ("negative", "too") for word in asking)


def _is_wish(asking: list[Word]) -> bool:
    """Looks at the first word that says more than who is asked about, and at those before it."""
    opening = [*asking[:_OPENING], *islice(dropwhile(_says_who, asking), 1)]
    return any(word.key in _WISHES or word.kind == "suggestions" for word in opening)


def _says_who(word: Word) -> bool:
    return word.kind in ("counting", "yes or no", "students", "preposition", "determiner")


def _makes_a_point(word: Word, *, has_subject: bool) -> bool:
    """Tells "rushed", which names a cause, from "bothering", which any broad question may have."""
    if not _is_unusual(word):
        return False
    if word.kind == "too" or (word.kind == "known" and not has_subject):
        return True
    return stems(word.key) in _in_causes()


def _is_unusual(word: Word) -> bool:
    """Says whether a word tells something that no broad question among the examples does."""
    is_telling = word.kind in ("other", "known") and bool(asked_words(word.key))
    return (is_telling or word.kind == "too") and word.key not in _in_broad_questions()


@cache
def _in_broad_questions() -> set[str]:
    return question_reader().framing(_BROAD)


@cache
def _in_causes() -> set[str]:
    return content_stems(" ".join(statement.name for statement in catalogue().values()))
