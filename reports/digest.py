"""A week's digest, and the day's spikes."""

from dataclasses import replace
from datetime import date

from domain.query import Query
from reports import trends
from reports.actions import with_actions
from reports.answer import Inquiry
from reports.causes import section
from reports.findings import Cause, Finding, Section
from store.database import Store
from store.ledger import failures
from store.reading import CourseReader, Period

CAUSES_SHOWN, UNANSWERED_SHOWN = 3, 3
WEEKS_CHARTED = 8
DAYS_AN_ACTION_IS_FOLLOWED = 35


def latest_digest(store: Store, course: str, today: date) -> Finding:
    return digest(store, course, CourseReader(store, course).latest_day(today) or today)


def digest(store: Store, course: str, until: date) -> Finding:
    """Of the seven days that end with `until`."""
    reader, week = CourseReader(store, course), Period.ending(until, 7)
    inquiry = Inquiry.open(reader, Query("summary"), week)
    problems = inquiry.section("negative", CAUSES_SHOWN, 1)
    leading = sorted(problems.causes, key=lambda cause: cause.trend is None)[:CAUSES_SHOWN]
    unanswered, waiting = inquiry.unanswered(UNANSWERED_SHOWN)
    charted = Period.ending(until, 7 * WEEKS_CHARTED)
    return replace(
        inquiry.finding(),
        sections=[replace(problems, causes=leading), _followed_up(inquiry, leading)],
        asides=[inquiry.section(kind, 2, 1) for kind in ("positive", "suggestion")],
        weeks=inquiry.history.during(charted).weeks(charted),
        ratings=reader.ratings(week),
        quotes=unanswered,
        quotes_in_all=waiting,
        stale={f.source: f.since.date() for f in failures(store) if f.course == reader.course.name},
    )


def _followed_up(inquiry: Inquiry, shown: list[Cause]) -> Section:
    """Causes that a teacher lately acted on, even if nobody raises them now."""
    reader, history, until = inquiry.reader, inquiry.history, inquiry.period.until
    notes = {
        cause_id: note
        for cause_id, note in reader.notes().items()
        if (until - note.day).days <= DAYS_AN_ACTION_IS_FOLLOWED
        and all(cause.id != cause_id for cause in shown)
    }
    points = [point for point in history.points if point.cause_id in notes] if notes else []
    acted = section("acted", points, history, reader, limit=None, quotes=1)
    causes = with_actions(acted.causes, notes, history, until)
    return Section("acted", acted.count, [c for c in causes if c.action][:CAUSES_SHOWN])


def spikes(store: Store, course: str, today: date) -> list[Cause]:
    reader = CourseReader(store, course)
    inquiry = Inquiry.open(reader, Query("why"), Period.ending(today, 2))
    spiking = trends.spikes(inquiry.history, today)
    posts = inquiry.selection.where(lambda comment: comment.live)
    points = [point for point in posts.of_kind("negative") if point.cause_id in spiking]
    return section("negative", points, posts, reader, limit=None).causes
