"""What to do now, and the full lists of causes."""

from dataclasses import dataclass

from lexicons.catalogue import catalogue
from reports.findings.causes.ranking import section
from reports.findings.inquiry import Inquiry
from reports.findings.parts import Cause, Overview, Quotes, Section

PROBLEMS_SHOWN, PRAISE_SHOWN, BROKEN_SHOWN, UNANSWERED_SHOWN = 6, 3, 3, 2
CAUSES_LISTED = 40
KINDS_LISTED = ("negative", "positive", "question")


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


def cause_lists(inquiry: Inquiry) -> list[Section]:
    """Lists the causes of each kind that anyone raised."""
    sections = [inquiry.section(kind, limit=CAUSES_LISTED, quotes=1) for kind in KINDS_LISTED]
    return [listed for listed in sections if listed.count]
