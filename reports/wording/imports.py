"""What is said about a file: how it was read, and what became of it."""

from connectors.files.reading import FileReading
from reports.findings.quotes import shorten
from reports.wording.document import Document, Line, led_by, plain, quoted
from reports.wording.phrases import count
from store.reading.holdings import Holdings

KINDS = {
    "text": "Comments",
    "rating": "Ratings",
    "choice": "Other closed questions",
    "question": "Which question each answer is to",
    "date": "Dates",
    "identifier": "About the student, and not stored",
    "unsure": "Left out as unclear. Bring one in with --text N or --choice N",
}
ROWS_NAMED = 8


def reading_document(reading: FileReading) -> Document:
    """An account of a file's rows, and then of its columns."""
    lines = _rows_lines(reading)
    for kind, title in KINDS.items():
        if columns := [column for column in reading.columns if column.kind == kind]:
            lines.append(led_by(f"{title}:"))
            lines += [quoted(f"{c.position:>3}  {shorten(c.heading, 90)}") for c in columns]
    if others := [str(c.position) for c in reading.columns if c.kind == "other" and c.heading]:
        columns_named = f"column{'s' * (len(others) > 1)} {', '.join(others)}"
        lines.append(plain(f"Left out, as empty or not an answer: {columns_named}."))
    return [lines + [plain(note) for note in reading.notes]]


def _rows_lines(reading: FileReading) -> list[Line]:
    responses = [response for survey in reading.batch.surveys for response in survey.responses]
    made = [count(len(reading.batch.posts), "post")] if reading.batch.posts else []
    if responses or not made:
        made.append(count(len(responses), "response"))
    blank = sum(not (response.texts or response.choices) for response in responses)
    of_which = f", {blank:,} with no answers" if blank else ""
    lines = [plain(f"{' and '.join(made)}{of_which}, from {count(reading.rows_read, 'row')}.")]
    for reason, rows in reading.left_out.items():
        named = ", ".join(map(str, rows[:ROWS_NAMED])) + ", …" * (len(rows) > ROWS_NAMED)
        lines.append(plain(f"Left out, as {reason}: {count(len(rows), 'row')} ({named})."))
    return lines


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
