"""What a teacher can put right: a label, a quote that should not be seen, a cause."""

from aiohttp import web
from yarl import URL

from bot.web.visit import Visit, see_other
from domain.errors import BackrowError
from domain.labels import POLARITIES, TOPICS
from lexicons.locales.messages import _
from reports.findings.causes.names import LONGEST_NAME
from reports.findings.quotes import shorten
from reports.render.html.views.comments import shown_comment
from reports.render.html.views.course import ShownCourse
from reports.render.html.views.filters import narrow
from reports.render.text import inert
from store.reading.records import WholeComment
from store.writing import arranging, corrections


async def form(visit: Visit) -> web.Response:
    """Shows one comment, with a form for each of its points and one to hide it."""
    query = visit.request.query

    def gather(course: ShownCourse) -> dict[str, object]:
        whole = _comment(course, query.get("comment", ""))
        marked = {point.id for point in whole.points}
        return {"comment": shown_comment(whole, course.everything, marked)}

    back = visit.way_back(query.get("back", ""))
    return await visit.page("actions/correct.html", "comments", gather, back=back)


async def relabel(visit: Visit) -> web.Response:
    posted, ref = await visit.form(), await _shown_ref(visit)
    polarity = next((known for known in POLARITIES if known == posted.get("polarity")), None)
    if not polarity and posted.get("polarity") != "none":
        raise BackrowError(_("Nothing was changed. Choose what the phrase is."))
    topic = posted["topic"] if posted.get("topic") in TOPICS else None
    await visit.app.db.write(corrections.relabel, visit.course, ref, polarity, topic)
    visit.app.pipeline.has_work.set()
    return await _back(visit, "corrected")


async def hide(visit: Visit) -> web.Response:
    await visit.app.db.write(corrections.hide, visit.course, await _shown_ref(visit))
    return await _back(visit, "hidden")


async def acted(visit: Visit) -> web.Response:
    """Saves what the teacher did about a cause."""
    app, cause = visit.app, await _shown_cause(visit, "cause")
    note = (await visit.form()).get("note", "")
    await app.db.write(corrections.add_note, visit.course, cause, note, app.now().date())
    return await _back(visit, "noted")


async def rename(visit: Visit) -> web.Response:
    cause, name = await _shown_cause(visit, "cause"), await _name(visit)
    if not name:
        raise BackrowError(_("The name was blank, so nothing is changed."))
    await visit.app.db.write(arranging.rename, visit.course, cause, name)
    return await _back(visit, "renamed")


async def merge(visit: Visit) -> web.Response:
    cause, into = await _shown_cause(visit, "cause"), await _shown_cause(visit, "into")
    await visit.app.db.write(arranging.merge, visit.course, cause, into)
    return see_other(visit.link("comments", cause=into, done="merged"))


async def move(visit: Visit) -> web.Response:
    """Moves a point to the new cause that is named, or else to the chosen one, or out of any."""
    to: int | str | None = await _name(visit) or None
    if not to and (await visit.form()).get("to"):
        to = await _shown_cause(visit, "to")
    await visit.app.db.write(arranging.move, visit.course, await _shown_ref(visit), to)
    return await _back(visit, "moved")


async def release(visit: Visit) -> web.Response:
    await visit.app.db.write(arranging.release, visit.course, await _shown_cause(visit, "cause"))
    visit.app.pipeline.has_work.set()
    return see_other(visit.link("causes", done="released"))


async def _name(visit: Visit) -> str:
    return shorten(inert((await visit.form()).get("name", "")), LONGEST_NAME)


def _comment(course: ShownCourse, key: str) -> WholeComment:
    if whole := course.reader.whole_comment(key):
        return whole
    raise BackrowError(_("That comment is no longer shown."))


async def _shown_ref(visit: Visit) -> str:
    """Gives the posted ref, if the visitor may see its comment."""
    ref = (await visit.form()).get("ref", "")
    await visit.look(lambda course: _comment(course, ref.partition(":")[0]))
    return ref


async def _shown_cause(visit: Visit, field: str) -> int:
    """Gives the id of a posted cause, if the visitor may see it."""
    value = (await visit.form()).get(field, "")
    await visit.look(lambda course: narrow(course, course.everything, "cause", value))
    return int(value)


async def _back(visit: Visit, done: str) -> web.Response:
    """Returns to the list that the action began from, or to all comments if its cause is gone."""
    back = (await visit.form()).get("back", "")
    if cause := URL(visit.way_back(back)).query.get("cause"):
        try:
            await visit.look(lambda course: narrow(course, course.everything, "cause", cause))
        except BackrowError:
            back = ""
    return see_other(visit.way_back(back, done))
