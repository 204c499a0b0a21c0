"""The rated questions that bear on a teacher's question. Each stands alone, never averaged."""

from collections import Counter
from dataclasses import replace
from datetime import date, timedelta

from domain.period import ALL_TIME, Period
from domain.query import Query
from lexicons.stems import WORD, has_any
from lexicons.stopwords import stopwords
from lexicons.subjects import subjects_by_name
from reports.findings import survey_runs
from reports.findings.records import Finding
from reports.findings.selection import INVITATION, Selection
from reports.findings.short_questions import gist
from reports.findings.survey_runs import Form, Releases
from store.reading.course import CourseReader
from store.reading.records import Rating

BESIDE_COMMENTS, WEEKS_OF_RATINGS = 4, 12


def in_scope(reader: CourseReader, query: Query, period: Period) -> list[Rating]:
    if query.source not in (None, "survey"):
        return []
    return [
        rating
        for rating in reader.ratings(period)
        if query.covers_survey(rating.question.survey)
        and not (query.excluded and has_any(_gist(rating), query.excluded.terms))
    ]


def on_subject(ratings: list[Rating], query: Query) -> list[Rating]:
    """Failing the subject itself, a word of its name will do: "R" for "R skills"."""
    if (subject := query.subject) is None:
        return ratings
    named = [r for r in ratings if has_any(_gist(r), (subject.name, *subject.terms))]
    if named or subject.name.lower() in subjects_by_name():
        return named
    words = [w for w in WORD.findall(subject.name.lower()) if w not in stopwords()]
    # "Lab 2" is not "lab 3".
    return [] if any(map(str.isdecimal, words)) else _closest(ratings, words)


def matching(ratings: list[Rating], query: Query) -> list[Rating]:
    """The few to show beside comments, the latest if there are more."""
    ratings = on_subject(ratings, query)
    is_named = query.subject or (query.survey and len(ratings) <= BESIDE_COMMENTS)
    closest = _closest(ratings, [word for word in query.keywords if word not in stopwords()])
    return (closest or (ratings if is_named else []))[-BESIDE_COMMENTS:]


def compared(finding: Finding, reader: CourseReader, query: Query) -> Finding:
    """Sets the ratings beside the same questions' earlier ones, where there are any."""
    if not (query.comparing and finding.ratings):
        return finding
    if query.since and query.until:
        period = Period(query.since, query.until)
        before = Period(*query.baseline) if query.baseline else period.before()
    else:
        latest = max(rating.question.latest for rating in finding.ratings)
        period = Period.ending(date.fromisoformat(latest), 7)
        before = Period(until=period.before().until)
    wanted = {rating.question.id for rating in finding.ratings}
    now = [rating for rating in reader.ratings(period) if rating.question.id in wanted]
    once: Releases = {}
    if not query.baseline:
        # Only the comments' days matter, and their points would take longer to read.
        comments = {comment.id: comment for comment in reader.comments(ALL_TIME)}
        once = run_once(reader, Selection(comments, [], reader.questions()), now, period.until)
    earlier = comparable(now, in_scope(reader, query, before), once)
    if not earlier or period.since == date.min:
        return finding
    return replace(finding, ratings=now, earlier_ratings=earlier, rated_periods=(period, before))


def wording_and_scale(rating: Rating) -> tuple[object, ...]:
    return rating.question.text, rating.low, rating.high


def run_once(
    reader: CourseReader, everything: Selection, ratings: list[Rating], until: date
) -> Releases:
    """The surveys that are run once. One with no text is judged by its ratings."""
    released = survey_runs.releases(everything)
    unwritten = {Form.of(rating.question) for rating in ratings} - released.keys()
    for ago in range(WEEKS_OF_RATINGS if unwritten else 0):
        week = Period.ending(until - timedelta(weeks=ago), 7)
        for rating in reader.ratings(week):
            if (form := Form.of(rating.question)) in unwritten:
                days, day = released.setdefault(form, Counter()), week.until.toordinal()
                days[day] = max(days[day], rating.count)
    return survey_runs.run_once(released, everything.questions)


def comparable(now: list[Rating], earlier: list[Rating], once: Releases) -> list[Rating]:
    """The earlier ratings of the same question and scale, but not of the same run of a survey."""
    asked = set(map(wording_and_scale, now))
    runs = {Form.of(rating.question) for rating in now} & once.keys()
    return [r for r in earlier if wording_and_scale(r) in asked and Form.of(r.question) not in runs]


def _closest(ratings: list[Rating], words: list[str]) -> list[Rating]:
    shared = [sum(has_any(_gist(rating), [word]) for word in words) for rating in ratings]
    most = max([1, *shared])
    return [rating for rating, number in zip(ratings, shared, strict=True) if number == most]


def _gist(rating: Rating) -> str:
    """A scale's legend, such as "5 = very helpful", says nothing of the subject."""
    return INVITATION.sub("", gist(rating.question.text, 600))
