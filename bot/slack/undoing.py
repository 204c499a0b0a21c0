"""A teacher lists a course's imports, and undoes one."""

import re

from bot.questions.words import in_english
from bot.slack.course_picker import course_button, picked
from bot.slack.request import Request
from bot.slack.widgets import row
from lexicons.locales.messages import _
from reports.render.block_kit import Block
from reports.wording.document import note
from reports.wording.imports import imports_lines, undo_warning, undone_document
from store.writing.imports import records

ORDER = re.compile(
    r"(?i)\W*((list|show)( me)?( (the|my|our))? )?imports(?:\W+(for|in|of))?\W*"
    r"|\W*undo( (the|my|an|that))?( (last|latest))?( (import|upload)( \d+)?)?(?:\W+(for|in|of))?\W*"
)
MOST_LISTED = 20


def is_order(text: str, course: str) -> bool:
    """Tells whether the text asks for a course's imports, or to undo one."""
    rest = re.sub(rf"(?i)(?<!\w){re.escape(course)}(?!\w)", " ", text)
    return bool(ORDER.fullmatch(in_english(rest)))


def undo_button(course: str, number: int, label: str) -> Block:
    """Makes the button that offers to undo an import."""
    return course_button(label, f"undo:{number}", course, str(number))


async def list_imports(request: Request, course: str) -> None:
    """Shows a course's latest imports, each with its button."""
    every = await request.app.db.read(records.imports, course)
    listed = every[:MOST_LISTED]
    lines = imports_lines(listed)
    if len(every) > len(listed):
        lines.append(note(_("Your admin can list the earlier ones with `backrow imports`.")))
    buttons = [
        undo_button(course, record.id, _("Undo {id}", id=str(record.id))) for record in listed
    ]
    await request.tell([lines], row(buttons))


async def offered(request: Request) -> None:
    """Says what undoing an import would remove, and asks."""
    course, number = await picked(request)
    record = await request.app.db.read(records.find_import, int(number), course)
    confirm = course_button(_("Yes, undo it"), "undo_now", course, number)
    await request.tell(undo_warning(record), row([confirm]))


async def confirmed(request: Request) -> None:
    """Undoes the import."""
    course, number = await picked(request)
    record = await request.app.db.read(records.find_import, int(number), course)
    heirs = await request.app.db.write(records.undo, record.id, course)
    await request.tell(undone_document(record, heirs), replace=True)
