"""The one function that turns a question into a finding."""

from dataclasses import replace
from datetime import date, timedelta

from domain.period import ALL_TIME, Period
from domain.query import Query
from reports.findings import ratings
from reports.findings.alternatives import holding, span
from reports.findings.causes import section
from reports.findings.inquiry import Inquiry, numbered_question, survey_questions
from reports.findings.quotes import quote
from reports.findings.records import Finding, Holding, Quote, Section
from reports.findings.verdicts import verdict
from store.reading.course import CourseReader
from store.reading.records import SurveyQuestion

# Weeks that hold comments. The wider spans are tried in turn while they hold few on the subject.
WEEKS, WIDER = 4, (8, 520)
FEWEST_POINTS = 8
CAUSES_SHOWN, CAUSES_IN_A_SUMMARY, CAUSES_IN_AN_ASIDE = 5, 3, 2
QUOTES_SHOWN, MORE = 6, 10
OPPOSITE = {"negative": "positive", "positive": "negative", "neutral": "negative"}


def answer(reader: CourseReader, query: Query, today: date, *, in_full: bool = False) -> Finding:
    """`in_full` lists every comment that is counted."""
    blank, question = Finding(reader.course.name, query), numbered_question(reader, query)
    if query.notice == "outline" or (query.question_number and not question):
        return replace(blank, outline=survey_questions(reader, query))
    if query.intent == "help":
        return blank
    is_rated = question and any(rating.question == question for rating in reader.ratings(ALL_TIME))
    if query.intent == "ratings" or is_rated:
        return _ratings(reader, replace(query, intent="ratings"), question)
    if (inquiry := _inquire(reader, query, today)) is None:
        return _ratings(reader, query, question)
    finding = inquiry.finding()
    if inquiry.selection.comments:
        finding = _with_comments(finding, inquiry, in_full)
    else:
        finding = replace(finding, holding=_holding(inquiry))
    if query.intent == "trend":
        finding = _with_verdict(finding, inquiry)
    return _with_ratings(finding, inquiry)


def _with_comments(finding: Finding, inquiry: Inquiry, in_full: bool) -> Finding:
    query = inquiry.query
    most_quotes = None if in_full else QUOTES_SHOWN + MORE * query.more
    if query.unanswered:
        quotes, count = inquiry.unanswered(most_quotes)
        return replace(finding, quotes=quotes, quotes_in_all=count)

    kinds, asides = _kinds(query)
    limit, quotes_each = (CAUSES_SHOWN, 2) if len(kinds) == 1 else (CAUSES_IN_A_SUMMARY, 1)
    sections = [
        inquiry.section(kind, None, None) if in_full else _page(inquiry, kind, limit, quotes_each)
        for kind in kinds
    ]
    finding = replace(finding, sections=sections)
    if in_full or not query.more:
        finding = replace(
            finding, asides=[inquiry.section(kind, CAUSES_IN_AN_ASIDE, 1) for kind in asides]
        )
    if query.intent == "trend":
        shown = Period.ending(inquiry.period.until, max(8 * 7, inquiry.period.days))
        return replace(finding, weeks=inquiry.history.during(shown).weeks(shown)[-16:])
    if query.intent in ("search", "summary") and (in_full or sum(s.count for s in sections) < 5):
        quotes, count = _other_sentences(inquiry, kinds, most_quotes)
        return replace(finding, quotes=quotes, quotes_in_all=count)
    return finding


def _with_verdict(finding: Finding, inquiry: Inquiry) -> Finding:
    """A cause can be rising while the total holds, and "no clear change" would then mislead."""
    found = verdict(inquiry)
    is_moving = any(cause.trend for section in finding.sections for cause in section.causes)
    if found and found.claim == "steady" and is_moving:
        return finding
    return replace(finding, verdict=found)


def _page(inquiry: Inquiry, kind: str, limit: int, quotes: int) -> Section:
    """Each "more" ranks what the answers before it left out, so that nothing comes twice."""
    found, selection = inquiry.section(kind, limit, quotes), inquiry.selection
    points = selection.of_kind(kind)
    for _ in range(inquiry.query.more):
        # Points that have yet to join a cause have no id, and go together.
        listed = {cause.id for cause in found.causes}
        points = [point for point in points if point.cause_id not in listed]
        later = section(kind, points, selection, inquiry.reader, limit=2 * limit, quotes=1)
        found = replace(later, count=found.count, passed=found.passed + len(found.causes))
    return found


