"""What is said about a file: how it was read, and what became of it."""

from connectors.files.reading import FileReading
from reports.findings.quotes import shorten
from reports.wording.document import Document, Line, led_by, plain, quoted
from reports.wording.phrases import count
from store.reading.holdings import Holdings

KINDS = {"text": "Comments", "rating": "Ratings", "identifier": "Identifiers, which are not stored"}


def reading_document(reading: FileReading) -> Document:
    """Says how each of a file's columns was read."""
    lines = [plain(f"{count(reading.responses, 'post' if reading.batch.posts else 'response')}.")]
    for kind, title in KINDS.items():
        if columns := [column for column in reading.columns if column.kind == kind]:
            lines.append(led_by(f"{title}:"))
            lines += [quoted(f"{c.position:>3}  {shorten(c.heading, 90)}") for c in columns]
    if others := [str(c.position) for c in reading.columns if c.kind in ("choice", "other")]:
        lines.append(plain(f"Left out, as choices or other values: columns {', '.join(others)}."))
    return [lines]


def stored_document(added: int, held: Holdings) -> Document:
    """Says what an import added, and what the course now has."""
    return [[plain(f"Added {count(added)}."), *holdings_lines(held)]]


def holdings_lines(held: Holdings) -> list[Line]:
    """Says how many comments a course has, and why some are not shown."""
    latest = f", the latest from {held.latest}" if held.latest else ""
    remarks = {
        "held back until five students' answers can be released together": held.held_back,
        "waiting to be analysed": held.waiting,
        "set aside, in a language that no model covers": held.other_language,
        "set aside, since the analysis failed": held.failed,
        "with a sign of risk, which nobody has seen: run `backrow concerns`": held.concerns,
    }
    lines = [led_by(held.course, f" has {count(held.comments)}{latest}.")]
    return lines + [quoted(f"{number:,} {remark}") for remark, number in remarks.items() if number]
