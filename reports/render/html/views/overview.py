"""What to do now, and the full lists of causes."""

from dataclasses import dataclass

from lexicons.catalogue import catalogue
from reports.findings.causes.ranking import section
from reports.findings.inquiry import Inquiry
from reports.findings.parts import Cause, Overview, Quotes, Section
from reports.findings.quotes import quote
from reports.findings.selection import Selection
from reports.findings.surveys.pairs import pairs
from reports.findings.surveys.short_questions import short_question
from reports.wording import closed_questions
from store.reading.course import CourseReader
from store.reading.records import Point

PROBLEMS_SHOWN, PRAISE_SHOWN, BROKEN_SHOWN, UNANSWERED_SHOWN = 6, 3, 3, 2
CAUSES_LISTED, QUESTIONS_LISTED = 40, 8
SCALES_SHOWN, LONGEST_QUESTION = 4, 130
KINDS_LISTED = ("negative", "positive")


@dataclass(frozen=True)
class Priorities:
    """What a teacher with two minutes should see."""

    overview: Overview
    problems: Section
    praise: Section
    broken: list[Cause]
    changing: list[Cause]
    acted_on: list[Cause]
    unanswered: Quotes


def priorities(inquiry: Inquiry) -> Priorities:
    """Gathers the top problems, what is broken or changed, what to keep and what to reply to."""
    problems = inquiry.section("negative", limit=PROBLEMS_SHOWN, quotes=2)
    return Priorities(
        overview=inquiry.overview(),
        problems=problems,
        praise=inquiry.section("positive", limit=PRAISE_SHOWN, quotes=1),
        broken=_broken(inquiry),
        changing=[cause for cause in problems.causes if cause.trend],
        acted_on=[cause for cause in problems.causes if cause.action],
        unanswered=inquiry.unanswered(UNANSWERED_SHOWN),
    )


def _broken(inquiry: Inquiry) -> list[Cause]:
    """Lists the problems that can be mended today, even where only one student has told of one."""
    selection, reader = inquiry.selection, inquiry.reader
    faults = {statement.id for statement in catalogue().values() if statement.fault}
    causes = {id for id, statement in reader.statements().items() if statement in faults}
    points = [point for point in selection.problems if point.cause_id in causes]
    return section("negative", points, selection, reader, limit=BROKEN_SHOWN, quotes=1).causes


def rated(inquiry: Inquiry) -> list[tuple[str, str]]:
    """Words the first scales of the period's latest survey: what each asked, and its figure."""
    every = [rating for rating in inquiry.reader.ratings(inquiry.period) if rating.mean is not None]
    scales = [rating for rating in every if rating.question.survey == every[-1].question.survey]
    wordings = [rating.question.text for rating in scales]
    paired = {rating.question.id: pair for pair in pairs(scales) for rating in pair}
    rows = []
    for rating in scales:
        asked = short_question(rating.question.text, LONGEST_QUESTION, wordings)
        if (pair := paired.get(rating.question.id)) is None:
            rows.append((asked, closed_questions.summary(rating)))
        elif rating is pair.after:
            rows.append((closed_questions.as_pair(asked), closed_questions.change(pair)))
    return rows[:SCALES_SHOWN]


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


def cause_lists(inquiry: Inquiry) -> list[Section]:
    """Lists the causes of each kind that anyone raised."""
    sections = [cause_list(inquiry, kind) for kind in KINDS_LISTED]
    return [listed for listed in sections if listed.count]


def cause_list(inquiry: Inquiry, kind: str) -> Section:
    """Lists every cause of one kind or, where they are too many, the largest."""
    causes = {point.cause_id for point in inquiry.selection.explaining(kind)}
    limit = CAUSES_LISTED if len(causes) > CAUSES_LISTED else None
    return inquiry.section(kind, limit=limit, quotes=1)
