"""The full lists of causes, and the students' latest questions."""

from reports.findings.inquiry import Inquiry
from reports.findings.parts import Quotes, Section
from reports.findings.quotes import quote
from reports.findings.selection import Selection
from store.reading.course import CourseReader
from store.reading.records import Point

CAUSES_LISTED, QUESTIONS_LISTED = 40, 8
KINDS_LISTED = ("negative", "positive")


def asking(among: Selection, reader: CourseReader) -> list[Point]:
    """Keeps the points that are put as questions. One that only shows confusion is no question."""
    points = among.of_kind("question")
    sentences = reader.asking_sentences(point.sentence_id for point in points)
    return [point for point in points if point.sentence_id in sentences]


def questions(inquiry: Inquiry) -> Quotes:
    """Quotes the latest questions, and counts the comments that have one."""
    among, reader = inquiry.selection, inquiry.reader
    point_of = {point.comment_id: point.id for point in asking(among, reader)}
    latest = [point_of[whole.id] for whole in reader.whole_comments(point_of, QUESTIONS_LISTED)]
    excerpts = reader.excerpts(latest, whole=True)
    return Quotes([quote(excerpts[id]) for id in latest], total=len(point_of))


def of_each_kind(inquiry: Inquiry) -> list[Section]:
    """Lists the causes of each kind that anyone raised."""
    sections = [cause_list(inquiry, kind) for kind in KINDS_LISTED]
    return [listed for listed in sections if listed.count]


def cause_list(inquiry: Inquiry, kind: str) -> Section:
    """Lists every cause of one kind or, where they are too many, the largest."""
    causes = {point.cause_id for point in inquiry.selection.explaining(kind)}
    limit = CAUSES_LISTED if len(causes) > CAUSES_LISTED else None
    return inquiry.section(kind, limit=limit, quotes=1)
