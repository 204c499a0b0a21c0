"""Tells the admin what a course holds."""

from reports.wording.document import Line, led_by, quoted
from reports.wording.phrases import count
from store.reading.holdings import Holdings


def holdings_lines(held: Holdings) -> list[Line]:
    """Says how many comments a course has, and why some are not shown."""
    latest = f", the latest from {held.latest}" if held.latest else ""
    remarks = {
        "held back until five students' answers can be released together": (
            held.held_back - held.held_while_open
        ),
        "held back until their survey closes or has a quiet week, or ten students' are waiting": (
            held.held_while_open
        ),
        "waiting to be analysed": held.waiting,
        "set aside, in a language that no model covers": held.other_language,
        "set aside, since the analysis failed": held.failed,
        "with a sign of risk, which nobody has seen: run `backrow concerns`": held.concerns,
    }
    lines = [led_by(held.course, f" has {count(held.comments)}{latest}.")]
    return lines + [quoted(f"{number:,} {remark}") for remark, number in remarks.items() if number]
