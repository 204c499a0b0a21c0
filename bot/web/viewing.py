"""The pages that only show."""

from urllib.parse import quote

from aiohttp import web

from bot.web.asking import asked_selection, questions_of
from bot.web.responses import see_other
from bot.web.visit import Visit
from lexicons.locales.messages import _
from reports.render.html.report import render_report
from reports.render.html.views.comments import listing
from reports.render.html.views.course import ShownCourse
from reports.render.html.views.filters import FILTERS
from reports.render.word.review import render_review

COMMENTS_AT_FIRST = 50
WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


async def start(visit: Visit) -> web.Response:
    """Opens the visitor's only course or only programme, or else the list of them."""
    if len(visit.programmes) == 1 and not (visit.visitor.courses or visit.visitor.may_add_courses):
        return see_other(visit.link("programme"))
    if len(visit.visitor.courses) == 1 and not visit.programmes:
        return see_other(visit.link("overview", course=visit.visitor.courses[0]))
    return await courses(visit)


async def courses(visit: Visit) -> web.Response:
    names, may_add = visit.visitor.courses, visit.visitor.may_add_courses
    return await visit.page(
        "actions/courses.html", courses=names, led=visit.programmes, may_add_courses=may_add
    )


async def view(visit: Visit) -> web.Response:
    whole = visit.request.query.get("period") == "whole"
    return await visit.page("view.html", visit.request.match_info["view"], whole=whole)


async def comments(visit: Visit) -> web.Response:
    """Lists the comments that the address's filters leave, among those of its question if any."""
    query, questions = visit.request.query, questions_of(visit)
    filters = {name: value for name in FILTERS if (value := query.get(name, "").strip())}
    asked_for = query.get("shown", "")
    shown = int(asked_for) if asked_for.isdecimal() and len(asked_for) < 9 else COMMENTS_AT_FIRST
    among = await asked_selection(visit) if questions else None

    def gather(course: ShownCourse) -> dict[str, object]:
        return {"listing": listing(course, filters, shown, among)}

    wanted = {**filters, "q": questions} if questions else filters
    return await visit.page("view.html", "comments", gather, wanted=wanted, shown=shown)


async def report(visit: Visit) -> web.Response:
    """Downloads the offline report."""
    course, today = visit.course, visit.app.now().date()
    page = await visit.read(lambda store: render_report(store, course, today))
    return _download(page.encode(), f"{course} {today}.html", "text/html; charset=utf-8")


async def review(visit: Visit) -> web.Response:
    """Downloads the course review."""
    course, today = visit.course, visit.app.now().date()
    file = await visit.read(lambda store: render_review(store, course, today))
    return _download(file, _("{course} review {day}.docx", course=course, day=today), WORD)


def _download(file: bytes, name: str, kind: str) -> web.Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return web.Response(
        body=file, headers={"Content-Type": kind, "Content-Disposition": disposition}
    )
