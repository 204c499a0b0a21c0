"""What every request must pass, and what every response carries."""

import logging
from collections.abc import Awaitable, Callable

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from bot.app import App
from bot.failures import describe
from bot.web.door import Door
from bot.web.responses import Refused, html
from bot.web.visit import Served, Visit
from domain.errors import BackrowError
from lexicons.locales.messages import _
from lexicons.locales.speaking import speak, speaking
from reports.render.html.links import ServedLinks
from reports.render.html.pages import content_policy, render

View = Callable[[Visit], Awaitable[web.StreamResponse]]
log = logging.getLogger(__name__)


def in_language(language: str) -> Middleware:
    """Starts each request in the site's language."""

    @web.middleware
    async def spoken(request: web.Request, handler: Handler) -> web.StreamResponse:
        with speaking(language):
            return await handler(request)

    return spoken


def guard(door: Door) -> Middleware:
    """Refuses a foreign Host, words any failure as a page, and sets the security headers."""

    @web.middleware
    async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            # A name that another site has pointed at this server would make the two one origin.
            if request.headers.get("Host", "").lower() != door.address.host_port_subcomponent:
                raise Refused(403, _("This is not the address that Backrow is served at."))
            response = await handler(request)
        except Refused as refusal:
            response = _problem_page(_("Not allowed"), refusal.message, refusal.status)
        except web.HTTPError as error:
            response = _problem_page(error.reason, door.how_to_get_in, error.status)
        except BackrowError as error:
            response = _problem_page(_("That did not work"), str(error), 400, _way_on(request))
        except Exception as error:
            log.error("Could not serve a page: %s", describe(error))
            response = _problem_page(_("That did not work"), describe(error), 500, _way_on(request))
        for name, value in _headers(door).items():
            response.headers.setdefault(name, value)
        return response

    return guarded


def admitted(app: App, door: Door, view: View, *, needs_course: bool) -> Handler:
    """Makes a handler that runs a view only for the holder of a key, from this site."""

    async def handle(request: web.Request) -> web.StreamResponse:
        if _is_from_another_site(request, door):
            raise Refused(403, _("Another site may link to Backrow, and do nothing else."))
        if (visitor := await door.visitor(request.match_info["key"])) is None:
            raise Refused(403, _("This link is not valid. {advice}", advice=door.how_to_get_in))
        visit = Visit(app, request, visitor)
        speak(app.config.language_of(*visitor.courses))
        if needs_course or visit.names_a_course:
            visit.require_course()
            speak(app.config.language_of(visit.course))
        return await view(visit)

    return handle


def _problem_page(title: str, message: str, status: int, onward: str | None = None) -> web.Response:
    facts = {"title": title, "message": message, "onward": onward}
    return html(render("actions/problem.html", served=Served(), **facts), status)


def _is_from_another_site(request: web.Request, door: Door) -> bool:
    """Following a link is allowed: that is how the page is opened from Slack or Moodle."""
    headers, own = request.headers, str(door.address.origin())
    if headers.get("Origin", own) != own:
        return True
    is_link = request.method == "GET" and headers.get("Sec-Fetch-Mode") == "navigate"
    return headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin") and not is_link


def _way_on(request: web.Request) -> str | None:
    course = request.query.get("course")
    return ServedLinks(course)("overview") if course else None


def _headers(door: Door) -> dict[str, str]:
    frames = " ".join(door.framed_by) or "'none'"
    own = "form-action 'self'; connect-src 'self'"
    return {
        "Content-Security-Policy": f"{content_policy()}; {own}; frame-ancestors {frames}",
        # The key is in the address, so no other site is told where a visitor came from.
        "Referrer-Policy": "same-origin",
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
        "X-Robots-Tag": "noindex",
    }
