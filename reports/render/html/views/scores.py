"""Each survey question's rating, beside the score of what was written on the same thing."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache

from domain.period import ALL_TIME
from domain.query import Subject
from lexicons.locales.messages import _
from lexicons.locales.names import called
from lexicons.stems import has_any
from lexicons.subjects import known_subjects
from reports.findings.parts import Tally
from reports.findings.selection import Selection, about
from reports.findings.surveys.pairs import Pair, pairs
from store.reading.course import CourseReader
from store.reading.records import Rating, SurveyQuestion


@dataclass(frozen=True)
class QuestionScore:
    """A question's rating, beside its written answers or those that `basis` names."""

    question: SurveyQuestion
    rating: Rating | None
    written: Selection
    # Those that open the `written` comments.
    filters: dict[str, object]
    basis: str = ""
    # Where the rating is the later half of a before-and-after pair.
    pair: Pair | None = None


@dataclass(frozen=True)
class SurveyScores:
    """One survey's questions, and a tally of all its written answers."""

    title: str
    written: Tally
    rows: list[QuestionScore]


def surveys(reader: CourseReader, everything: Selection) -> list[SurveyScores]:
    """Scores each survey question by question, the latest survey first."""
    ratings = {rating.question.id: rating for rating in reader.ratings(ALL_TIME)}
    by_title = defaultdict(list)
    for question in everything.questions.values():
        by_title[question.survey].append(question)
    found = [_survey(asked, ratings, everything, reader) for asked in reversed(by_title.values())]
    return [survey for survey in found if survey.rows]


def _survey(
    questions: list[SurveyQuestion],
    ratings: dict[int, Rating],
    everything: Selection,
    reader: CourseReader,
) -> SurveyScores:
    asked = {question.id for question in questions}
    answers = everything.where(lambda comment: comment.question_id in asked)

    @cache
    def written_on(subject: Subject) -> Selection:
        return about(subject, answers, reader, ALL_TIME)

    def answers_to(question: SurveyQuestion) -> Selection:
        return answers.where(lambda comment: comment.question_id == question.id)

    follow_ups = {
        then.follows: then
        for then in questions
        if then.follows in ratings and then.id not in ratings
    }
    paired = pairs([ratings[question.id] for question in questions if question.id in ratings])
    by_after = {pair.after.question.id: pair for pair in paired}
    # A pair has one row, unless its first half has a follow-up of its own.
    merged = {pair.before.question.id for pair in paired} - follow_ups.keys()
    merged |= {then.id for then in follow_ups.values()}

    def row(question: SurveyQuestion) -> QuestionScore:
        rating = ratings.get(question.id)
        if then := follow_ups.get(question.id):
            basis = _("in question {number}", number=then.number)
            return QuestionScore(question, rating, answers_to(then), {"question": then.id}, basis)
        if rating and answers.comments and (subject := _subject_of(question)):
            filters = {"survey": questions[0].id, "about": subject.name}
            basis = _("on {subject}", subject=called(subject.name))
            return QuestionScore(question, rating, written_on(subject), filters, basis)
        return QuestionScore(question, rating, answers_to(question), {"question": question.id})

    rows = [
        replace(row(question), pair=by_after.get(question.id))
        for question in questions
        if question.number and question.id not in merged
    ]
    rows = [row for row in rows if row.rating or row.written.comments]
    return SurveyScores(questions[0].survey, answers.tally, rows)


def _subject_of(question: SurveyQuestion) -> Subject | None:
    """Finds the narrowest subject named: "the labs of this course" is about labs."""
    named = [subject for subject in known_subjects() if has_any(question.text, subject.terms)]

    def breadth(subject: Subject) -> tuple[bool, bool, int]:
        by_name = has_any(question.text, [subject.name])
        return "course" in subject.topics, not by_name, len(subject.topics)

    return min(named, key=breadth, default=None)
