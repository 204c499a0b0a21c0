"""Says what an import stored, and what undoing it removes."""

from lexicons.locales import formats
from lexicons.locales.messages import N_, _, ngettext
from reports.findings.quotes import shorten
from reports.wording.document import Document, Line, plain, with_facts
from store.writing.imports.records import ImportRecord
from store.writing.intake import Counts, Import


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
    return with_facts(title, *facts)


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
