"""Turns a teacher's question into a query."""

import re
from collections.abc import Collection
from dataclasses import replace
from datetime import date
from itertools import dropwhile

from bot.questions.calendar import Calendar
from bot.questions.context import in_context, with_compounds, without_remarks
from bot.questions.intent import intent_of, is_unanswered, polarity_of
from bot.questions.periods import NUMBER, ORDINAL, mentions, number, period_of
from bot.questions.subject import mark_subject, subject_of
from bot.questions.words import OPAQUE, Word, phrases_of, words_of
from domain.errors import BackrowError
from domain.labels import SOURCES
from domain.query import Intent, Query

MAX_LENGTH = 500
_LONGEST_BARE_SUBJECT = 4
_ASIDES = (",", "ok", "okay", "so", "great")
_WORK = "exam|quiz|test|midterm|assignment|homework|worksheet|sheet|lab|problem set"
_QUESTION = rf"\b(?:(?:question|qn|q) ?(?:number |no )?({NUMBER})|({ORDINAL}) question)\b"


def parse(
    text: str,
    today: date,
    *,
    courses: Collection[str] = (),
    starts: date | None = None,
    previous: Query | None = None,
) -> Query:
    """`starts` is the course's first day, and `previous` the question before this in a thread."""
    if len(text) > MAX_LENGTH:
        raise BackrowError(
            f"That question has {len(text):,} characters, and the limit is {MAX_LENGTH}. "
            'Ask one thing at a time, such as "why negative on lectures?".'
        )
    calendar = Calendar(today, starts)
    words, question_number = _take_question_number(words_of(text, courses))
    found = mentions(_keys(words), calendar)
    for at, mention in reversed(list(enumerate(found))):
        lead = mention.lead if mention.lead in ("than", "vs", "versus") else None
        marks = [Word(lead, lead)] if lead else []
        words = _replace_span(
            words, mention.start, mention.end, [*marks, Word(str(at), OPAQUE, "period")]
        )
    words = _read(words)
    # A period in a remark has gone with it.
    found = [found[int(word.written)] for word in words if word.kind == "period"]

    intent = intent_of(words)
    previous = previous if previous and previous.intent != "help" else None
    period = period_of(found, calendar, comparing=intent == "trend")
    stated = Query(
        intent or _unstated_intent(words),
        subject=subject_of(words),
        polarity=polarity_of(words),
        since=period.since if period else None,
        until=period.until if period else None,
        source=next((s for word in words for s in SOURCES if word.kind == s), None),
        question_number=question_number,
        unanswered=is_unanswered(words),
        course=next((word.written for word in words if word.kind == "code"), None),
    )
    if previous and stated.intent != "help" and _is_follow_up(words, intent):
        stated = _following(stated, previous, words, keeps_intent=intent is None)
    return _tidy(stated)


def _keys(words: list[Word]) -> str:
    return " ".join(word.key for word in words)


def _replace_span(words: list[Word], start: int, end: int, new: list[Word]) -> list[Word]:
    """`start` and `end` are characters of the words' keys."""
    keys = _keys(words)
    return [*words[: keys.count(" ", 0, start)], *new, *words[keys.count(" ", 0, end) + 1 :]]


def _take_question_number(words: list[Word]) -> tuple[list[Word], int | None]:
    """Question 4 is the survey's, unless it is an exam's or the like, which makes it a subject."""
    keys = _keys(words)
    match = re.search(_QUESTION, keys)
    if not match:
        return words, None
    if re.search(
        rf"(?:{_WORK})(?: \d+)? {match[0]}|{match[0]} (?:of|on|in|from) (?:the )?(?:{_WORK})", keys
    ):
        return _replace_span(words, *match.span(), [Word(match[0], OPAQUE, "quoted")]), None
    marked = _replace_span(words, *match.span(), [Word("", OPAQUE, "number")])
    return marked, number(match[1] or match[2])


def _read(words: list[Word]) -> list[Word]:
    """Each phrase with its final kind. Punctuation only bounds the subject, and then goes."""
    phrases = [word for word in with_compounds(phrases_of(words)) if word.kind != "courtesy"]
    phrases = list(dropwhile(lambda word: word.key in _ASIDES, phrases))
    while phrases and phrases[-1].key == ",":
        phrases.pop()
    phrases = without_remarks(phrases)
    return [word for word in mark_subject(in_context(phrases)) if word.key != ","]


def _unstated_intent(words: list[Word]) -> Intent:
    """A bare subject is a search, and a bare period, source or course a summary."""
    kinds = {word.kind for word in words}
    named = [word for word in words if word.kind == "subject"]
    if not named:
        return "summary" if kinds & {"period", "number", "code", "whole", *SOURCES} else "help"
    is_bare = not kinds & {"clause", "should", "how", "not"} and (
        "other" not in kinds or words[0].kind == "determiner"
    )
    is_asked = "students" in kinds or words[0].key == "any" or named[0].key == OPAQUE
    return "search" if len(named) <= _LONGEST_BARE_SUBJECT and (is_bare or is_asked) else "help"


def _is_follow_up(words: list[Word], intent: Intent | None) -> bool:
    kinds = {word.kind for word in words}
    has_own_subject = bool(kinds & {"subject", "number", "whole"})
    if intent is None:
        return True
    if words[0].kind == "follow":
        return not (has_own_subject and kinds & {"clause", "how", "why"})
    points_back = any(
        word.key in ("it", "that", "this", "those", "these", "ones")
        or (word.key == "them" and words[at - 1].kind in ("about", "preposition", "ratings"))
        for at, word in enumerate(words)
    )
    is_fragment = not kinds & {"clause", "how", "compare"}
    return not has_own_subject and (is_fragment or (points_back and "going" not in kinds))


def _following(stated: Query, previous: Query, words: list[Word], keeps_intent: bool) -> Query:
    if previous.question_number and stated.subject and stated.subject.name.isdecimal():
        stated = replace(stated, subject=None, question_number=int(stated.subject.name))
    is_whole = any(word.kind == "whole" for word in words)
    about = stated if stated.subject or stated.question_number or is_whole else previous
    when = stated if stated.since else previous
    asked = previous if keeps_intent else stated
    return Query(
        asked.intent,
        subject=about.subject,
        polarity=stated.polarity or previous.polarity,
        since=when.since,
        until=when.until,
        source=stated.source or previous.source,
        question_number=about.question_number,
        unanswered=asked.unanswered,
        course=stated.course or previous.course,
    )


def _tidy(query: Query) -> Query:
    if query.intent == "help":
        return Query("help", course=query.course)
    if query.intent == "search" and query.subject is None:
        query = replace(query, intent="summary")
    return replace(
        query, polarity=(query.polarity or "negative") if query.intent == "why" else None
    )
