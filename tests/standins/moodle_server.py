"""Moodle's REST endpoint on loopback: the protocol and its faults, without a site behind it."""

import asyncio
import re
from collections import Counter
from dataclasses import dataclass
from email.utils import formatdate

from aiohttp import web

from tests.standins.moodle_lti import LtiPlatform


class Refused(Exception):
    """Becomes one of Moodle's errors, which travel as HTTP 200."""


@dataclass
class Fault:
    how: object
    function: str | None
    times: float
    where: dict


class MoodleServer:
    """An async context manager. `requests` has each call as (function, parameters)."""

    token = "invented-token"

    def __init__(self, now):
        self.now = now
        self.requests = []
        self.faults = []
        self.lti = LtiPlatform(self)

    async def __aenter__(self):
        app = web.Application()
        app.router.add_post("/webservice/rest/server.php", self._handle)
        app.add_routes(self.lti.routes())
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @property
    def calls(self):
        """Calls by function, since `requests` was last cleared."""
        return Counter(function for function, _ in self.requests)

    def fail(self, how, function=None, *, times=1, **where):
        """Spoils the next calls of `function` (of any, if None) that have these parameters.

        `how` is an HTTP status; one of Moodle's error codes; "hang"; "drop" (the socket closes
        first); "lose_reply" (it closes after the call took effect); or (status, headers, body).
        """
        self.faults.append(Fault(how, function, times, where))

    def answer(self, function, params):
        raise NotImplementedError

    async def _handle(self, request):
        form = dict(await request.post())
        token, function = form.pop("wstoken", None), form.pop("wsfunction", None)
        if form.pop("moodlewsrestformat", None) != "json":
            return web.Response(text="<EXCEPTION/>", content_type="application/xml")
        params = _nested(form)
        self.requests.append((function, params))
        self.now += 10
        how = self._fault(function, params)
        if how == "hang":
            await asyncio.Event().wait()
        if how == "lose_reply":
            self.answer(function, params)
        if how in ("drop", "lose_reply"):
            request.transport.close()
            return web.Response()
        if isinstance(how, int):
            return web.Response(status=how, headers={"Retry-After": "0"})
        if isinstance(how, tuple):
            return web.Response(status=how[0], headers=how[1], body=how[2])
        try:
            if how or token != self.token:
                raise Refused(how or "invalidtoken")
            if {"true", "false"} & {value.lower() for value in form.values()}:
                raise Refused("invalidparameter")
            body = self.answer(function, params)
        except Refused as refused:
            body = {"exception": "moodle_exception" if refused.args else "Error", "message": "No."}
            if refused.args:
                body["errorcode"] = refused.args[0]
        return web.json_response(body, headers={"Date": formatdate(self.now, usegmt=True)})

    def _fault(self, function, params):
        for fault in self.faults:
            named = fault.function in (None, function)
            if named and fault.times > 0 and fault.where.items() <= params.items():
                fault.times -= 1
                return fault.how
        return None


def _nested(form):
    root = {}
    for name, value in form.items():
        *path, last = re.findall(r"\w+", name)
        node = root
        for step in path:
            node = node.setdefault(step, {})
        node[last] = int(value) if re.fullmatch(r"-?\d+", value) and last != "text" else value
    return _with_lists(root)


def _with_lists(node):
    if not isinstance(node, dict):
        return node
    node = {key: _with_lists(value) for key, value in node.items()}
    return list(node.values()) if "0" in node else node
