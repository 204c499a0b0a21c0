"""The replies that are the same whatever students wrote."""

from domain.query import Notice
from lexicons.locales.messages import N_, _
from reports.wording.document import Document, plain, quoted

EXAMPLES = (
    N_("why negative on lectures?"),
    N_("what do they like about the labs?"),
    N_("how are we doing?"),
    N_("am I going too fast?"),
    N_("what is broken?"),
    N_("is the workload getting worse?"),
    N_("what are students saying about SPSS since October?"),
    N_("what do they want changed?"),
    N_("did my changes help?"),
    N_("any unanswered questions?"),
    N_("how did they rate the lectures?"),
    N_("which questions does the survey have?"),
)
NOTICES: dict[Notice, str] = {
    "risk": (
        N_(
            "Backrow never tells teachers whether anyone is at risk: a comment that suggests "
            "it is kept out of every answer, and goes privately to the contact that your "
            "institution names."
        )
    ),
    "author": (
        N_(
            "Backrow does not tell who wrote anything: it keeps no names, and survey answers "
            "are anonymous. A quote from a forum or chat links to its post."
        )
    ),
    "subgroup": (
        N_(
            "Backrow does not split a class by how students answered, or by who they are: "
            "that would tie one person's answers together. Ask “why negative?”, or “what are "
            "the ratings?”."
        )
    ),
    "beyond": (
        N_(
            "Backrow cannot do that. It knows only what students wrote and how they answered "
            "surveys, and it ranks no teachers. Say “help” for examples."
        )
    ),
    "following": (
        N_(
            "To have digests follow a subject, send Backrow “follow” and its name in Slack "
            "or Moodle, or run “backrow subjects add”."
        )
    ),
    "undated": (
        N_(
            "Backrow does not know when that was, so this is not narrowed to it. Give a "
            "date, as in “since 5 October”."
        )
    ),
    "two_subjects": (
        N_(
            "Backrow compares periods, not subjects. Ask about each in turn, as in “how are "
            "the labs going?” and then “and the lectures?”."
        )
    ),
    "no_more": (
        N_(
            "There is no more to show here. To see every comment behind an answer, press All "
            "in Slack, or add --all to “backrow ask”."
        )
    ),
    "digest": (
        N_(
            "This is a summary. The digest goes to the course's staff each week, and "
            "“backrow digest” prints the latest."
        )
    ),
    "report": (
        N_(
            "This is a summary. For the full report, press Report under an answer in Slack, "
            "or run “backrow report”."
        )
    ),
}
# For a chat that has no buttons, whose reader has no terminal.
CHAT_NOTICES: dict[Notice, str] = NOTICES | {
    "no_more": N_(
        "There is no more to show here. Say “open” for the page, which has every comment."
    ),
    "digest": N_("This is a summary. The digest goes to the course's staff each week."),
    "report": N_("This is a summary. Say “open” for the page, which has the full report."),
}


def help_document() -> Document:
    """Gives examples of what to ask."""
    examples = [quoted(_(example)) for example in EXAMPLES]
    return [[plain(_("Ask me what your students are saying. For example:")), *examples]]
