"""Says how a file is read, before any of it is stored."""

from connectors.files.reading import FileReading
from lexicons.locales import formats
from lexicons.locales.messages import N_, _, ngettext
from nlp.privacy.captions import previewed
from nlp.privacy.masking import Masker
from reports.findings.quotes import shorten
from reports.wording import phrases
from reports.wording.document import Document, Line, led_by, plain, quoted

KINDS = {
    "text": N_("Comments"),
    "rating": N_("Ratings"),
    "choice": N_("Other closed questions"),
    "question": N_("Which question each answer is to"),
    "date": N_("Dates"),
    "identifier": N_("Identifiers and questions about the student, which are not stored"),
    "unsure": N_("Left out as unclear. Bring one in with --text N or --choice N"),
}
ROWS_NAMED = 8


def reading_document(reading: FileReading) -> Document:
    """Gives an account of a file's rows, and then of its columns."""
    lines = rows_lines(reading)
    mask = Masker(reading.batch.student_names, reading.batch.staff_names)
    for kind, title in KINDS.items():
        if columns := [column for column in reading.columns if column.kind == kind]:
            lines.append(led_by(_("{label}: ", label=_(title)).rstrip()))
            for column in columns:
                heading = shorten(previewed(column.heading, mask), 90)
                lines.append(quoted(f"{column.position:>3}  {heading}"))
    if others := [str(c.position) for c in reading.columns if c.kind == "other" and c.heading]:
        lines.append(
            plain(
                ngettext(
                    "Left out, as empty or not an answer: column {columns}.",
                    "Left out, as empty or not an answer: columns {columns}.",
                    len(others),
                    columns=", ".join(others),
                )
            )
        )
    return [lines + [plain(note) for note in reading.notes]]


def rows_lines(reading: FileReading) -> list[Line]:
    """Says what the rows made, and which were left out."""
    responses = [response for survey in reading.batch.surveys for response in survey.responses]
    made = [phrases.posts(len(reading.batch.posts))] if reading.batch.posts else []
    if responses or not made:
        made.append(ngettext("{n} response", "{n} responses", len(responses)))
    blank = sum(not (response.texts or response.choices) for response in responses)
    message = (
        N_("{made}, {blank} with no answers, from {rows}.") if blank else N_("{made}, from {rows}.")
    )
    lines = [
        plain(_(message, made=formats.all_of(made), blank=blank, rows=_rows(reading.rows_read)))
    ]
    for reason, rows in reading.left_out.items():
        named = ", ".join(map(str, rows[:ROWS_NAMED])) + ", …" * (len(rows) > ROWS_NAMED)
        lines.append(
            plain(
                _(
                    "Left out, as {reason}: {rows} ({numbers}).",
                    reason=_(reason),
                    rows=_rows(len(rows)),
                    numbers=named,
                )
            )
        )
    return lines


def _rows(number: int) -> str:
    return ngettext("{n} row", "{n} rows", number)
