"""The one function that turns a question into a finding."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property

from rapidfuzz import fuzz

from domain.query import Query
from lexicons.stems import has_any
from lexicons.subjects import known_subjects
from reports import trends
from reports.actions import with_actions
from reports.causes import section
from reports.findings import Finding, Holding, Quote, Section
from reports.quotes import PRONOUN, quote
from reports.selection import Selection, about
from store.reading import ALL_TIME, CourseReader, Period, Question

# Weeks that hold comments. The wider spans are tried in turn while they hold few on the subject.
WEEKS, WIDER = 4, (8, 520)
FEWEST_POINTS = 8
CAUSES_SHOWN, CAUSES_IN_A_SUMMARY, CAUSES_IN_AN_ASIDE = 5, 3, 2
QUOTES_SHOWN = 6
OPPOSITE = {"negative": "positive", "positive": "negative", "neutral": "negative"}


@dataclass
class Inquiry:
    """The course up to the end of a question's period: all of it, and what is on the subject."""

    reader: CourseReader
    query: Query
    period: Period
    everything: Selection
    history: Selection
    question: Question | None

    @classmethod
    def open(cls, reader: CourseReader, query: Query, period: Period) -> "Inquiry":
        so_far = Period(until=period.until)
        everything = history = Selection.read(reader, so_far)
        question = numbered_question(reader, query.question_number)
        if query.question_number:
            asked = question.id if question else -1
            history = history.where(lambda comment: comment.question_id == asked)
        if query.source:
            history = history.where(lambda comment: comment.source == query.source)
        if query.subject:
            history = about(query.subject, history, reader, so_far)
        return cls(reader, query, period, everything, history, question)

    @cached_property
    def selection(self) -> Selection:
        return self.history.during(self.period)

    def section(self, kind: str, limit: int | None, quotes: int | None) -> Section:
        changing = {}
        if kind == "negative":
            changing = trends.trends(self.everything, self.history.of_kind(kind), self.period.until)
        points = self.selection.of_kind(kind)
        found = section(
            kind, points, self.selection, self.reader, limit=limit, quotes=quotes, trends=changing
        )
        causes = with_actions(found.causes, self.reader.notes(), self.history, self.period.until)
        return replace(found, causes=causes)

    def unanswered(self, limit: int | None) -> tuple[list[Quote], int]:
        asking = {point.comment_id: point.id for point in self.selection.of_kind("question")}
        waiting = [asking[id] for id in self.reader.unanswered(self.period) if id in asking]
        # "Is that a typo?" means nothing without what comes before it.
        excerpts = self.reader.excerpts(waiting[: limit and 2 * limit], whole=True)
        return [quote(excerpts[id]) for id in waiting if id in excerpts][:limit], len(waiting)

    def finding(self) -> Finding:
        query = replace(self.query, since=self.period.since, until=self.period.until)
        return Finding(
            self.reader.course.name,
            query,
            sources=self.selection.sources(),
            question=self.question.text if self.question else None,
            tally=self.selection.tally,
            change=trends.change(self.history, self.period),
            other_languages=0 if query.subject else self.reader.in_other_languages(self.period),
        )


