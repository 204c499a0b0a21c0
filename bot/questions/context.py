"""Settles the words whose kind depends on their neighbours."""

from itertools import pairwise

from bot.questions.spelling import part_of_speech
from bot.questions.words import Word
from domain.labels import SOURCES
from lexicons.sentiment import word_scores
from lexicons.subjects import TITLES

NAMING = ("about", "find")
LEADS = (*NAMING, "preposition")
_EDGE = Word("", "", "edge")
# Cues that can also be part of a name: "negative numbers", "climate change", "z scores".
_SIGNALS = ("negative", "positive", "trend", "change", "ratings", "summary", "questions",
            "suggestions", "view")  # fmt: skip
_OPENERS = ("clause", "how", "why")
_SCOPE = ("known", "quoted", "about", "period", "number", "code", "students", *SOURCES)
_CLEAR_FEELING = 0.3


def without_preamble(words: list[Word]) -> list[Word]:
    """Drops a remark such as "just back from a conference", unless it bears on the question."""
    for at, (word, after) in enumerate(pairwise(words)):
        if word.key == "," and after.kind in (*_OPENERS, "summary", "follow"):
            remark = words[:at]
            bears = any(w.kind in _SCOPE or _is_unusual(w) for w in remark)
            is_kept = bears or words[0].kind in _OPENERS or all(map(is_noun, remark))
            return words if is_kept else words[at + 1 :]
    return words


def in_context(words: list[Word]) -> list[Word]:
    """From left to right, so that each word sees what those before it turned out to be."""
    words = list(words)
    for at, word in enumerate(words):
        words[at] = word._replace(kind=_kind(words, at))
    return words


def word_at(words: list[Word], at: int) -> Word:
    return words[at] if 0 <= at < len(words) else _EDGE


def lead_of(words: list[Word], at: int) -> Word:
    """The word before this one, but for "the", "my" and the like."""
    return next((word for word in reversed(words[:at]) if word.kind != "determiner"), _EDGE)


def is_noun(word: Word) -> bool:
    if word.kind in ("known", "quoted") or not word.written.islower():
        return True
    return (part_of_speech(word.key) or "NN").startswith(("NN", "VBG", "CD", "FW", "SYM"))


def _is_unusual(word: Word) -> bool:
    return word.kind == "other" and not part_of_speech(word.key)


def _kind(words: list[Word], at: int) -> str:
    word, lead = words[at], lead_of(words, at)
    if lead.key in ("the word", "the phrase"):
        return "quoted"
    if word.key == "on" and (lead.kind in (*_SIGNALS, "search") or lead.key == "feedback"):
        return "about"
    if word.key in ("up", "down") and words[0].key in ("is", "are") and _ends_clause(words, at):
        return "trend"
    if word.key == "work" and lead.kind in (*LEADS, "other", "known"):
        return "other"
    if word.key == "me":
        is_object = lead.key in ("about", "of", "with", "on", "rate", "like", "hate", "dislike")
        return "known" if is_object and word_at(words, at + 1).key != "to" else "filler"
    if word.key == "feedback":
        return "known" if _is_feedback_on_work(words, at) else "search"
    if word.kind == "command":
        # "Set a reminder" is an order, but "set theory" a subject.
        is_order = at == 0 and (len(words) > 2 or word_at(words, 1).kind not in ("other", "edge"))
        return "command" if is_order else "other"
    if word.kind == "other":
        return _feeling(words, at) or "other"
    return "other" if _is_in_name(words, at) else word.kind


def _ends_clause(words: list[Word], at: int) -> bool:
    return word_at(words, at + 1).kind in ("edge", "period", "compare", "follow")


def _is_feedback_on_work(words: list[Word], at: int) -> bool:
    """ "Why negative on feedback", as against "any feedback on the labs"."""
    lead = lead_of(words, at)
    is_object = lead.kind in LEADS and lead.key != "of" and word_at(words, at + 1).kind not in LEADS
    return is_object or word_at(words, at - 1).key in ("my", "our") or len(words) == 1


def _is_in_name(words: list[Word], at: int) -> bool:
    word, before, after = words[at], word_at(words, at - 1), word_at(words, at + 1)
    lead = lead_of(words, at)
    if word.kind in SOURCES:
        return lead.kind == "about" and lead.key != "on"
    if word.kind in ("clause", "pronoun") and lead.kind in LEADS:
        # About Will, on IT.
        return not word.written.islower() and before.written.islower()
    if before.key in TITLES or before.kind == "known":
        # Dr Best, lab A.
        return word.written == "A" or (before.key in TITLES and word.written.istitle())
    if word.kind in ("filler", "whole") and after.kind == "other" and word.key.isalpha():
        # Module 3, time series.
        is_placed = lead.kind in LEADS or len(words) == 2
        is_series = after.key.isdecimal() or (is_placed and is_noun(after))
        return is_noun(word) and word.key != "top" and is_series
    return _continues_name(words, at) or (word.kind in _SIGNALS and _opens_name(words, at))


def _opens_name(words: list[Word], at: int) -> bool:
    """ "Comments about working from home", as against "tell me about problems in the labs"."""
    lead, after = lead_of(words, at), word_at(words, at + 1)
    is_asked = any(word.kind in (*_SIGNALS, "search", "find") for word in words[:at])
    is_only_subject = not any(word.kind in ("known", "about") for word in words[at:])
    if is_asked and is_only_subject and (lead.kind == "about" or "mention" in lead.key):
        return True
    return lead.kind in NAMING and after.kind == "other" and is_noun(after)


def _continues_name(words: list[Word], at: int) -> bool:
    """About climate change, about the law of large numbers; but not "about parking rising"."""
    word, after = words[at], word_at(words, at + 1)
    opening = next((w for w in words[:at][::-1] if w.kind not in ("other", "determiner")), _EDGE)
    if word_at(words, at - 1).kind != "other" or opening.kind not in NAMING:
        return False
    if word.key in ("of", "the") or (word.key == "from" and is_noun(after)):
        return word_at(words, at + 1 + (after.key == "the")).kind == "other"
    return word.kind in _SIGNALS and (part_of_speech(word.key) or "").startswith("NN")


def _feeling(words: list[Word], at: int) -> str | None:
    """The polarity of a word such as "livid", unless it stands where a subject would."""
    word = words[at]
    is_placed = lead_of(words, at).kind in (*LEADS, "other", "edge", "follow")
    if is_placed or not word.written.islower() or word_at(words, at + 1).kind == "other":
        return None
    if word_at(words, at - 1).kind == "determiner" and word_at(words, at + 1).kind not in LEADS:
        return None
    score = word_scores().get(word.key, 0.0)
    return None if abs(score) < _CLEAR_FEELING else "positive" if score > 0 else "negative"
