"""A programme's page, for its leads."""

from aiohttp import web

from bot.web.responses import Refused
from bot.web.visit import Visit
from lexicons.locales.messages import N_, _
from reports.findings.reviews.programme import ProgrammeFinding, across, courses_in, one_course
from store.database import Store

ONLY_LEADS = N_("Backrow shows a programme only to its leads.")


async def programme(visit: Visit) -> web.Response:
    """Shows the programme that is named or the visitor's first, or with `of` one of its courses."""
    name, course = visit.request.query.get("name"), visit.request.query.get("of")
    if not (meant := [each for each in visit.programmes if name in (None, each.name)]):
        raise Refused(403, _(ONLY_LEADS))

    def find(store: Store) -> ProgrammeFinding:
        if course is None:
            return across(store, meant[0])
        if course not in courses_in(store, meant[0]):
            raise Refused(403, _(ONLY_LEADS))
        return one_course(store, meant[0], course)

    return await visit.page("actions/programme.html", found=await visit.read(find))
