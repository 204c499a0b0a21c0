"""What a teacher has done about students' problems, in the teacher's own words."""

from collections import defaultdict

from domain.period import ALL_TIME
from domain.query import Query
from lexicons.catalogue import catalogue
from reports.findings.causes.actions import with_actions
from reports.findings.causes.names import name
from reports.findings.causes.ranking import section
from reports.findings.parts import Cause
from reports.findings.reviews.cohorts import Sample, written_surveys
from reports.findings.reviews.records import Remedy
from reports.findings.selection import Selection
from store.reading.course import CourseReader
from store.reading.records import Note

PROBLEMS_IN_A_DRAFT = 5


def acted_on(reader: CourseReader) -> list[Cause]:
    """Lists the causes that have a note, with how often each came up before it and since."""
    if not (notes := reader.notes()):
        return []
    everything = Selection.read(reader, ALL_TIME)
    points = [point for point in everything.points if point.cause_id in notes]
    causes = section("any", points, everything, reader, limit=None, quotes=1).causes
    return with_actions(causes, notes, everything, everything.span().until) if causes else []


def actions_taken(reader: CourseReader) -> list[tuple[str, Note]]:
    """Lists every note, oldest first, after the name of its cause."""
    return [
        (name(reader.wordings(cause_id), is_question=False) or "–", note)
        for cause_id, note in reader.actions()
    ]


def responses(reader: CourseReader, query: Query) -> tuple[list[str], list[Remedy]]:
    """Gives the sources of a "you said, we did", and its problems with what was done about each.

    It is about the survey that is named or the latest, and with no survey about the posts.
    """
    said = Selection.read(reader, ALL_TIME)
    if (surveys := written_surveys(reader, query)[-1:]) or query.survey:
        asked = {question.id for question in [*Sample.of(reader, surveys).questions, *surveys]}
        said = said.where(lambda comment: comment.question_id in asked)
    if not said.comments:
        return [], []
    notes, since = defaultdict(list), said.span().since
    for cause_id, note in reader.actions():
        # What was done before students spoke was no response to them.
        if note.day >= since:
            notes[cause_id].append(note)
    top = section("negative", said.problems, said, reader, limit=PROBLEMS_IN_A_DRAFT, quotes=1)
    shared = [cause for cause in top.causes[:PROBLEMS_IN_A_DRAFT] if cause.count > 1]
    others = notes.keys() - {cause.id for cause in shared}
    points = [point for point in said.problems if point.cause_id in others]
    noted = section("negative", points, said, reader, limit=None, quotes=1).causes
    return said.sources(), [
        Remedy(cause.label, cause.count, _is_quotation(reader, cause), notes[cause.id])
        for cause in shared + noted
    ]


def _is_quotation(reader: CourseReader, cause: Cause) -> bool:
    worded = reader.wordings(cause.id)
    return not (worded.given_name or worded.statement in catalogue())
