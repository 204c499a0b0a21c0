"""What to do now, and the full lists of causes."""

from dataclasses import dataclass

from reports.findings.inquiry import Inquiry
from reports.findings.parts import Cause, Overview, Quotes, Section

PROBLEMS_SHOWN, PRAISE_SHOWN, UNANSWERED_SHOWN = 6, 4, 3
CAUSES_LISTED = 40
KINDS_LISTED = ("negative", "positive", "suggestion", "question")


@dataclass(frozen=True)
class Priorities:
    """What a teacher with two minutes should see."""

    overview: Overview
    problems: Section
    praise: Section
    changing: list[Cause]
    acted_on: list[Cause]
    unanswered: Quotes


def priorities(inquiry: Inquiry) -> Priorities:
    """Gathers the top problems, what changed, what to keep and what waits for a reply."""
    problems = inquiry.section("negative", limit=PROBLEMS_SHOWN, quotes=2)
    return Priorities(
        overview=inquiry.overview(),
        problems=problems,
        praise=inquiry.section("positive", limit=PRAISE_SHOWN, quotes=1),
        changing=[cause for cause in problems.causes if cause.trend],
        acted_on=[cause for cause in problems.causes if cause.action],
        unanswered=inquiry.unanswered(UNANSWERED_SHOWN),
    )


def cause_lists(inquiry: Inquiry) -> list[Section]:
    """Lists the causes of each kind that anyone raised."""
    sections = [inquiry.section(kind, limit=CAUSES_LISTED, quotes=1) for kind in KINDS_LISTED]
    return [section for section in sections if section.count]
