"""The rated questions that bear on a teacher's question. Each stands alone, never averaged."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta

from domain.period import ALL_TIME, Period
from domain.query import Query
from lexicons.languages.words import WORD
from lexicons.stems import has_any
from lexicons.stopwords import stopwords
from lexicons.subjects import subjects_by_name
from reports.findings.inquiry import Inquiry
from reports.findings.parts import Ratings, is_same_question
from reports.findings.selection import INVITATION, Selection
from reports.findings.surveys import runs
from reports.findings.surveys.pairs import pairs, with_partners
from reports.findings.surveys.runs import Releases, SurveyKey
from reports.findings.surveys.short_questions import short_question
from reports.findings.surveys.wordings import ASKS_THE_SAME, REPEATS_IT, most_alike
from store.reading.course import CourseReader
from store.reading.records import Rating, SurveyQuestion

BESIDE_COMMENTS, BESIDE_CAUSES, WEEKS_OF_RATINGS = 4, 2, 12
# An option such as "Too fast".
EXCESS = re.compile(r"(?i)\btoo\b")
LOWEST, HIGHEST = {"lowest", "worst", "weakest"}, {"highest", "best", "strongest"}
COMPARES = re.compile(r"(?i)\b(improved?|increased?|become|compared|than|better|more|now)\b")


def asked_for(reader: CourseReader, query: Query, question: SurveyQuestion | None) -> Ratings:
    """Finds the ratings that are themselves the answer to a query."""
    every = _in_scope(reader, query, _named_period(query))
    if question:
        rated = [rating for rating in every if rating.question == question]
    elif query.point:
        rated = _on_point(every, query.point_as_said or query.point)
    elif query.intent == "ratings" and query.subject:
        rated = _on_point(every, query.wording, REPEATS_IT) or _on_subject(every, query)
    elif query.intent == "ratings" and (ends := _at_one_end(every, query.wording)):
        return Ratings(ends)
    elif query.intent == "ratings":
        rated = _closest(every, _telling(query), with_options) or every
    else:
        rated = _matching(every, query) or _on_subject(every, query)
    return _compared(with_partners(rated, every), reader, query)


def beside_comments(inquiry: Inquiry) -> Ratings:
    """Finds the ratings to show beside comments. Where none answers, they answer any question."""
    reader, query = inquiry.reader, inquiry.query
    has_comments = bool(inquiry.selection.comments)
    is_open = query.intent in ("why", "summary", "search", "trend") or not has_comments
    if not is_open or query.question_number or query.unanswered or query.more:
        return Ratings()
    every = _in_scope(reader, query, _named_period(query))
    if rated := _matching(every, query):
        of_the_period = _matching(_in_scope(reader, query, inquiry.period), query)
        matching = _compared(of_the_period or rated, reader, query)
        shown = {rating.question for rating in matching.shown}
        others = [rating for rating in every if rating.question not in shown]
        return matching if query.subject else replace(matching, unshown=others)
    if query.subject or query.point or (query.intent == "why" and has_comments):
        return Ratings()
    if query.survey and not has_comments:
        return _compared(every, reader, query)
    return Ratings(unshown=every)


def asks_of_the_change(reader: CourseReader, query: Query) -> bool:
    """Says whether a survey itself asked "did they improve?", or asked of before and of after."""
    if query.since or not query.subject:
        return False
    every = _in_scope(reader, query, ALL_TIME)
    if pairs(with_partners(_on_point(every, query.wording), every)):
        return True
    return any(COMPARES.search(_wording(r)) for r in _on_point(every, query.wording))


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
    """Keeps those that name the subject, or else a word of it, in a like sense."""
    if (subject := query.subject) is None:
        return ratings
    named = [r for r in ratings if has_any(_wording(r), (subject.name, *subject.terms))]
    if named or subject.name.lower() in subjects_by_name():
        return named
    words = [w for w in WORD.findall(subject.name.lower()) if w not in stopwords()]
    # "Lab 2" is not "lab 3".
    if any(word.isdecimal() for word in words):
        return []
    return _on_point(_closest(ratings, words, _wording), subject.name)


def _on_point(ratings: list[Rating], point: str, least: float = ASKS_THE_SAME) -> list[Rating]:
    """Keeps those that ask about one point, or offer it as an answer. The latest win a tie."""
    latest = ratings[::-1]
    wordings = [_wording(r) if r.kind == "scale" else with_options(r) for r in latest]
    chosen = [latest[at] for at in most_alike(point, wordings, least)[:BESIDE_CAUSES]]
    return [rating for rating in ratings if rating in chosen]


def _matching(ratings: list[Rating], query: Query) -> list[Rating]:
    """Picks the few to show beside comments, the latest if there are more."""
    if query.point:
        return with_partners(_on_point(ratings, query.point_as_said or query.point), ratings)
    on_subject = _on_subject(ratings, query)
    if query.subject and len({_wording(rating) for rating in on_subject}) > BESIDE_COMMENTS:
        return with_partners(_on_point(on_subject, query.wording), ratings)
    is_named = query.subject or (query.survey and len(on_subject) <= BESIDE_COMMENTS)
    chosen = _closest(on_subject, _telling(query), _wording) or (on_subject if is_named else [])
    most = BESIDE_CAUSES if query.intent == "why" else BESIDE_COMMENTS
    return with_partners(chosen[-most:], ratings)


def _at_one_end(ratings: list[Rating], wording: str) -> list[Rating]:
    """Lists the lowest rated or the highest, where a question asks for those."""
    words = set(WORD.findall(wording.lower()))
    sign = bool(words & LOWEST) - bool(words & HIGHEST)
    halves = {pair.before.question.id for pair in pairs(ratings)}
    scales = [r for r in ratings if r.mean is not None and r.question.id not in halves]
    scores = [score for rating in scales for score in rating.scores]
    if not (sign and scores):
        return []

    def goodness(rating: Rating) -> float:
        """A scale that states no ends is taken to run as far as any answer does."""
        low = min(scores) if rating.low is None else rating.low
        high = max(scores) if rating.high is None else rating.high
        share = ((rating.mean or 0) - low) / ((high - low) or 1)
        return 1 - share if rating.good_end == "low" else share

    return sorted(scales, key=lambda rating: sign * goodness(rating))[:BESIDE_COMMENTS]


def _telling(query: Query) -> list[str]:
    return [word for word in query.keywords if word not in stopwords()]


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
    """Finds the surveys that are run once. One with no text of late is judged by its ratings."""
    released, week_ago = runs.releases(everything), until.toordinal() - 7
    written = {form for form, days in released.items() if max(days) > week_ago}
    unwritten = {SurveyKey.of(rating.question) for rating in ratings} - written
    if not unwritten:
        return runs.run_once(released, everything.questions)
    for ago in range(WEEKS_OF_RATINGS):
        week = Period.ending(until - timedelta(weeks=ago), 7)
        for rating in reader.ratings(week):
            if (form := SurveyKey.of(rating.question)) in unwritten:
                days, day = released.setdefault(form, Counter()), week.until.toordinal()
                days[day] = max(days[day], rating.count)
    return runs.run_once(released, everything.questions)


def whole_runs(reader: CourseReader, period: Period, once: Releases) -> list[Rating]:
    """Returns a period's ratings. A survey that is run once has all of its answers so far."""
    so_far = {rating.question.id: rating for rating in reader.ratings(Period(until=period.until))}
    return [
        so_far[rating.question.id] if SurveyKey.of(rating.question) in once else rating
        for rating in reader.ratings(period)
    ]


