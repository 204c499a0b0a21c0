"""What a teacher can do with a cause: note an action, rename it, merge it, or move a point."""

from aiohttp import web

from bot.web.correcting import back_to_list, shown_ref
from bot.web.responses import see_other
from bot.web.visit import Visit
from domain.errors import BackrowError
from lexicons.locales.messages import _
from reports.findings.causes.names import LONGEST_NAME
from reports.findings.quotes import shorten
from reports.render.html.views.filters import narrow
from reports.render.text import inert
from store.writing import arranging, corrections


async def acted(visit: Visit) -> web.Response:
    """Saves what the teacher did about a cause."""
    app, cause = visit.app, await _shown_cause(visit, "cause")
    note = (await visit.form()).get("note", "")
    await app.db.write(corrections.add_note, visit.course, cause, note, app.now().date())
    return await back_to_list(visit, "noted")


async def rename(visit: Visit) -> web.Response:
    cause, name = await _shown_cause(visit, "cause"), await _name(visit)
    if not name:
        raise BackrowError(_("The name was blank, so nothing is changed."))
    await visit.app.db.write(arranging.rename, visit.course, cause, name)
    return await back_to_list(visit, "renamed")


async def merge(visit: Visit) -> web.Response:
    cause, into = await _shown_cause(visit, "cause"), await _shown_cause(visit, "into")
    await visit.app.db.write(arranging.merge, visit.course, cause, into)
    return see_other(visit.link("comments", cause=into, done="merged"))


async def move(visit: Visit) -> web.Response:
    """Moves a point to the new cause that is named, or else to the chosen one, or out of any."""
    to: int | str | None = await _name(visit) or None
    if not to and (await visit.form()).get("to"):
        to = await _shown_cause(visit, "to")
    await visit.app.db.write(arranging.move, visit.course, await shown_ref(visit), to)
    return await back_to_list(visit, "moved")


async def release(visit: Visit) -> web.Response:
    await visit.app.db.write(arranging.release, visit.course, await _shown_cause(visit, "cause"))
    visit.app.pipeline.has_work.set()
    return see_other(visit.link("causes", done="released"))


async def _name(visit: Visit) -> str:
    return shorten(inert((await visit.form()).get("name", "")), LONGEST_NAME)


async def _shown_cause(visit: Visit, field: str) -> int:
    """Gives the id of a posted cause, if the visitor may see it."""
    value = (await visit.form()).get(field, "")
    await visit.look(lambda course: narrow(course, course.everything, "cause", value))
    return int(value)
