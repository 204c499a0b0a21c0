"""Decides what kind of answer a question asks for, from the cues among its words."""

from itertools import pairwise

from bot.questions.spelling import part_of_speech
from bot.questions.subject import subject_of
from bot.questions.words import YES_OR_NO, Word, is_yes_or_no, keys_of
from domain.labels import SOURCES, Polarity
from domain.query import Intent
from lexicons.subjects import subjects_by_name

# No wishes in "which ideas are confusing" or "what do they need explained".
_WEAK_WISHES = {"need", "want", "idea", "ideas", "missing"}
_ON_COURSE = {"students", "whole", "known", "code", "period", "number", *SOURCES}


def polarity_of(words: list[Word]) -> Polarity | None:
    """None where the question names neither side, or both."""
    sides: set[Polarity] = set()
    kinds = [word.kind for word in words]
    for at, kind in enumerate(kinds):
        if kind == "positive" or (kind == "like" and _is_verb_like(words, at)):
            denied = "not" in kinds[max(0, at - 4) : at] or "least" in kinds
            sides.add("negative" if denied else "positive")
        elif kind == "negative":
            sides.add("negative")
        elif kind == "neutral":
            sides.add("neutral")
    if kinds[:1] == ["how"] and ("like" in kinds or kinds[1:2] in (["positive"], ["negative"])):
        return None
    return sides.pop() if len(sides) == 1 else None


def trend_polarity(words: list[Word]) -> Polarity | None:
    """ "Is the mic working now" asks after the complaints, and not the praise."""
    return polarity_of([word for word in words if not word.key.startswith(("work", "help"))])


def intent_of(words: list[Word]) -> Intent | None:
    """None where no word says what is wanted. The more particular wishes are tried first."""
    kinds = {word.kind for word in words}
    if not words or _is_not_for_us(words):
        return "help"
    if is_unanswered(words):
        return "questions"
    wishes = {word.key for word in words if word.kind == "suggestions"}
    if wishes - (_WEAK_WISHES if "questions" in kinds else set()) or _asks_for_change(words):
        return "suggestions"
    if "questions" in kinds and not (_is_comparative(words) or _is_about_rated_questions(words)):
        return "questions"
    if "why" in kinds:
        return "why" if polarity_of(words) or _is_on_course(words) or len(words) < 3 else "help"
    if "ratings" in kinds:
        return "ratings"
    if is_comparing(words) or _is_comparative(words):
        return _change_intent(words)
    return _opinion_intent(words)


def is_comparing(words: list[Word]) -> bool:
    return any(word.kind in ("trend", "compare", "change") for word in words)


def is_unanswered(words: list[Word]) -> bool:
    kinds = {word.kind for word in words}
    return "unanswered" in kinds or {"not", "answer"} <= kinds


def _change_intent(words: list[Word]) -> Intent:
    kinds = {word.kind for word in words}
    if not kinds & {"trend", "compare", "period"} and not any(w.key in YES_OR_NO for w in words):
        return "suggestions"
    return "trend"


def _opinion_intent(words: list[Word]) -> Intent | None:
    kinds = {word.kind for word in words}
    polarity = polarity_of(words)
    if polarity:
        # "Do they like the labs?" is answered by both sides.
        is_open = words[0].key in YES_OR_NO and polarity == "positive"
        is_open = is_open and not kinds & {"search"} and "any" not in (w.key for w in words)
        is_led = kinds & {"about", "preposition", "search", "find"}
        if not (_is_on_course(words) or is_led or _asks_about_something(words)):
            return "why" if len(words) < 4 or words[0].key == "why" else "help"
        return "summary" if is_open else "why"
    if kinds & {"summary", "positive", "negative"} or {"how", "going"} <= kinds:
        return "summary"
    is_on_course = _is_on_course(words) or {"how", "determiner"} <= kinds
    if kinds & {"view", "how", "like"} and is_on_course and len(words) > 1:
        is_about_something = kinds & {"view", "subject", "search", *_ON_COURSE}
        return "summary" if is_about_something else "help"
    if "view" in kinds and "subject" in kinds and kinds & {"about", "preposition"}:
        return "summary"
    if kinds & {"search", "find"}:
        return "search" if "subject" in kinds else "summary"
    return "summary" if _asks_about_something(words) else None


def _asks_about_something(words: list[Word]) -> bool:
    """ "Were the instructions clear", but not "is it raining"."""
    is_ours = any(word.key in ("the", "these", "those", "their", "too") for word in words)
    is_ours = is_ours or keys_of(words[:2]) == "was it" or _is_on_course(words)
    return is_yes_or_no(words) and bool(subject_of(words)) and is_ours


def _is_about_rated_questions(words: list[Word]) -> bool:
    """ "The lowest rated question", but not "questions about their scores"."""
    kinds = {word.kind for word in words}
    asks = {word.key for word in words if word.kind == "questions"}
    return "ratings" in kinds and "about" not in kinds and asks <= {"question", "questions"}


def _asks_for_change(words: list[Word]) -> bool:
    """ "What should I change", "how do I make the labs more fun"."""
    keys, kinds = {word.key for word in words}, {word.kind for word in words}
    is_open = "should" in kinds or (words[0].key == "how" and {"do", "i"} <= keys)
    return is_open and bool("change" in kinds or keys & {"better", "improved", "changed", "make"})


def _is_comparative(words: list[Word]) -> bool:
    pairs = [{first.kind, second.kind} for first, second in pairwise(words)]
    graded = ({"degree", kind} for kind in ("positive", "negative", "questions"))
    return words[0].key in YES_OR_NO and any(pair in pairs for pair in graded)


def _is_verb_like(words: list[Word], at: int) -> bool:
    before = {word.kind for word in words[:at]}
    if at and words[at - 1].kind in ("going", "subject", "summary", "whole", "filler", "pronoun"):
        return words[at - 1].key in ("really", "most", "still")
    return at == 0 or bool(before & {"students", "not"}) or words[at - 1].kind == "clause"


def _is_not_for_us(words: list[Word]) -> bool:
    keys = [word.key for word in words]
    kinds = {word.kind for word in words}
    how_to = keys[:1] == ["how"] and keys[1:3] in (["do", "i"], ["can", "i"])
    wants_finding = kinds & {"change", "trend", "suggestions", "summary", "compare", "questions"}
    is_order = (words[0].kind == "command" or keys[0] == "write") and not wants_finding
    return (
        "help" in kinds or is_order or (how_to and not (wants_finding or _asks_for_change(words)))
    )


def _is_on_course(words: list[Word]) -> bool:
    """False where the only sign is an everyday word, as in "why is the sky blue"."""
    named = [word for word in words if word.kind == "subject"]
    return (
        not named
        or any(word.kind in _ON_COURSE or word.key in ("my", "our") for word in words)
        or any(w.key in subjects_by_name() or not part_of_speech(w.written) for w in named)
    )