def _kinds(query: Query) -> tuple[list[str], list[str]]:
    """The kinds of point that answer a question, and those worth a line beside it."""
    if query.intent == "suggestions":
        return ["suggestion"], ["negative"]
    if query.intent == "questions":
        return ["question"], []
    if query.polarity or query.intent in ("why", "trend"):
        polarity = query.polarity or "negative"
        return [polarity], ["suggestion", OPPOSITE[polarity]]
    return ["negative", "positive"], ["suggestion"]


def _inquire(reader: CourseReader, query: Query, today: date) -> Inquiry | None:
    first = reader.first_day()
    if first is None:
        return None
    if query.since or query.until:
        since = query.since if query.since and query.since > date.min else first
        until = query.until or max(today, since)
        return Inquiry.open(reader, query, Period(min(since, until), until))
    inquiry = Inquiry.open(reader, query, latest_weeks(reader, WEEKS))
    if query.survey and query.intent != "trend" and inquiry.scope.comments:
        # A survey is asked about as a whole, however long ago it was.
        return replace(inquiry, period=span(inquiry.scope))
    # A trend over the whole course would have nothing before it to compare with.
    for weeks in WIDER[:1] if query.intent == "trend" else WIDER:
        points = (p for kind in _kinds(query)[0] for p in inquiry.selection.of_kind(kind))
        if len({point.comment_id for point in points}) < FEWEST_POINTS:
            inquiry = replace(inquiry, period=latest_weeks(reader, weeks))
    return inquiry


def latest_weeks(reader: CourseReader, count: int) -> Period:
    """From the Monday of the oldest of the last `count` weeks that hold comments."""
    since = until = reader.latest_day() or date.max
    day: date | None = until
    while day and count:
        since, count = day - timedelta(day.weekday()), count - 1
        day = reader.latest_day(since - timedelta(1)) if since > date.min else None
    return Period(since, until)


def _named_period(query: Query) -> Period:
    return Period(query.since or date.min, query.until or date.max)


def _ratings(reader: CourseReader, query: Query, question: SurveyQuestion | None) -> Finding:
    rated = ratings.in_scope(reader, query, _named_period(query))
    if question:
        rated = [rating for rating in rated if rating.question == question]
    elif query.intent == "ratings":
        rated = ratings.on_subject(rated, query)
    else:
        rated = ratings.matching(rated, query) or ratings.on_subject(rated, query)
    others = [] if rated else [rating.question.text for rating in reader.ratings(ALL_TIME)]
    held = Holding(0, _named_period(query), list(dict.fromkeys(others))) if others else None
    finding = Finding(reader.course.name, query, ratings=rated, holding=held)
    return ratings.compared(finding, reader, query)


def _with_ratings(finding: Finding, inquiry: Inquiry) -> Finding:
    """Where no comment answers, the ratings of the subject or survey answer any question."""
    reader, query = inquiry.reader, inquiry.query
    has_comments = bool(finding.tally.total)
    is_open = query.intent in ("summary", "search", "trend") or not has_comments
    if not is_open or query.question_number or query.unanswered or query.more:
        return finding
    every = ratings.in_scope(reader, query, _named_period(query))
    if rated := ratings.matching(every, query):
        rated = ratings.matching(ratings.in_scope(reader, query, inquiry.period), query) or rated
    if not (rated or query.subject):
        if query.survey and not has_comments:
            rated = every
        else:
            finding = replace(finding, rated_questions=len(every))
    return ratings.compared(replace(finding, ratings=rated), reader, query)


def _other_sentences(
    inquiry: Inquiry, kinds: list[str], limit: int | None
) -> tuple[list[Quote], int]:
    """From comments that name the subject, or answer the question, and give no opinion."""
    selection, reader = inquiry.selection, inquiry.reader
    shown = {point.comment_id for kind in kinds for point in selection.of_kind(kind)}
    sentences = {id: at for at, id in selection.mentions.items()}
    if inquiry.question or not inquiry.query.subject:
        by_length = sorted(reader.sentences(inquiry.period), key=lambda row: len(row.text))
        sentences = {row.comment_id: row.id for row in by_length}
    others = [at for id, at in sentences.items() if id in selection.comments and id not in shown]
    excerpts = sorted(reader.sentence_excerpts(others).values(), key=lambda e: e.ref)
    excerpts.sort(key=lambda excerpt: excerpt.day or date.min, reverse=True)
    return list(map(quote, excerpts[:limit])), len(excerpts)


def _holding(inquiry: Inquiry) -> Holding:
    reader, query = inquiry.reader, inquiry.query
    if reader.latest_day() != reader.latest_day(inquiry.period.until):
        inquiry = Inquiry.open(reader, query, ALL_TIME)
    return holding(inquiry.everything, inquiry.history, query)
