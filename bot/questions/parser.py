"""Turns a teacher's question into a query."""

import re
from collections.abc import Collection
from dataclasses import replace
from datetime import date
from itertools import dropwhile

from bot.questions.calendar import Calendar
from bot.questions.context import in_context, with_compounds, without_remarks
from bot.questions.intent import intent_of, is_comparing, is_unanswered, polarity_of, trend_polarity
from bot.questions.narrowing import take_exception, take_question_number, take_survey
from bot.questions.notices import notice_of, pointer_of
from bot.questions.periods import Mention, baseline_of, mentions, period_of
from bot.questions.reviews import review_of
from bot.questions.subject import mark_subject, subject_of
from bot.questions.words import OPAQUE, Word, keys_of, phrases_of, replace_span, words_of
from domain.errors import BackrowError
from domain.labels import SOURCES
from domain.query import Intent, Query, Subject

MAX_LENGTH = 500
# Each page of causes costs as much as those before it.
MOST_PAGES = 4
_LONGEST_BARE_SUBJECT = 4
_MOST_KEYWORDS, _LONGEST_KEYWORD = 6, 20
_ASIDES = (",", "ok", "okay", "so", "great")
_MORE = re.compile(
    r"((and|ok|okay|please|can you|could you|can i|show|give|tell|list|see|me|us|what about) )*"
    r"((some |any |a few )?more( causes| reasons| points| complaints)?|the (rest|others)"
    r"|(what|anything) else|go on|keep going|next)( of (them|those|it))?( please| pls| thanks)?"
)


def parse(
    text: str,
    today: date,
    *,
    courses: Collection[str] = (),
    surveys: Collection[str] = (),
    starts: date | None = None,
    previous: Query | None = None,
) -> Query:
    """`starts` is the course's first day, and `previous` the question before this in a thread."""
    if len(text) > MAX_LENGTH:
        raise BackrowError(
            f"That question has {len(text):,} characters, and the limit is {MAX_LENGTH}. "
            'Ask one thing at a time, such as "why negative on lectures?".'
        )
    previous = previous if previous and previous.intent != "help" else None
    if asks_for_more(text):
        if previous and previous.intent != "ratings" and previous.more < MOST_PAGES:
            return replace(previous, more=previous.more + 1, notice=None)
        return Query("help", notice="no_more")

    if review := review_of(text, courses, surveys):
        return review

    calendar = Calendar(today, starts)
    words, question_number = take_question_number(take_survey(words_of(text, courses), surveys))
    words, found = _mark_periods(words, calendar)
    words, excluded = _read(words)
    # A period in a remark has gone with it.
    found = [found[int(word.written)] for word in words if word.kind == "period"]
    course = next((word.written for word in words if word.kind == "code"), None)
    if (notice := notice_of(words)) or any(word.kind == "except" for word in words):
        return Query("help", course=course, survey=_survey(words), notice=notice)

    intent = None if excluded and not words else intent_of(words)
    comparing = intent == "trend" or (intent == "ratings" and is_comparing(words))
    period = period_of(found, calendar, comparing)
    baseline = baseline_of(found, period) if comparing else None
    sources = [source for source in SOURCES if any(word.kind == source for word in words)]
    stated = Query(
        intent or _unstated_intent(words, excluded),
        subject=subject_of(words),
        polarity=trend_polarity(words) if intent == "trend" else polarity_of(words),
        since=period.since if period else None,
        until=period.until if period else None,
        source=sources[0] if len(sources) == 1 else None,
        question_number=question_number,
        unanswered=is_unanswered(words),
        course=course,
        survey=_survey(words),
        excluded=excluded,
        keywords=_keywords(words),
        comparing=comparing,
        baseline=baseline and (baseline.since, baseline.until),
        notice=pointer_of(words),
    )
    if previous and stated.intent != "help" and _is_follow_up(words, intent):
        stated = _following(stated, previous, words, keeps_intent=intent is None)
    return _tidy(stated)


def asks_for_more(text: str) -> bool:
    words = " ".join(re.findall(r"\w+", text[:MAX_LENGTH].lower()))
    # In quotation marks it is a word to search for.
    return bool(_MORE.fullmatch(words)) and not re.search('["“]', text)


def _mark_periods(words: list[Word], calendar: Calendar) -> tuple[list[Word], list[Mention]]:
    """Each becomes one word, written as its place among the mentions."""
    found = mentions(keys_of(words), calendar)
    for at, mention in reversed(list(enumerate(found))):
        lead = mention.lead if mention.lead in ("than", "vs", "versus") else None
        marks = [Word(lead, lead)] if lead else []
        words = replace_span(
            words, mention.start, mention.end, [*marks, Word(str(at), OPAQUE, "period")]
        )
    return words, found


