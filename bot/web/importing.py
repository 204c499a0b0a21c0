"""Drop a file, see how it is read, change that, import it with progress, and undo it."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass

from aiohttp import web
from cachetools import TTLCache

from bot.app import App
from bot.failures import describe
from bot.web.responses import Refused, see_other
from bot.web.uploads import CHANGEABLE, KINDS, MENUS, Upload, file_options, receive
from bot.web.visit import Visit
from connectors.files.limits import MAX_FILE_BYTES
from connectors.files.reader import FileReading, read_file
from domain.errors import BackrowError
from lexicons.locales.messages import N_, _
from reports.findings.quotes import shorten
from reports.render.html.links import ServedLinks
from reports.render.html.views.course import ShownCourse
from reports.render.text import inert
from reports.wording import imports as wording
from reports.wording.document import plain
from reports.wording.previews import rows_lines
from store.courses import find_course
from store.writing.analyses import count_pending
from store.writing.imports import records
from store.writing.imports.recognition import WhichSurveyError
from store.writing.intake import Import

HALF_AN_HOUR = 1800
LONGEST_COURSE_NAME = 100
FLAGS = N_("Options that start with -- are those of `backrow import`. Here, use the choices below.")


@dataclass
class Job:
    """A stored import, while its comments are analysed."""

    course: str
    imported: Import
    waiting: int
    task: asyncio.Task[None]

    @property
    def is_done(self) -> bool:
        return self.task.done()

    @property
    def problem(self) -> str | None:
        error = self.task.exception() if self.is_done else None
        return describe(error) if error else None


class Importer:
    """Holds the files that wait to be confirmed, and the imports under way."""

    def __init__(self) -> None:
        self._uploads: TTLCache[str, Upload] = TTLCache(
            3 * MAX_FILE_BYTES, HALF_AN_HOUR, getsizeof=lambda upload: len(upload.data)
        )
        self._jobs: TTLCache[str, Job] = TTLCache(1000, 48 * HALF_AN_HOUR)
        # One file is read at a time, which bounds the memory that files take.
        self._reading = asyncio.Lock()

    async def earlier(self, visit: Visit) -> web.Response:
        """Shows where to drop a file, and the course's imports."""
        listed = await visit.app.db.read(records.imports, visit.course)
        return await visit.page(
            "actions/imports.html",
            "imports",
            imports=listed,
            wording=wording,
            may_add_courses=visit.visitor.may_add_courses,
        )

    async def upload(self, visit: Visit) -> web.Response:
        _require_a_place(visit)
        upload = await receive(visit.request, visit.visitor.person)
        self._uploads[upload.id] = upload
        return see_other(visit.link("reading", upload=upload.id))

    async def reading(self, visit: Visit) -> web.Response:
        return await self._show(visit, {})

    async def confirm(self, visit: Visit) -> web.Response:
        """Imports the file as chosen, or shows again how those choices read it."""
        app, upload, choices = visit.app, self._upload(visit), await visit.form()
        if choices.get("step") != "import":
            return await self._show(visit, choices)
        try:
            typed = shorten(inert(choices.get("new_course", "")), LONGEST_COURSE_NAME)
            if not (course := visit.course if visit.names_a_course else typed):
                raise BackrowError(_("Name the course."))
            reading = await self._read(upload, choices)
            imported = await app.pipeline.import_file(course, upload.name, reading.batch)
        except WhichSurveyError as error:
            advice = _(
                "Name it “{same}” if it is the same, or else “{other}”.",
                same=error.stored,
                other=error.fresh,
            )
            return await self._show(visit, choices, f"{error.doubt} {advice}")
        except BackrowError as error:
            return await self._show(visit, choices, str(error))
        self._uploads.pop(upload.id, None)
        course = (await app.db.read(find_course, course)).name
        task = asyncio.create_task(app.pipeline.analyse_pending())
        self._jobs[upload.id] = Job(course, imported, await _waiting(app), task)
        return see_other(ServedLinks(course)("progress", job=upload.id))

    async def progress(self, visit: Visit) -> web.Response:
        job = self._jobs.get(visit.request.query.get("job", ""))
        if job is None or job.course != visit.course:
            return see_other(visit.link("imports"))
        left = await _waiting(visit.app) / (job.waiting or 1)
        return await visit.page(
            "actions/progress.html",
            "imports",
            job=job,
            percent=max(0, round(100 * (1 - left))),
            account=wording.stored_document(job.imported),
        )

    async def undo(self, visit: Visit) -> web.Response:
        number = (await visit.form()).get("import", "")
        if not (number.isdecimal() and len(number) < 18):
            raise BackrowError(_("Choose the import to undo."))
        heirs = await visit.app.db.write(records.undo, int(number), visit.course)
        return see_other(visit.link("imports", done="undone-in-part" if heirs else "undone"))

    async def stop(self, server: web.Application) -> None:
        """Leaves what is not yet analysed for the next start."""
        for job in self._jobs.values():
            job.task.cancel()

    def _upload(self, visit: Visit) -> Upload:
        _require_a_place(visit)
        upload = self._uploads.get(visit.request.query.get("upload", ""))
        if upload is None or upload.owner != visit.visitor.person:
            raise BackrowError(
                _("That file is imported already, or no longer held. Drop it again.")
            )
        return upload

    async def _read(self, upload: Upload, choices: Mapping[str, str]) -> FileReading:
        options = file_options(upload, choices)
        async with self._reading:
            reading = await asyncio.to_thread(read_file, upload.data, upload.name, options)
        upload.columns = upload.columns or list({c.position: c for c in reading.columns}.values())
        return reading

    async def _show(
        self, visit: Visit, choices: Mapping[str, str], problem: str | None = None
    ) -> web.Response:
        upload, account = self._upload(visit), []
        try:
            reading = await self._read(upload, choices)
            account = rows_lines(reading)
            account += [plain(_for_the_page(note)) for note in reading.notes]
        except BackrowError as error:
            problem = str(error)

        def gather(course: ShownCourse) -> dict[str, object]:
            return {"surveys": sorted({q.survey for q in course.reader.questions().values()})}

        return await visit.page(
            "actions/reading.html",
            "imports",
            gather,
            upload=upload,
            account=account,
            problem=problem and _for_the_page(problem),
            choices=choices,
            kinds=KINDS,
            changeable=CHANGEABLE,
            menus=MENUS,
        )


def _for_the_page(advice: str) -> str:
    return f"{advice} {_(FLAGS)}" if " --" in advice else advice


def _require_a_place(visit: Visit) -> None:
    """Refuses a file that is neither for one of the visitor's courses nor for one they may add."""
    if not (visit.names_a_course or visit.visitor.may_add_courses):
        raise Refused(403, _("Open one of your courses, and import the file there."))


async def _waiting(app: App) -> int:
    return await app.db.read(count_pending, app.pipeline.version)
