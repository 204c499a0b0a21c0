"""Chooses the two groups of students that can be compared like for like."""

import re
from dataclasses import dataclass
from datetime import timedelta

from domain.course import FEWEST_FOR_A_RUN
from domain.period import Period
from domain.query import Query
from reports.findings.reviews.records import Cohort
from reports.findings.surveys.runs import SurveyKey
from store.reading.course import CourseReader
from store.reading.figures import Pool
from store.reading.records import SurveyQuestion

# A run whose posts span so many fewer days than the last one's is not yet as far on.
DAYS_BEHIND = 14


@dataclass(frozen=True)
class Sample:
    """Some of a run's surveys, each as its question 0, or with none its posts."""

    reader: CourseReader
    pool: Pool
    surveys: list[SurveyQuestion]

    @classmethod
    def of(cls, reader: CourseReader, surveys: list[SurveyQuestion]) -> "Sample":
        return cls(reader, Pool(tuple(-survey.id for survey in surveys)), surveys)

    @property
    def cohort(self) -> Cohort:
        turnout = self.reader.figures.turnout(self.pool)
        titles = list(dict.fromkeys(survey.survey for survey in self.surveys))
        posted = None if titles else turnout.posted
        return Cohort(self.reader.course.name, titles, turnout.respondents, posted)

    @property
    def has_writing(self) -> bool:
        turnout = self.reader.figures.turnout(self.pool)
        return min(turnout.respondents, turnout.comments) >= FEWEST_FOR_A_RUN

    @property
    def questions(self) -> list[SurveyQuestion]:
        keys = {SurveyKey.of(survey) for survey in self.surveys}
        asked = self.reader.questions().values()
        return [q for q in asked if q.number and SurveyKey.of(q) in keys]


def surveys_of(reader: CourseReader, query: Query | None = None) -> list[SurveyQuestion]:
    """Lists a run's surveys, or those that a query names. The latest comes last."""
    surveys = [q for q in reader.questions().values() if q.id < 0]
    named = [survey for survey in surveys if not query or query.covers_survey(survey.survey)]
    return sorted(named, key=lambda survey: (survey.latest, -survey.id))


def written_surveys(reader: CourseReader, query: Query | None = None) -> list[SurveyQuestion]:
    """Lists those of them that have written answers."""
    return [s for s in surveys_of(reader, query) if Sample.of(reader, [s]).has_writing]


def yearless(survey: SurveyQuestion) -> tuple[str, ...]:
    """Gives the words of a survey's title that would be the same in another year."""
    return tuple(re.findall(r"[^\W\d_]+", survey.survey.lower()))


def two_runs(reader: CourseReader, query: Query) -> tuple[Sample, Sample] | None:
    """Samples the earlier run and this one: by their surveys if they can be, or else their posts.

    The two are never mixed, since a survey asks for problems and a forum does not.
    """
    if (earlier := reader.earlier_run()) is None:
        return None
    if query.source in (None, "survey"):
        before, now = written_surveys(earlier), written_surveys(reader, query)
        if before and now:
            shared = {*map(yearless, before)} & {*map(yearless, now)}
            before, now = ([s for s in it if yearless(s) in shared] or it for it in (before, now))
            return Sample.of(earlier, before), Sample.of(reader, now)
    posts = _as_far_on(earlier, reader), Sample.of(reader, [])
    if query.source != "survey" and all(sample.has_writing for sample in posts):
        return posts
    before, now = surveys_of(earlier), surveys_of(reader, query)
    return (Sample.of(earlier, before), Sample.of(reader, now)) if before and now else None


def two_surveys(reader: CourseReader, query: Query) -> tuple[Sample, Sample] | None:
    """Samples the surveys that are named, or the latest and the last that is most like it."""
    every, named = surveys_of(reader), surveys_of(reader, query)
    if not named:
        return None
    one = Sample.of(reader, named[-1:])
    rivals = surveys_of(reader, Query("changes", survey=query.other_survey))
    others = [Sample.of(reader, [survey]) for survey in rivals if survey not in one.surveys]
    if not others:
        return None
    asked = {question.text for question in one.questions}

    def likeness(other: Sample) -> tuple[bool, bool]:
        return any(question.text in asked for question in other.questions), other.has_writing

    other = max(reversed(others), key=likeness)
    before, now = sorted([one, other], key=lambda sample: every.index(sample.surveys[0]))
    return before, now


def _as_far_on(earlier: CourseReader, reader: CourseReader) -> Sample:
    """Samples the earlier run's posts up to the point that this run has reached."""
    then, now = earlier.figures.turnout(Pool()).posted, reader.figures.turnout(Pool()).posted
    if not (then and now) or then.days - now.days < DAYS_BEHIND:
        return Sample.of(earlier, [])
    so_far = Period(then.since, then.since + timedelta(now.days - 1))
    return Sample(earlier, Pool(period=so_far), [])