def answer(reader: CourseReader, query: Query, today: date, *, in_full: bool = False) -> Finding:
    """`in_full` lists every comment that is counted."""
    if query.intent == "help":
        return Finding(reader.course.name, query)
    question = numbered_question(reader, query.question_number)
    if query.intent == "ratings" or (question and _ratings(reader, query).ratings):
        return _ratings(reader, query)
    if (inquiry := _inquire(reader, query, today)) is None:
        return Finding(reader.course.name, query)
    finding = inquiry.finding()
    if not inquiry.selection.comments:
        return replace(finding, holding=_holding(inquiry, today))
    if query.unanswered:
        quotes, count = inquiry.unanswered(None if in_full else QUOTES_SHOWN)
        return replace(finding, quotes=quotes, quotes_in_all=count)

    kinds, asides = _kinds(query)
    limit, quotes_each = (CAUSES_SHOWN, 2) if len(kinds) == 1 else (CAUSES_IN_A_SUMMARY, 1)
    sections = [
        inquiry.section(kind, *((None, None) if in_full else (limit, quotes_each)))
        for kind in kinds
    ]
    finding = replace(
        finding,
        sections=sections,
        asides=[inquiry.section(kind, CAUSES_IN_AN_ASIDE, 1) for kind in asides],
    )
    if query.intent == "trend":
        shown = Period.ending(inquiry.period.until, max(8 * 7, inquiry.period.days))
        return replace(finding, weeks=inquiry.history.during(shown).weeks(shown)[-16:])
    if query.intent in ("search", "summary") and (in_full or sum(s.count for s in sections) < 5):
        quotes, count = _other_sentences(inquiry, kinds, None if in_full else QUOTES_SHOWN)
        return replace(finding, quotes=quotes, quotes_in_all=count)
    return finding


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
    for weeks in WIDER:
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


def numbered_question(reader: CourseReader, number: int | None) -> Question | None:
    """Of the latest survey that has so many."""
    asked = reader.questions().values() if number else ()
    return next((q for q in reversed(list(asked)) if q.number == number), None)


def _ratings(reader: CourseReader, query: Query) -> Finding:
    period = Period(query.since or date.min, query.until or date.max)
    ratings = reader.ratings(period)
    if question := numbered_question(reader, query.question_number):
        ratings = [rating for rating in ratings if rating.question == question]
    elif query.question_number:
        ratings = []
    elif subject := query.subject:
        terms = subject.name, *subject.terms
        ratings = [rating for rating in ratings if has_any(rating.question.text, terms)]
    others = [] if ratings else [rating.question.text for rating in reader.ratings(ALL_TIME)]
    holding = Holding(0, period, list(dict.fromkeys(others))) if others else None
    query = replace(query, intent="ratings")
    return Finding(reader.course.name, query, ratings=ratings, holding=holding)


def _other_sentences(
    inquiry: Inquiry, kinds: list[str], limit: int | None
) -> tuple[list[Quote], int]:
    """From comments that name the subject, or answer the question, and give no opinion."""
    selection, reader = inquiry.selection, inquiry.reader
    shown = {point.comment_id for kind in kinds for point in selection.of_kind(kind)}
    sentences = {id: at for at, id in selection.mentions.items()}
    if inquiry.question or not inquiry.query.subject:
        by_length = sorted(reader.sentences(inquiry.period), key=lambda row: len(row[2]))
        sentences = {id: at for at, id, *_ in by_length}
    others = [at for id, at in sentences.items() if id in selection.comments and id not in shown]
    excerpts = sorted(reader.sentence_excerpts(others).values(), key=lambda e: e.ref)
    excerpts.sort(key=lambda excerpt: excerpt.day or date.min, reverse=True)
    return list(map(quote, excerpts[:limit])), len(excerpts)


def _holding(inquiry: Inquiry, today: date) -> Holding:
    reader, query, everything = inquiry.reader, inquiry.query, inquiry.everything
    if reader.latest_day() != reader.latest_day(inquiry.period.until):
        everything = Selection.read(reader, ALL_TIME)
    named = {
        (p.target.lower().removeprefix("the "), p.comment_id) for p in everything.points if p.target
    }
    targets = Counter(target for target, _ in named if not PRONOUN.match(target))
    common = sorted(targets, key=lambda target: (-targets[target], target))[:300]
    topics = {point.topic for point in everything.points}
    known = [subject.name for subject in known_subjects() if subject.name in topics]
    nearest = []
    if wanted := query.subject and query.subject.name.lower():
        likeness = {name: fuzz.ratio(wanted, name) for name in common + known if name != wanted}
        nearest = [n for n in sorted(likeness, key=lambda n: -likeness[n])[:3] if likeness[n] >= 65]
    period = Period(reader.first_day() or today, reader.latest_day() or today)
    subjects = list(dict.fromkeys(nearest + [t for t in common if targets[t] > 1] + known))
    return Holding(len(everything.comments), period, subjects[:6])
