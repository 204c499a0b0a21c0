"""The one function that turns a question into a finding."""

from dataclasses import replace
from datetime import date, timedelta

from domain.period import ALL_TIME, Period
from domain.query import Query
from lexicons.stems import asked_words
from reports.findings.alternatives import alternatives
from reports.findings.change.verdicts import verdict
from reports.findings.concepts import concepts
from reports.findings.faults import faults, other_suspects
from reports.findings.inquiry import Inquiry, numbered_question, set_aside, survey_questions
from reports.findings.listing import (
    asides,
    leading,
    loose_points,
    main_kinds,
    one_cause,
    other_sentences,
    quote_limit,
    sections,
)
from reports.findings.participation import participation
from reports.findings.parts import Overview, Quotes, Ratings
from reports.findings.records import (
    Answer,
    CausesAnswer,
    Changes,
    FaultsAnswer,
    Help,
    NoCommentsYet,
    NoMatch,
    ParticipationAnswer,
    RatingsAnswer,
    SurveyOutline,
    TrendAnswer,
    UnansweredPosts,
    UrgentAnswer,
    YouSaid,
)
from reports.findings.reviews.actions import acted_on, responses
from reports.findings.reviews.comparison import comparison
from reports.findings.surveys import ratings
from store.reading.course import CourseReader
from store.reading.records import SurveyQuestion

# Weeks that hold comments. The wider spans are tried in turn while they hold few on the subject.
WEEKS, WIDER = 4, (8, 520)
FEWEST_POINTS = 8
FEWEST_WEEKS_CHARTED, MOST_WEEKS_CHARTED = 8, 16
# With fewer opinions than this, a summary also quotes the sentences that give none.
ENOUGH_OPINIONS = 5
# With fewer causes than this, an answer also quotes the points that are under none.
ENOUGH_CAUSES = 3
URGENT_SHOWN = 3
ASKING = {"ask", "asked", "asking", "question", "questions"}


def answer(reader: CourseReader, query: Query, today: date, *, in_full: bool = False) -> Answer:
    """Answers a question about a course. `in_full` lists every comment that is counted."""
    course, question = reader.course.name, numbered_question(reader, query)
    if query.notice == "outline" or (query.question_number and not question):
        return SurveyOutline(course, query, survey_questions(reader, query))
    if query.intent in ("help", "programme"):
        return Help(course, query)
    if query.intent == "changes":
        compared = comparison(reader, query)
        return Changes(course, query, compared, [] if compared else acted_on(reader), in_full)
    if query.intent == "you_said":
        return YouSaid(course, query, *responses(reader, query))
    if query.intent == "responses" and not query.is_on_something:
        return ParticipationAnswer(course, query, participation(reader, query))
    if _is_closed(reader, query, question):
        query = replace(query, intent="ratings")
    elif query.intent == "trend" and ratings.asks_of_the_change(reader, query):
        query = replace(query, intent="summary", point=query.wording, comparing=False)
    elif query.intent == "responses":
        query = replace(query, intent="summary")

    first_day = reader.first_day()
    if query.intent == "ratings" or first_day is None:
        rated = ratings.asked_for(reader, query, question)
        others = [] if rated.shown else ratings.rated_questions(reader)
        if query.intent == "ratings":
            return RatingsAnswer(course, query, rated, others)
        overview = Overview(other_languages=set_aside(reader, query, ALL_TIME))
        return NoCommentsYet(course, query, overview, rated, others)

    inquiry = _inquire(reader, query, first_day, today)
    if _is_asked_of_a_survey(inquiry):
        hard = replace(query, intent="why", polarity="negative", point=query.wording, is_open=True)
        inquiry = _inquire(reader, hard, first_day, today)
    return _on_comments(inquiry, in_full)


def _is_asked_of_a_survey(inquiry: Inquiry) -> bool:
    """Says whether "what confuses them?" meets answers that complain of it and seldom ask."""
    query, found = inquiry.query, inquiry.selection
    if query.intent != "questions" or query.unanswered or not asked_words(query.wording) - ASKING:
        return False
    is_survey = all(comment.source == "survey" for comment in found.comments.values())
    return is_survey and 2 * len(found.comments_making(["question"])) < found.tally.problems


def _is_closed(reader: CourseReader, query: Query, question: SurveyQuestion | None) -> bool:
    """Says whether a closed question is what is asked about, or gives the count that is wanted."""
    if question:
        return any(rating.question == question for rating in reader.ratings(ALL_TIME))
    return query.counting and bool(ratings.asked_for(reader, query, None).shown)