def _read(words: list[Word]) -> tuple[list[Word], Subject | None]:
    """Each phrase with its final kind. Punctuation only bounds the subject, and then goes."""
    phrases = with_compounds(phrases_of(words))
    # "Help" is a courtesy, but for its place in "did slowing down help".
    asks_effect = keys_of(phrases[:1]) == "did"
    phrases = [w for w in phrases if w.kind != "courtesy" or (asks_effect and w.key == "help")]
    phrases, excluded = take_exception(phrases)
    phrases = list(dropwhile(lambda word: word.key in _ASIDES, phrases))
    while phrases and phrases[-1].key == ",":
        phrases.pop()
    phrases = without_remarks(phrases)
    return [word for word in mark_subject(in_context(phrases)) if word.key != ","], excluded


def _survey(words: list[Word]) -> str | None:
    return next((w.written for w in words if w.kind == "survey" and w.key == OPAQUE), None)


def _keywords(words: list[Word]) -> tuple[str, ...]:
    telling = (
        "recommend" if word.key.startswith("recommend ") else word.key
        for word in words
        if word.kind in ("other", "positive", "negative") or word.key.startswith("recommend ")
    )
    return tuple(key for key in telling if 3 < len(key) <= _LONGEST_KEYWORD)[:_MOST_KEYWORDS]


def _unstated_intent(words: list[Word], excluded: Subject | None) -> Intent:
    """A bare subject is a search, and a bare period, source or course a summary."""
    kinds = {word.kind for word in words}
    named = [word for word in words if word.kind == "subject"]
    if not named:
        is_narrowed = excluded or kinds & {"period", "number", "code", "whole", *SOURCES}
        return "summary" if is_narrowed else "help"
    is_bare = not kinds & {"clause", "should", "how", "not"} and (
        "other" not in kinds or words[0].kind == "determiner"
    )
    is_asked = "students" in kinds or words[0].key == "any" or named[0].key == OPAQUE
    return "search" if len(named) <= _LONGEST_BARE_SUBJECT and (is_bare or is_asked) else "help"


def _is_follow_up(words: list[Word], intent: Intent | None) -> bool:
    kinds = {word.kind for word in words}
    has_own_subject = bool(kinds & {"number", "whole"} or subject_of(words))
    if intent is None:
        return True
    if "follow" in (words[0].kind, words[-1].kind):
        return not (has_own_subject and kinds & {"clause", "how", "why"})
    points_back = any(
        word.key in ("it", "that", "this", "those", "these", "ones")
        or (word.key == "them" and words[at - 1].kind in ("about", "preposition", "ratings"))
        for at, word in enumerate(words)
    )
    is_bare_why = kinds == {"why"}
    return is_bare_why or (points_back and not has_own_subject and "going" not in kinds)


def _following(stated: Query, previous: Query, words: list[Word], keeps_intent: bool) -> Query:
    if previous.question_number and stated.subject and stated.subject.name.isdecimal():
        stated = replace(stated, subject=None, question_number=int(stated.subject.name))
    is_whole = any(word.kind == "whole" for word in words)
    about = stated if stated.subject or stated.question_number or is_whole else previous
    when = stated if stated.since else previous
    asked = previous if keeps_intent else stated
    where = stated if stated.source else previous
    excluded = stated.excluded or (previous.excluded if about is previous else None)
    return Query(
        asked.intent,
        subject=None if about.subject == excluded else about.subject,
        polarity=stated.polarity or (previous if asked.intent == "why" else asked).polarity,
        since=when.since,
        until=when.until,
        source=where.source,
        question_number=about.question_number,
        unanswered=asked.unanswered,
        course=stated.course or previous.course,
        survey=where.survey,
        excluded=excluded,
        keywords=about.keywords,
        comparing=asked.comparing,
        baseline=when.baseline,
        notice=stated.notice,
    )


def _tidy(query: Query) -> Query:
    if query.intent == "help":
        return Query("help", course=query.course)
    if query.intent == "search" and query.subject is None:
        query = replace(query, intent="summary")
    is_praise_trend = (query.intent, query.polarity) == ("trend", "positive")
    polarity = query.polarity or "negative"
    return replace(
        query,
        polarity=polarity if query.intent == "why" or is_praise_trend else None,
        notice=query.notice if query.intent == "summary" else None,
    )
