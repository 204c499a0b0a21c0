"""Turns a teacher's question into a query.

Rules find its dates and its names of courses and surveys. Its kind and its subject are learned.
"""

import re
from collections.abc import Collection
from dataclasses import replace
from datetime import date
from itertools import pairwise

from bot.questions.calendar import Calendar
from bot.questions.following import following, is_follow_up, is_fragment, listed_number
from bot.questions.kinds import FRAGMENT, KINDS, POINTS
from bot.questions.narrowing import take_event, take_exception, take_question_number, take_survey
from bot.questions.periods import Mention, baseline_of, mentions, period_of
from bot.questions.reading import question_reader
from bot.questions.remarks import asking_part
from bot.questions.subject import subject_of
from bot.questions.whether import as_a_point, is_open, names_a_fear
from bot.questions.words import (
    OPAQUE,
    Word,
    cues,
    in_english,
    is_english,
    keys_of,
    phrases_of,
    replace_span,
    words_of,
)
from domain.errors import BackrowError
from domain.labels import SOURCES
from domain.query import Query
from lexicons.locales.messages import _
from lexicons.stems import has_any
from lexicons.subjects import implied_subject

MAX_LENGTH = 500
# Each page of causes costs as much as those before it.
MOST_PAGES = 4
# The answers whose causes are numbered. After any other, a number means one of the problems.
_NUMBERED = ("why", "summary", "search", "trend", "suggestions", "questions", "urgent")
_MOST_KEYWORDS, _LONGEST_KEYWORD = 6, 20
_QUOTATION_MARK = re.compile('["“„«»]')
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
            _(
                "That question has {length} characters, and the limit is {most}. Ask one thing "
                'at a time, such as "why negative on lectures?".',
                length=len(text),
                most=MAX_LENGTH,
            )
        )
    previous = previous if previous and previous.intent != "help" else None
    if asks_for_more(text):
        if previous and previous.intent != "ratings" and previous.more < MOST_PAGES:
            return replace(previous, more=previous.more + 1, cause_number=None, notice=None)
        return Query("help", notice="no_more")

    calendar = Calendar(today, starts)
    words, question_number = take_question_number(take_survey(words_of(text, courses), surveys))
    words, found = _mark_periods(words, calendar)
    words, excluded = take_exception([w for w in phrases_of(words) if w.kind != "courtesy"])
    words, is_undated = take_event(words)
    words = _without_outer_stops(words)
    kind = _kind(text, words, is_narrowed=bool(excluded or is_undated))
    if kind == "detail" and (number := listed_number(words)):
        listing = previous if previous and previous.intent in _NUMBERED else KINDS[kind]
        return replace(listing, cause_number=number, unanswered=False, notice=None)

    query = _narrowed(KINDS[kind], words, found, calendar)
    if query.intent == "help":
        return replace(KINDS[kind], course=query.course, survey=query.survey)
    marked = question_reader().mark_subject(words) if words else []
    if (closer := as_a_point(marked, kind)) != kind:
        asked = replace(KINDS[closer], counting=query.counting)
        kind, query = closer, _narrowed(asked, words, found, calendar)
    query = replace(
        query,
        subject=subject_of(marked) or (implied_subject(keys_of(words)) if kind in POINTS else None),
        point=_point(marked) if kind in POINTS else None,
        wording=_point(marked),
        is_open=is_open(words),
        names_a_fear=names_a_fear(words),
        point_as_said=text.strip(" \n¿?") if kind in POINTS and not is_english(text) else None,
        # In "do they use the forum?" it is the point, and no place to look.
        source=None if kind in POINTS and _names_a_source(_point(marked)) else query.source,
        question_number=question_number,
        excluded=excluded,
        notice="undated" if is_undated else query.notice,
    )
    if previous and is_follow_up(marked, kind):
        query = following(query, previous, marked, keeps_intent=is_fragment(marked, kind))
    has_nothing_to_find = query.intent == "search" and not query.subject
    return replace(query, intent="summary") if has_nothing_to_find else query


def asks_for_more(text: str) -> bool:
    words = " ".join(re.findall(r"\w+", in_english(text[:MAX_LENGTH]).lower()))
    # In quotation marks it is a word to search for.
    return bool(_MORE.fullmatch(words)) and not _QUOTATION_MARK.search(text)


