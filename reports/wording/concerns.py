"""What the contact is told of a sign of risk."""

from reports.wording.document import Line, Run, led_by, note, plain, quoted
from store.reading.concerns import Concern

# In characters: what one message holds of a comment, and what it keeps on each side of an alarm.
LONGEST_CONCERN = 2500
CONTEXT = 300
CAVEAT = note("No answer or digest shows it. Backrow is no safety service, and misses some signs.")


def concern_lines(concern: Concern, *, whole: bool = False, name: str = "") -> list[Line]:
    """Quotes a concern and says where it is from. A long one is cut to what raised the alarm."""
    text = concern.text
    if not whole and len(text) > LONGEST_CONCERN:
        text = _around_alarms(concern)
    if concern.sender:
        return [
            led_by("A message to Backrow", " may show its writer at risk, or report harassment."),
            quoted(" ".join(text.split())),
            plain(f"It is from {name or 'the user'} ({concern.sender}), who was told of help."),
        ]
    is_survey = concern.source == "survey"
    where = "a survey answer, by whom Backrow cannot say" if is_survey else "a post"
    return [
        led_by(
            f"{concern.course}: ", "a comment may show a student at risk, or report harassment."
        ),
        quoted(" ".join(text.split())),
        Line([Run("It is from "), Run(where, url=concern.url)]),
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
