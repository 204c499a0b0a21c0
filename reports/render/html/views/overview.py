"""What a teacher should see first: what to do now, and the latest ratings."""

from dataclasses import dataclass

from reports.findings.causes.ranking import section
from reports.findings.faults import fault_names
from reports.findings.inquiry import Inquiry
from reports.findings.parts import Cause, Overview, Quotes, Section
from reports.wording import closed_questions

PROBLEMS_SHOWN, PRAISE_SHOWN, BROKEN_SHOWN, UNANSWERED_SHOWN = 6, 3, 3, 2
SCALES_SHOWN, LONGEST_QUESTION = 4, 130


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
    causes = fault_names(reader)
    points = [point for point in selection.problems if point.cause_id in causes]
    return section("negative", points, selection, reader, limit=BROKEN_SHOWN, quotes=1).causes


def rated(inquiry: Inquiry) -> list[tuple[str, str]]:
    """Words the first scales of the period's latest survey: what each asked, and its figure."""
    every = [rating for rating in inquiry.reader.ratings(inquiry.period) if rating.mean is not None]
    scales = [rating for rating in every if rating.question.survey == every[-1].question.survey]
    rows = [
        (asked, closed_questions.change(pair) if pair else closed_questions.summary(rating))
        for asked, rating, pair in closed_questions.worded(scales, LONGEST_QUESTION)
    ]
    return rows[:SCALES_SHOWN]
