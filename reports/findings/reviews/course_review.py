"""All that a course review tells: who responded, what they said, what changed and what was done."""

from dataclasses import dataclass

from domain.course import Course
from domain.period import ALL_TIME, Period
from reports.findings.causes.ranking import section
from reports.findings.parts import Section
from reports.findings.reviews.actions import actions_taken
from reports.findings.reviews.cohorts import Sample, surveys_of
from reports.findings.reviews.comparison import comparisons
from reports.findings.reviews.records import Comparison
from reports.findings.selection import Selection
from store.reading.course import CourseReader
from store.reading.records import Note, Rating, SurveyQuestion

CAUSES_IN_ALL, CAUSES_OF_A_PART = 5, 6


@dataclass(frozen=True)
class Writing:
    """Some comments, and their largest causes."""

    comments: int
    problems: Section
    praise: Section


@dataclass(frozen=True)
class AnsweredQuestion:
    """A closed question has a rating, and an open one has writing."""

    question: SurveyQuestion
    rating: Rating | None
    writing: Writing


@dataclass(frozen=True)
class SurveyReview:
    title: str
    respondents: int
    comments: int
    questions: list[AnsweredQuestion]


@dataclass(frozen=True)
class CourseReview:
    course: Course
    span: Period | None
    in_all: Writing
    surveys: list[SurveyReview]
    posters: int
    posts: Writing
    comparisons: list[Comparison]
    # Each after the name of its cause.
    actions: list[tuple[str, Note]]
    # What is missing: comments that were not read, and any that the reader may not see.
    other_languages: int
    is_limited: bool


def course_review(reader: CourseReader) -> CourseReview:
    """Reviews the whole of a run."""
    everything = Selection.read(reader, ALL_TIME)
    posts = everything.where(lambda comment: comment.question_id is None)
    return CourseReview(
        course=reader.course,
        span=everything.span() if everything.comments else None,
        in_all=_writing(reader, everything, CAUSES_IN_ALL),
        surveys=[_survey(Sample.of(reader, [it]), everything) for it in surveys_of(reader)],
        posters=Sample.of(reader, []).cohort.respondents,
        posts=_writing(reader, posts, CAUSES_OF_A_PART),
        comparisons=comparisons(reader),
        actions=actions_taken(reader),
        other_languages=reader.in_other_languages(ALL_TIME),
        is_limited=reader.withholds_some(),
    )


def _survey(sample: Sample, everything: Selection) -> SurveyReview:
    reader = sample.reader
    ratings = {rating.question.id: rating for rating in reader.ratings(ALL_TIME)}

    def answered(question: SurveyQuestion) -> AnsweredQuestion:
        answers = everything.where(lambda comment: comment.question_id == question.id)
        writing = _writing(reader, answers, CAUSES_OF_A_PART)
        return AnsweredQuestion(question, ratings.get(question.id), writing)

    asked = [answered(question) for question in [*sample.questions, *sample.surveys]]
    return SurveyReview(
        title=sample.surveys[0].survey,
        respondents=sample.cohort.respondents,
        comments=sum(each.writing.comments for each in asked),
        questions=[each for each in asked if each.rating or each.writing.comments],
    )


def _writing(reader: CourseReader, said: Selection, most: int) -> Writing:
    problems, praise = (
        section(kind, said.explaining(kind), said, reader, limit=most, quotes=1)
        for kind in ("negative", "positive")
    )
    return Writing(len(said.comments), problems, praise)