def _mark_periods(words: list[Word], calendar: Calendar) -> tuple[list[Word], list[Mention]]:
    """Each becomes one word, written as its place among the mentions."""
    keys = keys_of(words)
    found = mentions(keys, calendar)
    for at, mention in reversed(list(enumerate(found))):
        lead = mention.lead if mention.lead in ("than", "vs", "versus") else None
        marks = [Word(lead, lead)] if lead else []
        said = keys[mention.start : mention.end]
        key = next((cue for cue in cues()["earlier run"] if said.endswith(cue)), OPAQUE)
        words = replace_span(
            words, mention.start, mention.end, [*marks, Word(str(at), key, "period")]
        )
    return words, found


def _without_outer_stops(words: list[Word]) -> list[Word]:
    inner = [at for at, word in enumerate(words) if word.key != ","]
    return words[inner[0] : inner[-1] + 1] if inner else []


def _kind(text: str, words: list[Word], *, is_narrowed: bool) -> str:
    """The reply on risk is too grave to be left to likeness, and so is a lost exception."""
    kinds = {word.kind for word in words}
    if "risk" in kinds:
        return "risk"
    if has_any(in_english(_QUOTATION_MARK.sub(" ", text)), cues()["you said"]):
        return "you said"
    if "except" in kinds or not (words or is_narrowed):
        return "help"
    kind = question_reader().kind_of(words) if words else FRAGMENT
    if kind == "suggestions" and ("not", "change") in pairwise(word.kind for word in words):
        kind = "praise"
    # To answer "do I explain well?" with the praise alone would be an all-clear.
    is_whether = kind == "praise" and words[0].kind == "yes or no" and "search" not in kinds
    return "point" if is_whether else kind


def _narrowed(query: Query, words: list[Word], found: list[Mention], calendar: Calendar) -> Query:
    """Adds the period, the source, the course and the surveys that the words name."""
    asking, kinds = asking_part(words), {word.kind for word in words}
    found = [found[int(word.written)] for word in asking if word.kind == "period"]
    is_changed = bool(kinds & {"trend", "compare", "change"})
    comparing = query.intent == "trend" or (query.intent == "ratings" and is_changed)
    period = None if query.intent == "changes" else period_of(found, calendar, comparing)
    baseline = baseline_of(found, period) if comparing else None
    sources = [source for source in SOURCES if source in kinds]
    named = dict.fromkeys(w.written for w in words if w.kind == "survey" and w.key == OPAQUE)
    survey, other_survey, *_ = *named, None, None
    if other_survey:
        query = KINDS["changes of survey"]
    return replace(
        query,
        since=period.since if period else None,
        until=period.until if period else None,
        source=sources[0] if len(sources) == 1 and query.intent != "changes" else None,
        course=next((word.written for word in words if word.kind == "code"), None),
        survey=survey,
        other_survey=other_survey,
        keywords=_keywords(asking),
        comparing=comparing,
        baseline=baseline and (baseline.since, baseline.until),
    )


def _point(words: list[Word]) -> str:
    """Gives the words of the question itself, without those that only narrow it."""
    said: list[Word] = []
    for word in asking_part(words):
        lead = next((w.kind for w in reversed(said) if w.kind != "determiner"), None)
        is_place = word.kind in SOURCES and (lead == "preposition" or word.key == OPAQUE)
        if is_place or word.kind in ("period", "code", "number"):
            while said and said[-1].kind in ("preposition", "determiner"):
                said.pop()
        else:
            said.append(word)
    written = " ".join(word.written for word in _without_outer_stops(said))
    return re.sub(r" ([,;:.?!])(?= )", r"\1", written)


def _names_a_source(point: str) -> bool:
    return any(word.kind in SOURCES for word in phrases_of(words_of(point, ())))


def _keywords(words: list[Word]) -> tuple[str, ...]:
    telling = (
        "recommend" if word.key.startswith("recommend") else word.key
        for word in words
        if word.kind in ("other", "positive", "negative") or word.key.startswith("recommend")
    )
    return tuple(key for key in telling if 3 < len(key) <= _LONGEST_KEYWORD)[:_MOST_KEYWORDS]