def _on_comments(inquiry: Inquiry, in_full: bool) -> Answer:
    if not inquiry.selection.comments:
        return _no_match(inquiry)
    query, reader, selection = inquiry.dated_query, inquiry.reader, inquiry.selection
    course, limit = reader.course.name, quote_limit(query, in_full)
    if query.unanswered:
        return UnansweredPosts(course, query, inquiry.overview(), inquiry.unanswered(limit))
    if query.intent == "faults":
        suspects = other_suspects(selection, inquiry.scope.during(inquiry.period), reader)
        overview = replace(inquiry.overview(), near_misses=suspects)
        return FaultsAnswer(course, query, overview, faults(selection, reader, limit))
    if query.intent == "urgent" and not query.cause_number:
        most = None if in_full else URGENT_SHOWN
        return UrgentAnswer(
            course,
            query,
            inquiry.overview(),
            faults=faults(selection, reader, most, only_open=True),
            unanswered=inquiry.unanswered(most),
            problems=leading(inquiry, in_full),
        )
    if query.cause_number:
        opened = one_cause(inquiry, query.cause_number, in_full)
        listed = [opened] if opened else []
        return CausesAnswer(course, query, inquiry.overview(), listed, [], Quotes(), Ratings())
    return _trend(inquiry, in_full) if query.intent == "trend" else _causes(inquiry, in_full)


def _no_match(inquiry: Inquiry) -> NoMatch:
    return NoMatch(
        course=inquiry.reader.course.name,
        query=inquiry.dated_query,
        overview=inquiry.overview(),
        alternatives=alternatives(inquiry),
        verdict=verdict(inquiry) if inquiry.query.intent == "trend" else None,
        ratings=ratings.beside_comments(inquiry),
    )


def _causes(inquiry: Inquiry, in_full: bool) -> CausesAnswer:
    listed, others = sections(inquiry, in_full), Quotes()
    if in_full or sum(len(section.causes) for section in listed) < ENOUGH_CAUSES:
        others = loose_points(inquiry, listed, in_full)
    has_few = sum(section.count for section in listed) < ENOUGH_OPINIONS
    query = inquiry.query
    # Where no problem is found, the teacher can read the comments and see that it is so.
    is_clear = query.is_on_something and query.polarity == "negative" and not listed[0].count
    is_open = query.point or query.intent in ("search", "summary")
    if is_clear or (is_open and has_few) or (in_full and query.intent in ("search", "summary")):
        plain = other_sentences(inquiry, in_full)
        others = Quotes(others.shown + plain.shown, others.total + plain.total)
    return CausesAnswer(
        course=inquiry.reader.course.name,
        query=inquiry.dated_query,
        overview=inquiry.overview(),
        sections=listed,
        asides=asides(inquiry, in_full),
        other_sentences=others,
        ratings=ratings.beside_comments(inquiry),
        stance=inquiry.stance() if query.point and query.intent in ("why", "summary") else None,
        concepts=concepts(inquiry) if query.intent == "questions" and not query.more else [],
    )


def _trend(inquiry: Inquiry, in_full: bool) -> TrendAnswer:
    (section,) = sections(inquiry, in_full)
    found = verdict(inquiry)
    # A cause can be rising while the total holds, and "no clear change" would then mislead.
    if found and found.claim == "steady" and any(cause.trend for cause in section.causes):
        found = None
    days = max(7 * FEWEST_WEEKS_CHARTED, inquiry.period.days)
    charted = Period.ending(inquiry.period.until, days)
    return TrendAnswer(
        course=inquiry.reader.course.name,
        query=inquiry.dated_query,
        overview=inquiry.overview(),
        verdict=found,
        weeks=inquiry.history.during(charted).weeks(charted)[-MOST_WEEKS_CHARTED:],
        section=section,
        asides=asides(inquiry, in_full),
        ratings=ratings.beside_comments(inquiry),
    )


def _inquire(reader: CourseReader, query: Query, first_day: date, today: date) -> Inquiry:
    """Opens the period that the question names, or else the latest that has enough to say."""
    if query.since or query.until:
        since = query.since if query.since and query.since > date.min else first_day
        until = query.until or max(today, since)
        return Inquiry.open(reader, query, Period(min(since, until), until))
    inquiry = Inquiry.open(reader, query, _latest_weeks(reader, WEEKS))
    if query.survey and query.intent != "trend" and inquiry.scope.comments:
        # A survey is asked about as a whole, however long ago it was.
        return replace(inquiry, period=inquiry.scope.span())
    # A trend over the whole course would have nothing before it to compare with.
    # And what was said long ago is not urgent.
    wider = {"trend": WIDER[:1], "urgent": ()}.get(query.intent, WIDER)
    for weeks in wider:
        if len(inquiry.selection.comments_making(main_kinds(query))) < FEWEST_POINTS:
            inquiry = replace(inquiry, period=_latest_weeks(reader, weeks))
    return inquiry


def _latest_weeks(reader: CourseReader, count: int) -> Period:
    """Spans the last `count` weeks that hold comments, from the Monday of the oldest."""
    since = until = reader.latest_day() or date.max
    day: date | None = until
    while day and count:
        since = day - timedelta(day.weekday())
        day = reader.latest_day(since - timedelta(1)) if since > date.min else None
        count -= 1
    return Period(since, until)


def latest_inquiry(reader: CourseReader, today: date) -> Inquiry:
    """Opens the period that a request for a summary is answered from."""
    if (first_day := reader.first_day()) is None:
        return Inquiry.open(reader, Query("summary"), Period(today, today))
    return _inquire(reader, Query("summary"), first_day, today)
