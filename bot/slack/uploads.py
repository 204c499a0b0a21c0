"""A teacher sends an export, sees how it is read, and confirms. The file is never kept."""

import asyncio
from collections.abc import Sequence

from bot.conversation import opting_out
from bot.slack.course_picker import (
    MOST_BUTTONS,
    course_button,
    course_buttons,
    likely_courses,
    picked,
)
from bot.slack.request import Request
from bot.slack.undoing import undo_button
from bot.slack.widgets import row
from connectors.files.limits import MAX_FILE_BYTES
from connectors.files.reader import FileOptions, FileReading, read_file
from connectors.slack.markup import to_text
from connectors.slack.messages import Json
from domain.errors import BackrowError
from lexicons.locales.messages import N_, _
from reports.wording.document import led_by, note, plain
from reports.wording.imports import stored_document
from reports.wording.previews import reading_document
from store.writing.imports.recognition import WhichSurveyError

FLAGS = N_("The options that start with -- are for `backrow import`, which your admin can run.")
FIVE = N_("A survey's new answers are shown once there are five students' to show together.")


async def received(request: Request, files: Sequence[Json]) -> None:
    """Shows how each file would be read, with a button for each course to import it into."""
    if not (taught := await request.courses()):
        await request.say(opting_out.introduction())
        return
    likely = await likely_courses(request, to_text(request.value), taught)
    request.speak_of(*likely)
    courses = list(dict.fromkeys(likely + taught))
    advice = _("Nothing is stored until you confirm, and the file itself is never kept.")
    if len(courses) > MOST_BUTTONS:
        advice += " " + _("For another course, send the file again with the course's name.")
    for file in files:
        title = led_by(file["name"])
        try:
            async with request.memory.importing:
                _name, reading = await _read(request, file["id"], FileOptions())
        except BackrowError as error:
            flags = [note(_(FLAGS))] if " --" in str(error) else []
            await request.tell([[title, plain(str(error)), *flags]])
            continue
        places = sorted({post.place for post in reading.batch.posts if post.place})
        origin = [plain(_("From {places}.", places=", ".join(places)))] if places else []
        document = [[title, *origin], *reading_document(reading), [note(advice)]]
        await request.tell(
            document,
            course_buttons(
                courses,
                "import",
                file["id"],
                lambda course: _("Import into {course}", course=course),
            ),
        )


async def confirmed(request: Request) -> None:
    """Imports and analyses the file, and says what became of it or asks which survey it is."""
    app, (course, about) = request.app, await picked(request)
    file, _space, survey = about.partition(" ")
    staff = await request.slack.staff_in(app.courses[course].staff_channel)
    options = FileOptions(staff=[who.id for who in staff], survey=survey or None)
    await request.say(
        _("Importing into {course}. I will write when it is analysed.", course=course)
    )
    try:
        async with request.memory.importing:
            name, reading = await _read(request, file, options)
            imported = await app.pipeline.import_file(course, name, reading.batch)
    except WhichSurveyError as error:
        same = course_button(_("The same survey"), "import:0", course, f"{file} {error.stored}")
        other = course_button(_("Another run"), "import:1", course, f"{file} {error.fresh}")
        await request.write([[plain(error.doubt)]], row([same, other]))
        return
    await app.pipeline.analyse_pending()
    # The course's own counts would show what is held back, and so a hidden sign of risk.
    undo = [undo_button(course, imported.id, _("Undo this import"))] if imported.id else []
    (account,) = stored_document(imported)
    five = [note(_(FIVE))] if imported.responses.new else []
    await request.write(
        [[led_by(_("Imported into {course}", course=course)), *account, *five]], row(undo)
    )


async def _read(request: Request, id: str, options: FileOptions) -> tuple[str, FileReading]:
    file = await request.slack.file(id)
    data = await request.slack.download(file, MAX_FILE_BYTES)
    return file["name"], await asyncio.to_thread(read_file, data, file["name"], options)