def comparable(now: list[Rating], earlier: list[Rating], once: Releases) -> list[Rating]:
    """Keeps the earlier ratings of the same questions, but not of the same run of a survey."""
    same_runs = {SurveyKey.of(rating.question) for rating in now} & once.keys()
    return [
        rating
        for rating in earlier
        if SurveyKey.of(rating.question) not in same_runs
        and any(is_same_question(rating, current) for current in now)
    ]


def discontent(rating: Rating) -> float:
    """Returns the share of answers that are "too" something, or on a scale's bad side."""
    bad = [option for option in rating.options if EXCESS.search(option.label)]
    if rating.good_end and rating.low is not None and rating.high is not None:
        middle, sign = (rating.low + rating.high) / 2, 1 if rating.good_end == "high" else -1
        bad = [o for o in rating.options if o.score is not None and sign * (o.score - middle) < 0]
    return sum(option.count for option in bad) / rating.count


def with_options(rating: Rating) -> str:
    """Returns a question's wording together with its options'."""
    return " ".join([_wording(rating), *(option.label for option in rating.options)])


def _closest(
    ratings: list[Rating], words: list[str], wording: Callable[[Rating], str]
) -> list[Rating]:
    shared = [sum(has_any(wording(rating), [word]) for word in words) for rating in ratings]
    most = max([1, *shared])
    return [rating for rating, number in zip(ratings, shared, strict=True) if number == most]


def _wording(rating: Rating) -> str:
    """A scale's legend, such as "5 = very helpful", says nothing of the subject."""
    return INVITATION.sub("", short_question(rating.question.text, 600))
