"""Settles the words whose kind depends on their neighbours."""

from bot.questions.spelling import part_of_speech
from bot.questions.words import Word
from domain.labels import SOURCES
from lexicons.sentiment import word_scores
from lexicons.subjects import TITLES

NAMING = ("about", "find")
LEADS = (*NAMING, "preposition")
_EDGE = Word("", "", "edge")
# Cues that can also be part of a name: "negative numbers", "climate change", "z scores".
_NAMEABLE = ("negative", "positive", "trend", "change", "ratings", "summary", "filler", "whole")
_CLEAR_FEELING = 0.3


def in_context(words: list[Word]) -> list[Word]:
    return [word._replace(kind=_kind(words, at)) for at, word in enumerate(words)]


def word_at(words: list[Word], at: int) -> Word:
    return words[at] if 0 <= at < len(words) else _EDGE


def lead_of(words: list[Word], at: int) -> Word:
    """The word before this one, but for "the", "my" and the like."""
    return next((word for word in reversed(words[:at]) if word.kind != "determiner"), _EDGE)


def is_noun(word: Word) -> bool:
    if word.kind in ("known", "quoted") or not word.written.islower():
        return True
    return (part_of_speech(word.key) or "NN").startswith(("NN", "VBG", "CD", "FW", "SYM"))


def _kind(words: list[Word], at: int) -> str:
    word, lead = words[at], lead_of(words, at)
    if word.kind == "literal":
        return "find"
    if lead.kind == "literal":
        return "quoted"
    if word.key in ("up", "down") and words[0].key in ("is", "are") and _ends_clause(words, at):
        return "trend"
    if word.key == "work" and lead.kind in (*LEADS, "other", "known"):
        return "other"
    if word.key == "me":
        is_object = lead.key in ("about", "of", "with", "on", "rate", "like", "hate", "dislike")
        return "known" if is_object else "filler"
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
    if word.kind in SOURCES:
        return lead_of(words, at).kind == "about"
    if word.kind in ("clause", "pronoun") and lead_of(words, at).kind in LEADS:
        # About Will, on IT.
        return not word.written.islower() and before.written.islower()
    if before.key in TITLES or before.kind == "known":
        # Dr Best, lab A.
        return word.written == "A" or (before.key in TITLES and word.written.istitle())
    if word.key in ("of", "the"):
        # About the law of large numbers, about the War of the Roses.
        of = at if word.key == "of" else at - 1
        rest = word_at(words, of + 1 + (word_at(words, of + 1).key == "the"))
        is_between = word_at(words, of - 1).kind == rest.kind == "other"
        return is_between and words[of].key == "of" and lead_of(words, of - 1).kind in NAMING
    if word.kind not in _NAMEABLE or not word.key.isalpha():
        return False
    if word.kind in ("filler", "whole") and after.kind == "other" and is_noun(word):
        # Module 3, time series.
        is_placed = lead_of(words, at).kind in LEADS or len(words) == 2
        return word.key != "top" and (after.key.isdecimal() or (is_placed and is_noun(after)))
    opens = after.kind == "other" and lead_of(words, at).kind in NAMING and is_noun(after)
    closes = before.kind == "other" and lead_of(words, at - 1).kind in NAMING and is_noun(word)
    return opens or closes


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
