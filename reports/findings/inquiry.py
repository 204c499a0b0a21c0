"""The part of a course that a question or a digest is about."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from domain.period import Period
from domain.query import LAST_QUESTION, Query, Subject
from reports.findings.causes.actions import with_actions
from reports.findings.causes.ranking import heads, section
from reports.findings.change import trends
from reports.findings.meaning.bearing import Bearing, Search, as_plain_wish, is_only_on_its_subject
from reports.findings.meaning.nearest import nearest
from reports.findings.parts import Overview, Quote, Quotes, Section, Stance
from reports.findings.quotes import quote
from reports.findings.selection import Selection, about, only
from store.reading.course import CourseReader
from store.reading.records import Point, SurveyQuestion


@dataclass
class Inquiry:
    """The course up to the end of a question's period: all of it, and what is on the subject."""

    reader: CourseReader
    query: Query
    period: Period
    everything: Selection
    # Of the source, survey and survey question that are asked about, on any subject.
    scope: Selection
    history: Selection
    question: SurveyQuestion | None
    # The problems that nearly make the point that is asked about, the nearest first.
    near_misses: list[Point]

    @classmethod
    def open(cls, reader: CourseReader, query: Query, period: Period) -> "Inquiry":
        """Reads the course up to the period's end, and narrows it as the query asks."""
        so_far = Period(until=period.until)
        everything = scope = Selection.read(reader, so_far)
        question = numbered_question(reader, query)
        if (asked := _questions_meant(reader, query)) is not None:
            scope = scope.where(lambda comment: comment.question_id in asked)
        if query.source:
            scope = scope.where(lambda comment: comment.source == query.source)
        history, meant = scope, Bearing()
        point = None if is_only_on_its_subject(query) else query.point
        if query.subject and (query.subject.as_written or not point):
            history = about(query.subject, scope, reader, so_far)
        if point:
            meant = _search(point, query.subject, history, reader, so_far).on_point(history.points)
            history = only(meant, history)
        if query.excluded:
            # The question that is asked about must not claim all its answers for the exception.
            others = replace(scope, questions={}) if question else scope
            history = _without(history, about(query.excluded, others, reader, so_far))
        return cls(reader, query, period, everything, scope, history, question, meant.near_misses)

    @cached_property
    def selection(self) -> Selection:
        """What is on the subject, within the period."""
        return self.history.during(self.period)

    @property
    def earlier(self) -> Period:
        """The period to compare with."""
        return Period(*self.query.baseline) if self.query.baseline else self.period.before()

    @property
    def dated_query(self) -> Query:
        """The query, with the period filled in."""
        return replace(self.query, since=self.period.since, until=self.period.until)

    def section(self, kind: str, *, limit: int | None, quotes: int | None) -> Section:
        """Ranks the causes of one kind of point, with their trends and teachers' actions."""
        changing, unexplained = {}, 0
        if kind == "negative":
            changing = trends.trends(self.everything, self.history.problems, self.period.until)
            unexplained = len(self.selection.unexplained)
        points = self.selection.explaining(kind)
        found = section(
            kind, points, self.selection, self.reader, limit=limit, quotes=quotes, trends=changing
        )
        causes = with_actions(found.causes, self.reader.notes(), self.history, self.period.until)
        return replace(found, causes=causes, unexplained=unexplained)

    def stance(self) -> Stance:
        """Counts who is against and who in favour. One student may be both."""
        selection = self.selection
        against = selection.comments_making(["negative"]) | selection.unexplained
        sides = against, selection.comments_making(["positive"]), selection.comments
        counts = [heads([selection.comments[id] for id in side]) for side in sides]
        counts.append(heads(self.scope.during(self.period).comments.values()))
        return Stance(*counts)

    def nearest(self) -> list[Quote]:
        """Quotes what comes nearest to a question that found little, lest that was a miss."""
        within = self.scope.during(self.period)
        return nearest(self.query, self.selection, within, self.near_misses, self.reader)

    def unanswered(self, limit: int | None) -> Quotes:
        """Quotes the posts that ask a question and have no reply from staff."""
        asking = {point.comment_id: point.id for point in self.selection.of_kind("question")}
        waiting = [asking[id] for id in self.reader.unanswered(self.period) if id in asking]
        read = waiting if limit is None else waiting[: 2 * limit]
        # "Is that a typo?" means nothing without what comes before it.
        excerpts = self.reader.excerpts(read, whole=True)
        quotes = [quote(excerpts[id]) for id in waiting if id in excerpts]
        return Quotes(quotes[:limit], total=len(waiting))

    def overview(self) -> Overview:
        """Counts the period's comments, beside those of the period before."""
        named = [self.question] if self.question else []
        return Overview(
            sources=self.selection.sources() or [question.survey for question in named],
            question=self.question.text if self.question else None,
            tally=self.selection.tally,
            change=trends.change(self.history, self.period, self.earlier),
            near_misses=self.nearest(),
            other_languages=set_aside(self.reader, self.query, self.period),
        )


def survey_questions(reader: CourseReader, query: Query) -> list[SurveyQuestion]:
    """Lists the questions of the surveys that the query names, or of all if it names none."""
    return [q for q in reader.questions().values() if q.number and query.covers_survey(q.survey)]


def numbered_question(reader: CourseReader, query: Query) -> SurveyQuestion | None:
    """Finds the question that is asked about by number, in the latest survey that has so many."""
    if not query.question_number:
        return None
    for question in reversed(survey_questions(reader, query)):
        if query.question_number in (question.number, LAST_QUESTION):
            return question
    return None


def set_aside(reader: CourseReader, query: Query, period: Period) -> int:
    """Counts the comments that could bear on a question, but are in a language that is not read."""
    return reader.in_other_languages(period, query.source, _questions_meant(reader, query))


def _search(
    point: str, subject: Subject | None, among: Selection, reader: CourseReader, period: Period
) -> Search:
    point = as_plain_wish(point)
    if subject is None:
        return Search(point, reader, period)
    named = about(replace(subject, meanings=()), among, reader, period)
    return Search(point, reader, period, subject.name, {found.id for found in named.points})


def _questions_meant(reader: CourseReader, query: Query) -> set[int] | None:
    """Returns the ids of the survey questions that a query is narrowed to, if it is."""
    if not (query.question_number or query.survey):
        return None
    question = numbered_question(reader, query)
    return {
        q.id
        for q in reader.questions().values()
        if query.covers_survey(q.survey) and (q == question or not query.question_number)
    }


def _without(selection: Selection, excluded: Selection) -> Selection:
    """Leaves a subject out. A comment on it stays if it makes a point on another."""
    left_out = {point.id for point in excluded.points}
    # What remained of a cause that is mostly on the subject would come back under another label.
    sizes = Counter(point.cause_id for point in selection.points)
    named = Counter(point.cause_id for point in selection.points if point.id in left_out)
    causes = {id for id in named if id and 2 * named[id] > sizes[id]}
    points = [p for p in selection.points if p.id not in left_out and p.cause_id not in causes]
    touched = {point.comment_id for point in selection.points}.union(excluded.comments)
    gone = touched - {point.comment_id for point in points}
    mentions = {at: id for at, id in selection.mentions.items() if at not in excluded.mentions}
    return replace(selection, points=points, mentions=mentions).where(lambda c: c.id not in gone)
