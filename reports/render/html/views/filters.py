"""The filters behind every link. Each narrows a selection, and says in words how."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import reduce
from typing import NamedTuple

from domain.errors import BackrowError
from domain.labels import POLARITIES
from domain.period import ALL_TIME, Period
from lexicons.locales.messages import N_, _
from lexicons.locales.names import called, capitalised
from lexicons.subjects import known_subjects, subject
from reports.findings.inquiry import Inquiry
from reports.findings.parts import Cause
from reports.findings.selection import Selection, about
from reports.findings.surveys.short_questions import short_question
from reports.render.html.views.cause_lists import asking, cause_list
from reports.render.html.views.course import ShownCourse
from reports.render.html.views.search import matching, search_terms
from reports.render.html.views.weeks import SOURCE_NAMES, stream_title
from reports.wording import phrases
from store.reading.records import Point, SurveyQuestion

KINDS = {
    "negative": N_("Raises a problem"),
    "positive": N_("Has praise"),
    "suggestion": N_("Asks for something"),
    "asks": N_("Asks a question"),
    "question": N_("Asks, or is confused"),
    "unanswered": N_("Waits for a reply"),
}
IN_SENTENCES = {
    "negative": N_("{words} in a negative sentence"),
    "neutral": N_("{words} in a neutral sentence"),
    "positive": N_("{words} in a positive sentence"),
}


@dataclass(frozen=True)
class Narrowed:
    """What one filter leaves."""

    label: str
    selection: Selection
    # Whether a comment is kept only for a point that it makes.
    needs_a_point: bool = False
    # Words to pick out in the comments.
    terms: list[str] = field(default_factory=list)
    cause: Cause | None = None


class Menu(NamedTuple):
    """A filter that is offered as a list: its title, and that of each of its values."""

    title: str
    options: dict[str, str]


def narrow(course: ShownCourse, among: Selection, name: str, value: str) -> Narrowed:
    """Applies one filter, as an address gives it."""
    try:
        return FILTERS[name](course, among, value)
    except (KeyError, ValueError):
        raise BackrowError(
            _(
                "This link leads to something that the course no longer has. Causes can be "
                "regrouped as comments arrive."
            )
        ) from None


def within(course: ShownCourse, inquiry: Inquiry) -> dict[str, str]:
    """Gives the filters that keep an inquiry's period: none, if that is the whole course."""
    period = inquiry.period
    return {"days": f"{period.since}..{period.until}"} if period.since > course.span.since else {}


def week(start: date) -> str:
    """Gives the value of the filter that keeps seven days."""
    return f"{start}..{start + timedelta(6)}"


def menus(course: ShownCourse, wanted: Mapping[str, str]) -> dict[str, Menu]:
    """Gives the filters that are offered as lists, where there is a choice to make."""
    comments, questions = course.everything.comments.values(), course.everything.questions
    sources, asked = {c.source for c in comments}, {c.question_id for c in comments}
    subjects = sorted(
        (known.name for known in known_subjects()), key=lambda name: called(name).lower()
    )
    offered = {
        "kind": Menu(_("Kind"), {kind: _(title) for kind, title in KINDS.items()}),
        "about": Menu(_("About"), {name: capitalised(called(name)) for name in subjects}),
        "source": Menu(
            _("Source"), {s: _(name) for s, name in SOURCE_NAMES.items() if s in sources}
        ),
        "question": Menu(
            _("Survey question"),
            {str(id): _asked(q) for id, q in questions.items() if id in asked and q.number},
        ),
    }
    return {
        name: menu
        for name, menu in offered.items()
        if len(menu.options) > 1 and wanted.get(name, "") in ("", *menu.options)
    }


def _asked(question: SurveyQuestion) -> str:
    return f"{question.number}. {short_question(question.text, 90)}"


def _days(course: ShownCourse, among: Selection, value: str) -> Narrowed:
    since, until = value.split("..")
    period = Period(date.fromisoformat(since), date.fromisoformat(until))
    return Narrowed(phrases.period(period, course.today), among.during(period))


