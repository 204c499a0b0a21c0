"""The page at `serve`'s public address, for whoever a platform vouches for."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import reduce

from aiohttp import web
from yarl import URL

from bot.app import App
from bot.conversation.access import courses_of
from bot.front import front_of
from bot.web.door import Door, Visitor
from bot.web.responses import Refused, see_other
from bot.web.server import open_port, page_server, serving
from domain.person import Person
from lexicons.locales.messages import _

# By these `doctor` knows that the public address leads here.
PING, PONG = "ping", b"Backrow"
log = logging.getLogger(__name__)


class PublicDoor(Door):
    """Asks the person's platform, on every request, which courses they teach."""

    def __init__(self, app: App, address: URL) -> None:
        self._app, self.address = app, address
        fronts = [front_of(app, platform) for platform in app.connections]
        self.framed_by = [origin for front in fronts for origin in front.framing_origins()]
        self._ways_in = [front.way_in for front in fronts]

    @property
    def how_to_get_in(self) -> str:
        ways = reduce(
            lambda one, other: _("{one}, or {other}", one=one, other=other), map(_, self._ways_in)
        )
        return _("To get in, {ways}.", ways=ways)

    async def visitor(self, key: str) -> Visitor | None:
        if (person := self._app.keys.holder(key)) is None:
            return None
        courses = await courses_of(self._app, person)
        return Visitor(person, courses) if courses or self._app.config.led_by(person) else None

    def let_in(self, person: Person, course: str | None) -> web.Response:
        """Starts a session, and sends the browser to a course's page, or else to the first one."""
        return see_other(str(self.entrance(self._app.keys.issue(person), course)))

    async def follow_link(self, request: web.Request) -> web.Response:
        """Trades the code of a link that was sent in a message for a session."""
        if (invitation := self._app.keys.redeem(request.match_info["code"])) is None:
            raise Refused(
                403,
                _("This link has been used, or has expired. {advice}", advice=self.how_to_get_in),
            )
        return self.let_in(invitation.person, invitation.course)


@asynccontextmanager
async def public_page(app: App) -> AsyncIterator[None]:
    """Serves the page if the config gives it an address, and otherwise opens no port."""
    if (settings := app.config.web) is None:
        yield
        return
    door = PublicDoor(app, settings.address)
    server = page_server(app, door)
    server.router.add_get("/open/{code}", door.follow_link, allow_head=False)
    server.router.add_get(f"/{PING}", _pong)
    for platform in app.connections:
        server.add_routes(front_of(app, platform).ways_in(door))
    with open_port(settings.host, settings.port) as port:
        async with serving(server, port):
            log.info("The page %s is served on %s:%d.", door.address, settings.host, settings.port)
            yield


async def _pong(request: web.Request) -> web.Response:
    return web.Response(body=PONG, content_type="text/plain")
