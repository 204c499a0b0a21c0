"""The way into the page from a Moodle course: registration, login and launch, with no cookie."""

import hashlib
from base64 import b64encode
from collections.abc import Awaitable, Callable, Mapping

from aiohttp import web

from bot.app import App
from bot.conversation.access import courses_of
from bot.moodle.activity import moodle_of, remember_activity
from bot.web.public import PublicDoor
from bot.web.responses import Refused, html, see_other
from connectors.moodle.lti import LaunchRefused, Tool
from lexicons.locales.messages import N_, _
from store.settings import save_setting, settings

Step = Callable[[Mapping[str, str]], Awaitable[web.Response]]

# Before a registration's client id. The value is its deployment's id.
REGISTRATIONS = "lti/client/"
CLOSE = "(opener || parent).postMessage({subject: 'org.imsglobal.lti.close'}, '*')"
REGISTERED = (
    '<!doctype html><html lang="en"><title>Backrow</title>'
    f"<p>Backrow is registered. Activate it under Manage tools.</p><script>{CLOSE}</script>"
)
NOT_STAFF = N_("Backrow shows a course only to its teachers, and only a course that it follows.")


class Launcher:
    """Answers Moodle's three requests."""

    def __init__(self, app: App, door: PublicDoor) -> None:
        client = moodle_of(app).client
        self._app, self._door, self._origin = app, door, str(client.url.origin())
        self._tool = Tool(client, door.address / "lti", lambda: app.now().timestamp())

    def routes(self) -> list[web.RouteDef]:
        return [
            self._route("GET", "register", self._register),
            self._route("GET", "login", self._login),
            self._route("POST", "login", self._login),
            self._route("POST", "launch", self._launch),
            self._route("GET", "keys", self._keys),
        ]

    def _route(self, method: str, name: str, step: Step) -> web.RouteDef:
        async def handle(request: web.Request) -> web.Response:
            # Under a strict referrer policy, Moodle's own forms come from "null".
            if request.headers.get("Origin", "null") not in (self._origin, "null"):
                raise Refused(403, "Only Moodle may launch Backrow.")
            given = await request.post() if method == "POST" else request.query
            try:
                return await step({k: v for k, v in given.items() if isinstance(v, str)})
            except LaunchRefused as refusal:
                raise Refused(403, str(refusal)) from None

        return web.route(method, f"/lti/{name}", handle)

    async def _register(self, asked: Mapping[str, str]) -> web.Response:
        client_id, deployment_id = await self._tool.register(asked)
        await self._app.db.write(save_setting, REGISTRATIONS + client_id, deployment_id)
        response, digest = html(REGISTERED), b64encode(hashlib.sha256(CLOSE.encode()).digest())
        response.headers["Content-Security-Policy"] = (
            f"default-src 'none'; script-src 'sha256-{digest.decode()}'; "
            f"frame-ancestors {self._origin}"
        )
        return response

    async def _login(self, asked: Mapping[str, str]) -> web.Response:
        return see_other(str(self._tool.login(asked)))

    async def _launch(self, posted: Mapping[str, str]) -> web.Response:
        app = self._app
        launch = await self._tool.launch(posted, await app.db.read(settings, REGISTRATIONS))
        taught = await courses_of(app, launch.person)
        runs = [name for name in taught if app.courses[name].moodle_course == launch.course_id]
        if not runs and app.config.led_by(launch.person):
            return self._door.let_in(launch.person, None)
        if not runs:
            raise Refused(403, _(NOT_STAFF))
        await app.db.write(remember_activity, launch.course_id, launch.activity_id)
        return self._door.let_in(launch.person, runs[-1])

    async def _keys(self, asked: Mapping[str, str]) -> web.Response:
        """Moodle demands a key set, though Backrow signs nothing for it."""
        return web.json_response({"keys": []})
