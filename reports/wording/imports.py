"""What is said about a file: how it was read, and what became of it."""

from connectors.files.reading import FileReading
from lexicons.locales import formats
from lexicons.locales.messages import N_, _, ngettext
from nlp.privacy.captions import previewed
from nlp.privacy.masking import Masker
from reports.findings.quotes import shorten
from reports.wording import phrases
from reports.wording.document import Document, Line, led_by, plain, quoted
from reports.wording.phrases import count
from store.reading.holdings import Holdings
from store.writing.imports.records import ImportRecord
from store.writing.intake import Counts, Import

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
    """An account of a file's rows, and then of its columns."""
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


def stored_document(imported: Import) -> Document:
    """Says what became of a file's responses and posts, and nothing of the rest of a course."""
    stored, new = (
        N_("This is the stored survey, “{title}”."),
        N_("This is a new survey, “{title}”."),
    )
    lines = [
        plain(_(stored if is_known else new, title=shorten(title, 80)))
        for title, is_known in imported.surveys.items()
    ]
    for noun, counts in ((_("Responses"), imported.responses), (_("Posts"), imported.posts)):
        if counts != Counts():
            lines.append(plain(_("{label}: ", label=noun) + f"{_counts(counts)}."))
    if imported.id is None:
        return [[*lines, plain(_("Added 0 comments. Nothing in the file is new."))]]
    added = ngettext(
        "Added {n} comment. This is import {id}, which can be undone.",
        "Added {n} comments. This is import {id}, which can be undone.",
        imported.comments,
        id=str(imported.id),
    )
    return [[*lines, plain(added)]]


def _counts(counts: Counts) -> str:
    known = counts.known + counts.edited + counts.extended
    others = {
        N_("{number} edited"): counts.edited,
        N_("{number} with a column added or read anew"): counts.extended,
    }
    text = _("{new} new, {known} already known", new=counts.new, known=known)
    if changed := [_(how, number=number) for how, number in others.items() if number]:
        text += f" ({formats.all_of(changed)})"
    if counts.barred:
        text += ", " + _("{number} left out as erased or expired", number=counts.barred)
    return text


def _rows(number: int) -> str:
    return ngettext("{n} row", "{n} rows", number)


def imports_lines(records: list[ImportRecord]) -> list[Line]:
    """Lists imports, each with what it added."""
    return [_record_line(record) for record in records] or [plain(_("No import is listed."))]


def _record_line(record: ImportRecord) -> Line:
    facts = [record.course, formats.day_and_year(record.day) if record.day else ""]
    if record.responses:
        facts.append(ngettext("{n} new response", "{n} new responses", record.responses))
    if record.posts:
        facts.append(ngettext("{n} new post", "{n} new posts", record.posts))
    if record.changed:
        facts.append(_("{number} changed", number=record.changed))
    title = _("Import {id}: {file}", id=str(record.id), file=shorten(record.file, 80))
    return led_by(title, " · ".join(["", *filter(None, facts)]))


def undo_warning(record: ImportRecord) -> Document:
    """Says what undoing an import removes, and what it cannot bring back."""
    text = _("Undoing it removes what it added, with any corrections to that.")
    if record.changed:
        text += " " + _(
            "An answer that it edited stays edited, until the earlier file is imported again."
        )
    return [[_record_line(record), plain(text)]]


def undone_document(record: ImportRecord, heirs: list[ImportRecord]) -> Document:
    """Says that an import is undone, and which later ones keep some of what it added."""
    lines = [
        plain(
            _("Import {id} is undone. Digests already posted are not changed.", id=str(record.id))
        )
    ]
    if heirs:
        lines += [plain(_("What these files also have stays:")), *imports_lines(heirs)]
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
