"""The rated questions that bear on a teacher's question. Each stands alone, never averaged."""

from dataclasses import replace
from datetime import date

from domain.query import Query
from lexicons.stems import WORD, has_any
from lexicons.stopwords import stopwords
from lexicons.subjects import subjects_by_name
from reports import forms, phrases
from reports.findings import Finding
from reports.selection import INVITATION, Selection
from store.reading import ALL_TIME, CourseReader, Period, Question, Rating

BESIDE_COMMENTS = 4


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
    asked = set(map(wording_and_scale, now))
    earlier = [r for r in in_scope(reader, query, before) if wording_and_scale(r) in asked]
    if earlier and not query.baseline:
        # A survey that is run once would set its late respondents against its early ones.
        cut = {rating.question for rating in now} - _running(reader)
        earlier = [rating for rating in earlier if rating.question not in cut]
    if not earlier or period.since == date.min:
        return finding
    return replace(finding, ratings=now, earlier_ratings=earlier, rated_periods=(period, before))


def wording_and_scale(rating: Rating) -> tuple[object, ...]:
    return rating.question.text, rating.low, rating.high


def _running(reader: CourseReader) -> set[Question]:
    """The questions that are answered week after week."""
    everything = Selection.read(reader, ALL_TIME)
    released = forms.releases(everything)
    running = released.keys() - forms.run_once(released, everything.questions).keys()
    return {
        question
        for question in everything.questions.values()
        if forms.Form.of(question) in running
        or forms.RUNNING_TITLE.search(question.survey)
        or forms.RUNNING_QUESTION.search(question.text)
    }


def _closest(ratings: list[Rating], words: list[str]) -> list[Rating]:
    shared = [sum(has_any(_gist(rating), [word]) for word in words) for rating in ratings]
    most = max([1, *shared])
    return [rating for rating, number in zip(ratings, shared, strict=True) if number == most]


def _gist(rating: Rating) -> str:
    """A scale's legend, such as "5 = very helpful", says nothing of the subject."""
    return INVITATION.sub("", phrases.gist(rating.question.text, 600))
