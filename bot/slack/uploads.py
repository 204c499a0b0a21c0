"""A teacher sends an export, sees how it is read, and confirms. The file is never kept."""

import asyncio
from collections.abc import Sequence

from bot import opting_out
from bot.slack.picker import MOST_BUTTONS, course_buttons, likely_courses, picked
from bot.slack.request import Request
from connectors.files.limits import MAX_FILE_BYTES
from connectors.files.reader import Reading, read_file
from connectors.slack.markup import to_text
from connectors.slack.messages import Json
from reports.document import led_by, note
from reports.imports import reading_document, stored_document
from store.ledger import holdings


async def received(request: Request, files: Sequence[Json]) -> None:
    if not (taught := await request.courses()):
        await request.say(opting_out.NOT_STAFF)
        return
    likely = await likely_courses(request, to_text(request.value), taught)
    courses = list(dict.fromkeys(likely + taught))
    advice = "Nothing is stored until you confirm, and the file itself is never kept."
    if len(courses) > MOST_BUTTONS:
        advice += " For another course, send the file again with the course's name."
    for file in files:
        async with request.memory.importing:
            name, reading = await _read(request, file["id"])
        document = [[led_by(name)], *reading_document(reading), [note(advice)]]
        await request.tell(document, course_buttons(courses, "import", file["id"], "Import into "))


async def confirmed(request: Request) -> None:
    app, (course, file) = request.app, await picked(request)
    await request.say(f"Importing into {course}. I will write when it is analysed.")
    async with request.memory.importing:
        _, reading = await _read(request, file)
        added = await app.pipeline.ingest(course, reading.batch, imported=True)
    await app.pipeline.analyse_pending()
    (held,) = await app.db.read(holdings, course)
    await request.write(stored_document(added, held))


async def _read(request: Request, id: str) -> tuple[str, Reading]:
    file = await request.slack.file(id)
    data = await request.slack.download(file, MAX_FILE_BYTES)
    return file["name"], await asyncio.to_thread(read_file, data, file["name"])
