"""What the contact is told of a sign of risk."""

from lexicons.locales.messages import N_, _
from reports.wording.document import Line, Run, headed, plain, quoted
from store.reading.concerns import Concern

# In characters: what one message holds of a comment, and what it keeps on each side of an alarm.
LONGEST_CONCERN = 2500
CONTEXT = 300
CAVEAT = N_("No answer or digest shows it. Backrow is no safety service, and misses some signs.")


def concern_lines(concern: Concern, *, whole: bool = False, name: str = "") -> list[Line]:
    """Quotes a concern and says where it is from. A long one is cut to what raised the alarm."""
    text = concern.text
    if not whole and len(text) > LONGEST_CONCERN:
        text = _around_alarms(concern)
    if concern.sender:
        return [
            headed("A message to Backrow| may show its writer at risk, or report harassment."),
            quoted(" ".join(text.split())),
            plain(
                _(
                    "It is from {name} ({id}), who was told of help.",
                    name=name or _("the user"),
                    id=concern.sender,
                )
            ),
        ]
    is_survey = concern.source == "survey"
    where = _("a survey answer, by whom Backrow cannot say") if is_survey else _("a post")
    before, after = _("It is from {place}").split("{place}")
    return [
        headed(
            "{course}: |a comment may show a student at risk, or report harassment.",
            course=concern.course,
        ),
        quoted(" ".join(text.split())),
        Line([Run(before), Run(where, url=concern.url), Run(after)]),
    ]


def _around_alarms(concern: Concern) -> str:
    """Keeps as many alarms as fit, the surest first, each with the words around it."""
    kept: set[int] = set()
    for start, end in concern.alarms:
        more = kept.union(range(start - CONTEXT, end + CONTEXT))
        if not kept or len(more) <= LONGEST_CONCERN:
            kept = more
    pieces = ["…"] * (0 not in kept)
    for position, character in enumerate(concern.text):
        if position in kept:
            pieces.append(character)
        elif position - 1 in kept:
            pieces.append("…")
    return "".join(pieces)
