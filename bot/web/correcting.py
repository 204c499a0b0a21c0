"""What a teacher can put right in a comment: a label, or a quote that should not be seen."""

from aiohttp import web
from yarl import URL

from bot.web.responses import see_other
from bot.web.visit import Visit
from domain.errors import BackrowError
from domain.labels import POLARITIES, TOPICS
from lexicons.locales.messages import _
from reports.render.html.views.comments import shown_comment
from reports.render.html.views.course import ShownCourse
from reports.render.html.views.filters import narrow
from store.reading.records import WholeComment
from store.writing import corrections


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
    posted, ref = await visit.form(), await shown_ref(visit)
    polarity = next((known for known in POLARITIES if known == posted.get("polarity")), None)
    if not polarity and posted.get("polarity") != "none":
        raise BackrowError(_("Nothing was changed. Choose what the phrase is."))
    topic = posted["topic"] if posted.get("topic") in TOPICS else None
    await visit.app.db.write(corrections.relabel, visit.course, ref, polarity, topic)
    visit.app.pipeline.has_work.set()
    return await back_to_list(visit, "corrected")


async def hide(visit: Visit) -> web.Response:
    await visit.app.db.write(corrections.hide, visit.course, await shown_ref(visit))
    return await back_to_list(visit, "hidden")


def _comment(course: ShownCourse, key: str) -> WholeComment:
    if whole := course.reader.whole_comment(key):
        return whole
    raise BackrowError(_("That comment is no longer shown."))


async def shown_ref(visit: Visit) -> str:
    """Gives the posted ref, if the visitor may see its comment."""
    ref = (await visit.form()).get("ref", "")
    await visit.look(lambda course: _comment(course, ref.partition(":")[0]))
    return ref


async def back_to_list(visit: Visit, done: str) -> web.Response:
    """Returns to the list that the action began from, or to all comments if its cause is gone."""
    back = (await visit.form()).get("back", "")
    if cause := URL(visit.way_back(back)).query.get("cause"):
        try:
            await visit.look(lambda course: narrow(course, course.everything, "cause", cause))
        except BackrowError:
            back = ""
    return see_other(visit.way_back(back, done))
