"""A week's digest, and the day's spikes."""

from dataclasses import replace
from datetime import date

from domain.period import Period
from domain.query import Query, Subject
from reports.findings.causes.actions import with_actions
from reports.findings.causes.ranking import section
from reports.findings.change.spikes import spiking_causes
from reports.findings.faults import faults
from reports.findings.inquiry import Inquiry
from reports.findings.parts import Cause, Followed, Ratings, Section
from reports.findings.quotes import quote
from reports.findings.records import Digest
from reports.findings.selection import about
from reports.findings.surveys.ratings import comparable, run_once, whole_runs
from reports.findings.surveys.runs import Releases
from store.database import Store
from store.reading.course import CourseReader

CAUSES_SHOWN, UNANSWERED_SHOWN = 3, 3
WEEKS_CHARTED = 8
QUOTES_READ = 60
DAYS_AN_ACTION_IS_FOLLOWED = 35


def latest_digest(store: Store, course: str, today: date) -> Digest:
    """Makes the digest of the latest week that has comments or ratings."""
    reader = CourseReader(store, course)
    # A survey may hold ratings alone.
    released = (date.fromisoformat(question.latest) for question in reader.questions().values())
    days = [day for day in (reader.latest_day(today), *released) if day and day <= today]
    return digest(store, course, max(days, default=today))


def digest(store: Store, course: str, until: date) -> Digest:
    """Makes the digest of the seven days up to `until`, or of a whole survey that fills them."""
    reader, week = CourseReader(store, course), Period.ending(until, 7)
    inquiry, ratings = Inquiry.open(reader, Query("summary"), week), reader.ratings(week)
    once = run_once(reader, inquiry.everything, ratings, until)
    if (period := _covered(inquiry, once)) != week:
        inquiry = replace(inquiry, period=period)
    ratings = whole_runs(reader, period, once)
    problems = inquiry.section("negative", limit=CAUSES_SHOWN, quotes=1)
    leading = sorted(problems.causes, key=lambda cause: cause.trend is None)[:CAUSES_SHOWN]
    charted, overview = Period.ending(until, 7 * WEEKS_CHARTED), inquiry.overview()
    if not overview.sources:
        surveys = sorted({rating.question.survey for rating in ratings})
        overview = replace(overview, sources=surveys[:2])
    return Digest(
        course=reader.course.name,
        query=inquiry.dated_query,
        overview=overview,
        problems=replace(problems, causes=leading),
        acted_on=_followed_up(inquiry, leading),
        praise=inquiry.section("positive", limit=2, quotes=1),
        weeks=inquiry.history.during(charted).weeks(charted) if period == week else [],
        ratings=Ratings(
            ratings, earlier=comparable(ratings, reader.ratings(period.before()), once)
        ),
        unanswered=inquiry.unanswered(UNANSWERED_SHOWN),
        stale=reader.stale_sources(),
        open_faults=faults(inquiry.selection, reader, limit=1, only_open=True),
        followed=[_followed(inquiry, subject) for subject in reader.own_subjects()],
    )


def _followed(inquiry: Inquiry, subject: Subject) -> Followed:
    """Counts the period's comments on a subject, and quotes one: a problem, if any raises one."""
    reader = inquiry.reader
    found = about(subject, inquiry.selection, reader, inquiry.period)
    excerpts = reader.excerpts(point.id for point in found.problems[:QUOTES_READ])
    excerpts = excerpts or reader.sentence_excerpts(list(found.mentions)[:QUOTES_READ])
    best = sorted(excerpts.values(), key=lambda excerpt: (-excerpt.confidence, excerpt.ref))
    return Followed(subject.name, found.tally, [quote(excerpt) for excerpt in best[:1]])


def _covered(inquiry: Inquiry, once: Releases) -> Period:
    """Widens a week that is mostly a survey's end, and would tell only of its late respondents."""
    week, first = inquiry.period, inquiry.period.since.toordinal()
    current = [days for days in once.values() if max(days) >= first]
    answers = sum(number for days in current for day, number in days.items() if day >= first)
    openings = [min(days) for days in current]
    # With a survey every week, one's last answers come beside the next one's first.
    if 2 * answers <= len(inquiry.selection.comments) or max(openings) >= first:
        return week
    weeks_open = (week.until.toordinal() - min(openings)) // 7 + 1
    return Period.ending(week.until, 7 * weeks_open)


def _followed_up(inquiry: Inquiry, shown: list[Cause]) -> Section:
    """Lists the causes that a teacher lately acted on, even if nobody raises them now."""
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
    """Lists the complaints that many students raised today or yesterday."""
    reader = CourseReader(store, course)
    inquiry = Inquiry.open(reader, Query("why"), Period.ending(today, 2))
    spiking = spiking_causes(inquiry.history, today)
    posts = inquiry.selection.where(lambda comment: comment.live)
    points = [point for point in posts.problems if point.cause_id in spiking]
    return section("negative", points, posts, reader, limit=None).causes
