"""What is said about a file: how it was read, and what became of it."""

from connectors.files.reading import FileReading
from nlp.privacy.captions import previewed
from nlp.privacy.masking import Masker
from reports.findings.quotes import shorten
from reports.wording.document import Document, Line, led_by, plain, quoted
from reports.wording.phrases import count, day
from store.reading.holdings import Holdings
from store.writing.imports.records import ImportRecord
from store.writing.intake import Counts, Import

KINDS = {
    "text": "Comments",
    "rating": "Ratings",
    "choice": "Other closed questions",
    "question": "Which question each answer is to",
    "date": "Dates",
    "identifier": "Identifiers and questions about the student, which are not stored",
    "unsure": "Left out as unclear. Bring one in with --text N or --choice N",
}
ROWS_NAMED = 8


def reading_document(reading: FileReading) -> Document:
    """An account of a file's rows, and then of its columns."""
    lines = rows_lines(reading)
    mask = Masker(reading.batch.student_names, reading.batch.staff_names)
    for kind, title in KINDS.items():
        if columns := [column for column in reading.columns if column.kind == kind]:
            lines.append(led_by(f"{title}:"))
            for column in columns:
                heading = shorten(previewed(column.heading, mask), 90)
                lines.append(quoted(f"{column.position:>3}  {heading}"))
    if others := [str(c.position) for c in reading.columns if c.kind == "other" and c.heading]:
        columns_named = f"column{'s' * (len(others) > 1)} {', '.join(others)}"
        lines.append(plain(f"Left out, as empty or not an answer: {columns_named}."))
    return [lines + [plain(note) for note in reading.notes]]


def rows_lines(reading: FileReading) -> list[Line]:
    """Says what the rows made, and which were left out."""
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


def stored_document(imported: Import) -> Document:
    """Says what became of a file's responses and posts, and nothing of the rest of a course."""
    lines = [
        plain(f"This is {'the stored' if is_known else 'a new'} survey, “{shorten(title, 80)}”.")
        for title, is_known in imported.surveys.items()
    ]
    for noun, counts in (("Responses", imported.responses), ("Posts", imported.posts)):
        if counts != Counts():
            lines.append(plain(f"{noun}: {_counts(counts)}."))
    if imported.id is None:
        return [[*lines, plain("Added 0 comments. Nothing in the file is new.")]]
    added = f"Added {count(imported.comments)}. This is import {imported.id}, which can be undone."
    return [[*lines, plain(added)]]


def _counts(counts: Counts) -> str:
    known = counts.known + counts.edited + counts.extended
    others = {
        "edited": counts.edited,
        "with a column added or read anew": counts.extended,
    }
    changed = " and ".join(f"{number:,} {how}" for how, number in others.items() if number)
    text = f"{counts.new:,} new, {known:,} already known" + (f" ({changed})" if changed else "")
    return text + (f", {counts.barred:,} left out as erased or expired" if counts.barred else "")


def imports_lines(records: list[ImportRecord]) -> list[Line]:
    """Lists imports, each with what it added."""
    return [_record_line(record) for record in records] or [plain("No import is listed.")]


def _record_line(record: ImportRecord) -> Line:
    added = {"new response": record.responses, "new post": record.posts}
    facts = [record.course, f"{day(record.day)} {record.day.year}" if record.day else ""]
    facts += [count(number, noun) for noun, number in added.items() if number]
    facts += [f"{record.changed:,} changed"] if record.changed else []
    title = f"Import {record.id}: {shorten(record.file, 80)}"
    return led_by(title, " · ".join(["", *filter(None, facts)]))


def undo_warning(record: ImportRecord) -> Document:
    """Says what undoing an import removes, and what it cannot bring back."""
    text = "Undoing it removes what it added, with any corrections to that."
    if record.changed:
        text += " An answer that it edited stays edited, until the earlier file is imported again."
    return [[_record_line(record), plain(text)]]


def undone_document(record: ImportRecord, heirs: list[ImportRecord]) -> Document:
    """Says that an import is undone, and which later ones keep some of what it added."""
    lines = [plain(f"Import {record.id} is undone. Digests already posted are not changed.")]
    if heirs:
        lines += [plain("What these files also have stays:"), *imports_lines(heirs)]
    return [lines]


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