def _source(course: ShownCourse, among: Selection, value: str) -> Narrowed:
    return Narrowed(_(SOURCE_NAMES[value]), among.where(lambda comment: comment.source == value))


def _survey(course: ShownCourse, among: Selection, value: str) -> Narrowed:
    title = among.questions[int(value)].survey
    asked = {id for id, question in among.questions.items() if question.survey == title}
    return Narrowed(title, among.where(lambda comment: comment.question_id in asked))


def _question(course: ShownCourse, among: Selection, value: str) -> Narrowed:
    question = among.questions[int(value)]
    kept = among.where(lambda comment: comment.question_id == question.id)
    return Narrowed(_("Question {question}", question=_asked(question)), kept)


def _stream(course: ShownCourse, among: Selection, value: str) -> Narrowed:
    stream = value if value in SOURCE_NAMES else f"survey {among.questions[int(value)].text}"
    kept = among.where(lambda comment: among.stream(comment) == stream)
    return Narrowed(short_question(stream_title(stream), 90), kept)


def _about(course: ShownCourse, among: Selection, value: str) -> Narrowed:
    return Narrowed(
        _("On {subject}", subject=called(value)),
        about(subject(value), among, course.reader, ALL_TIME),
    )


def _kind(course: ShownCourse, among: Selection, value: str) -> Narrowed:
    label = _(KINDS[value])
    if value == "asks":
        return Narrowed(label, _making(among, asking(among, course.reader)), needs_a_point=True)
    if value == "unanswered":
        among = _only(among, set(course.reader.unanswered(ALL_TIME)))
        value = "question"
    return Narrowed(label, _making(among, among.explaining(value)), needs_a_point=True)


def _rest(course: ShownCourse, among: Selection, value: str) -> Narrowed:
    inquiry = course.inquiry(whole=among is course.everything)
    listed = {cause.id for cause in cause_list(inquiry, value).causes}
    points = among.explaining(value)
    told = {point.comment_id for point in points if point.cause_id in listed}
    kept = _making(among, [point for point in points if point.comment_id not in told])
    return Narrowed(
        _("{kind}, under no listed cause", kind=_(KINDS[value])), kept, needs_a_point=True
    )


def _cause(course: ShownCourse, among: Selection, value: str) -> Narrowed:
    cause, cause_id = course.cause(int(value)), int(value)
    kept = _making(among, [point for point in among.points if point.cause_id == cause_id])
    return Narrowed(cause.label, kept, needs_a_point=True, cause=cause)


def _words(course: ShownCourse, among: Selection, value: str) -> Narrowed:
    polarity, _colon, listed = value.rpartition(":")
    if polarity not in ("", *POLARITIES):
        raise KeyError(polarity)
    words, vocabulary = listed.split(","), course.vocabulary
    label = reduce(
        lambda one, other: _("{word} with {other}", word=one, other=other),
        map(phrases.in_quotes, words),
    )
    return Narrowed(
        _(IN_SENTENCES[polarity], words=label) if polarity else label,
        _only(among, vocabulary.comments_with(words, polarity)),
        terms=[form for word in words for form in vocabulary.forms(word)],
    )


def _search(course: ShownCourse, among: Selection, value: str) -> Narrowed:
    terms = search_terms(value)
    found = matching(course.reader.texts(), terms)
    return Narrowed(_("Search: {words}", words=value), _only(among, found), terms=terms)


def _only(among: Selection, ids: Collection[int]) -> Selection:
    return among.where(lambda comment: comment.id in ids)


def _making(among: Selection, points: Iterable[Point]) -> Selection:
    points = list(points)
    comments = {point.comment_id: among.comments[point.comment_id] for point in points}
    return Selection(comments, points, among.questions)


# In the order that they are applied: a subject must see all the points of a sentence.
FILTERS: dict[str, Callable[[ShownCourse, Selection, str], Narrowed]] = {
    "days": _days,
    "source": _source,
    "survey": _survey,
    "question": _question,
    "stream": _stream,
    "about": _about,
    "rest": _rest,
    "kind": _kind,
    "cause": _cause,
    "words": _words,
    "search": _search,
}
