"""The rated questions that bear on a teacher's question. Each stands alone, never averaged."""

from collections import Counter
from datetime import date, timedelta

from domain.period import ALL_TIME, Period
from domain.query import Query
from lexicons.stems import WORD, has_any
from lexicons.stopwords import stopwords
from lexicons.subjects import subjects_by_name
from reports.findings.inquiry import Inquiry
from reports.findings.parts import Ratings, is_same_question
from reports.findings.selection import INVITATION, Selection
from reports.findings.surveys import runs
from reports.findings.surveys.runs import Releases, SurveyKey
from reports.findings.surveys.short_questions import short_question
from store.reading.course import CourseReader
from store.reading.records import Rating, SurveyQuestion

BESIDE_COMMENTS, WEEKS_OF_RATINGS = 4, 12


def asked_for(reader: CourseReader, query: Query, question: SurveyQuestion | None) -> Ratings:
    """Finds the ratings that are themselves the answer to a query."""
    rated = _in_scope(reader, query, _named_period(query))
    if question:
        rated = [rating for rating in rated if rating.question == question]
    elif query.intent == "ratings":
        rated = _on_subject(rated, query)
    else:
        rated = _matching(rated, query) or _on_subject(rated, query)
    return _compared(rated, reader, query)


def beside_comments(inquiry: Inquiry) -> Ratings:
    """Finds the ratings to show beside comments. Where none answers, they answer any question."""
    reader, query = inquiry.reader, inquiry.query
    has_comments = bool(inquiry.selection.comments)
    is_open = query.intent in ("summary", "search", "trend") or not has_comments
    if not is_open or query.question_number or query.unanswered or query.more:
        return Ratings()
    every = _in_scope(reader, query, _named_period(query))
    if rated := _matching(every, query):
        of_the_period = _matching(_in_scope(reader, query, inquiry.period), query)
        return _compared(of_the_period or rated, reader, query)
    if query.subject:
        return Ratings()
    if query.survey and not has_comments:
        return _compared(every, reader, query)
    return Ratings(unshown=len(every))


def rated_questions(reader: CourseReader) -> list[str]:
    """Lists each wording that has ratings, once."""
    return list(dict.fromkeys(rating.question.text for rating in reader.ratings(ALL_TIME)))


def _named_period(query: Query) -> Period:
    return Period(query.since or date.min, query.until or date.max)


def _in_scope(reader: CourseReader, query: Query, period: Period) -> list[Rating]:
    if query.source not in (None, "survey"):
        return []
    return [
        rating
        for rating in reader.ratings(period)
        if query.covers_survey(rating.question.survey)
        and not (query.excluded and has_any(_wording(rating), query.excluded.terms))
    ]


def _on_subject(ratings: list[Rating], query: Query) -> list[Rating]:
    """Keeps those that name the subject, or else a word of its name: "R" for "R skills"."""
    if (subject := query.subject) is None:
        return ratings
    named = [r for r in ratings if has_any(_wording(r), (subject.name, *subject.terms))]
    if named or subject.name.lower() in subjects_by_name():
        return named
    words = [w for w in WORD.findall(subject.name.lower()) if w not in stopwords()]
    # "Lab 2" is not "lab 3".
    return [] if any(word.isdecimal() for word in words) else _closest(ratings, words)


def _matching(ratings: list[Rating], query: Query) -> list[Rating]:
    """Picks the few to show beside comments, the latest if there are more."""
    ratings = _on_subject(ratings, query)
    is_named = query.subject or (query.survey and len(ratings) <= BESIDE_COMMENTS)
    closest = _closest(ratings, [word for word in query.keywords if word not in stopwords()])
    return (closest or (ratings if is_named else []))[-BESIDE_COMMENTS:]


def _compared(ratings: list[Rating], reader: CourseReader, query: Query) -> Ratings:
    """Sets the ratings beside the same questions' earlier ones, where there are any."""
    if not (query.comparing and ratings):
        return Ratings(ratings)
    if query.since and query.until:
        period = Period(query.since, query.until)
        before = Period(*query.baseline) if query.baseline else period.before()
    else:
        latest = max(rating.question.latest for rating in ratings)
        period = Period.ending(date.fromisoformat(latest), 7)
        before = Period(until=period.before().until)
    wanted = {rating.question.id for rating in ratings}
    now = [rating for rating in reader.ratings(period) if rating.question.id in wanted]
    once: Releases = {}
    if not query.baseline:
        # Only the comments' days matter, and their points would take longer to read.
        comments = {comment.id: comment for comment in reader.comments(ALL_TIME)}
        once = run_once(reader, Selection(comments, [], reader.questions()), now, period.until)
    earlier = comparable(now, _in_scope(reader, query, before), once)
    if not earlier or period.since == date.min:
        return Ratings(ratings)
    return Ratings(now, earlier=earlier, period=period, period_before=before)


def run_once(
    reader: CourseReader, everything: Selection, ratings: list[Rating], until: date
) -> Releases:
    """Finds the surveys that are run once. One with no text is judged by its ratings."""
    released = runs.releases(everything)
    unwritten = {SurveyKey.of(rating.question) for rating in ratings} - released.keys()
    if not unwritten:
        return runs.run_once(released, everything.questions)
    for ago in range(WEEKS_OF_RATINGS):
        week = Period.ending(until - timedelta(weeks=ago), 7)
        for rating in reader.ratings(week):
            if (form := SurveyKey.of(rating.question)) in unwritten:
                days, day = released.setdefault(form, Counter()), week.until.toordinal()
                days[day] = max(days[day], rating.count)
    return runs.run_once(released, everything.questions)


def comparable(now: list[Rating], earlier: list[Rating], once: Releases) -> list[Rating]:
    """Keeps the earlier ratings of the same questions, but not of the same run of a survey."""
    same_runs = {SurveyKey.of(rating.question) for rating in now} & once.keys()
    return [
        rating
        for rating in earlier
        if SurveyKey.of(rating.question) not in same_runs
        and any(is_same_question(rating, current) for current in now)
    ]


def _closest(ratings: list[Rating], words: list[str]) -> list[Rating]:
    shared = [sum(has_any(_wording(rating), [word]) for word in words) for rating in ratings]
    most = max([1, *shared])
    return [rating for rating, number in zip(ratings, shared, strict=True) if number == most]


def _wording(rating: Rating) -> str:
    """A scale's legend, such as "5 = very helpful", says nothing of the subject."""
    return INVITATION.sub("", short_question(rating.question.text, 600))
