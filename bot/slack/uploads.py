"""A teacher sends an export, sees how it is read, and confirms. The file is never kept."""

import asyncio
from collections.abc import Sequence

from bot.conversation import opting_out
from bot.slack.picker import MOST_BUTTONS, course_buttons, likely_courses, picked
from bot.slack.request import Request
from connectors.files.limits import MAX_FILE_BYTES
from connectors.files.reader import FileOptions, FileReading, read_file
from connectors.slack.markup import to_text
from connectors.slack.messages import Json
from domain.errors import BackrowError
from reports.wording.document import led_by, note, plain
from reports.wording.imports import reading_document, stored_document
from store.reading.holdings import holdings

FLAGS = note("The options that start with -- are for `backrow import`, which your admin can run.")


async def received(request: Request, files: Sequence[Json]) -> None:
    """Shows how each file would be read, with a button for each course to import it into."""
    if not (taught := await request.courses()):
        await request.say(opting_out.NOT_STAFF)
        return
    likely = await likely_courses(request, to_text(request.value), taught)
    courses = list(dict.fromkeys(likely + taught))
    advice = "Nothing is stored until you confirm, and the file itself is never kept."
    if len(courses) > MOST_BUTTONS:
        advice += " For another course, send the file again with the course's name."
    for file in files:
        title = led_by(file["name"])
        try:
            async with request.memory.importing:
                reading = await _read(request, file["id"], FileOptions())
        except BackrowError as error:
            flags = [FLAGS] if " --" in str(error) else []
            await request.tell([[title, plain(str(error)), *flags]])
            continue
        places = sorted({post.place for post in reading.batch.posts if post.place})
        origin = [plain(f"From {', '.join(places)}.")] if places else []
        document = [[title, *origin], *reading_document(reading), [note(advice)]]
        await request.tell(document, course_buttons(courses, "import", file["id"], "Import into "))


async def confirmed(request: Request) -> None:
    """Imports and analyses the file, and says what became of it."""
    choice = await picked(request)
    app, course, file = request.app, choice.course, choice.about
    staff = await request.slack.staff_in(app.courses[course].staff_channel)
    await request.say(f"Importing into {course}. I will write when it is analysed.")
    async with request.memory.importing:
        reading = await _read(request, file, FileOptions(staff=[who.id for who in staff]))
        added = await app.pipeline.import_file(course, reading.batch)
    await app.pipeline.analyse_pending()
    (held,) = await app.db.read(holdings, course)
    # A concern may be about this very teacher, so not even its existence is told.
    await request.write(stored_document(added, held._replace(concerns=0)))


async def _read(request: Request, id: str, options: FileOptions) -> FileReading:
    file = await request.slack.file(id)
    data = await request.slack.download(file, MAX_FILE_BYTES)
    return await asyncio.to_thread(read_file, data, file["name"], options)
