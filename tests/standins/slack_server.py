"""The Slack stand-in's wires: HTTP, the Socket Mode WebSocket, rate limits and faults."""

import asyncio
import inspect
import itertools
import math
import time
from collections import defaultdict
from email.utils import formatdate

from aiohttp import web

from tests.standins.slack_api import RATES, WebApi
from tests.standins.slack_state import APP_TOKEN, BOT_TOKEN, Refusal

ACK_SECONDS = 3
# Long enough for the first question of a run, which loads the models, on a busy machine.
PATIENCE_SECONDS = 30
# Of the event loop's time, which the fixture `clock` makes pass quickly.
MINUTE = 60


class Server(WebApi):
    bot_token = BOT_TOKEN
    app_token = APP_TOKEN

    def __init__(self, scopes):
        super().__init__(scopes)
        self.calls = []
        # The method of each call that was over its limit.
        self.limited = []
        self.downloads = []
        # Where a file's first address leads, as on Enterprise Grid.
        self.redirect_files_to = None
        # The method and answer of each refusal, to see why a message never came.
        self.refusals = []
        self.envelopes = []
        self.sockets = []
        self.response_urls = {}
        self._recent = defaultdict(list)
        self._faults = defaultdict(list)
        self._hooks = defaultdict(list)
        self._acks = {}
        self._spent_tickets = set()
        self._turn = itertools.count()

    async def __aenter__(self):
        app = web.Application(client_max_size=2**30)
        app.router.add_route("*", "/api/{method}", self._api)
        app.router.add_get("/socket", self._socket)
        app.router.add_post("/respond/{id}", self._respond)
        app.router.add_post("/upload/{id}", self._upload)
        app.router.add_get("/files/{id}", self._download)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_url = f"{self.url}/api/"
        return self

    async def __aexit__(self, *error):
        self.drop_socket()
        await self._runner.cleanup()

    def fail(self, method, fault, *, times=1, after=0, retry_after=0):
        """Spoils the next `times` calls to `method`, once `after` calls have passed.

        `fault` is an HTTP status, one of Slack's error codes, `"drop"` (the connection closes
        and nothing is done) or `"lose_reply"` (it closes after the call has taken effect).
        """
        self._faults[method] += [None] * after + [(fault, retry_after)] * times

    def recover(self):
        """Calls off the faults that are left."""
        self._faults.clear()

    def after(self, method, action):
        """Runs `action()` once, when the next answer to `method` is made but not yet sent."""
        self._hooks[method].append(action)

    def called(self, method):
        """The arguments of each call to `method`."""
        return [args for name, args in self.calls if name == method]

    def drop_socket(self):
        """Cuts the connection without a word."""
        while self.sockets:
            self.sockets.pop()[1].abort()

    async def refresh_socket(self, reason="refresh_requested"):
        """Asks the app to reconnect, as Slack does every few hours."""
        leaving, self.sockets = self.sockets, []
        for socket, _ in leaving:
            await socket.send_json({"type": "disconnect", "reason": reason})

    async def until(self, find, what="it", timeout=PATIENCE_SECONDS):
        """The first true result of `find()`."""
        deadline = time.monotonic() + timeout
        while not (found := find()):
            assert time.monotonic() < deadline, (
                f"Waited in vain for {what}. Refused: {self.refusals[-5:]}. "
                f"Last shown: {[(s.kind, s.channel, s.text[:200]) for s in self.shown[-5:]]}"
            )
            await asyncio.sleep(0.01)
        return found

    async def connected(self, timeout=PATIENCE_SECONDS):
        await self.until(lambda: self.sockets, "the app to connect", timeout)

    async def deliver(self, kind, payload, **more):
        """Sends an envelope down one socket, and returns the payload of its ack."""
        assert self.sockets, "No app is connected: await connected() first."
        id = self.new_id("envelope-")
        envelope = {"envelope_id": id, "type": kind, "payload": payload, **more}
        envelope["accepts_response_payload"] = kind != "events_api"
        self.envelopes.append(envelope)
        ack = self._acks[id] = asyncio.get_running_loop().create_future()
        await self.sockets[next(self._turn) % len(self.sockets)][0].send_json(envelope)
        try:
            return await asyncio.wait_for(ack, ACK_SECONDS)
        except TimeoutError:
            raise AssertionError(f"No ack in {ACK_SECONDS} s for {envelope}") from None

    async def _socket(self, request):
        ticket, faults = request.query["ticket"], self._faults["socket"]
        is_refused = ticket in self._spent_tickets or (faults and faults.pop(0))
        self._spent_tickets.add(ticket)
        if is_refused:
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"type": "hello", "num_connections": len(self.sockets) + 1})
        self.sockets.append((socket, request.transport))
        try:
            async for frame in socket:
                if frame.type == web.WSMsgType.TEXT:
                    ack = frame.json()
                    waiting = self._acks.pop(ack["envelope_id"], None)
                    if waiting and not waiting.done():
                        waiting.set_result(ack.get("payload") or {})
        finally:
            self.sockets = [pair for pair in self.sockets if pair[0] is not socket]
        return socket

    async def _api(self, request):
        method = request.match_info["method"]
        is_json = request.content_type == "application/json" and request.can_read_body
        body = await request.json() if is_json else await request.post()
        args = {k: v for k, v in {**request.query, **body}.items() if v is not None}
        self.calls.append((method, args))
        queued = self._faults[method]
        fault, wait = (queued and queued.pop(0)) or self._over_limit(method, args)
        headers = {
            "Date": formatdate(self.clock(), usegmt=True),
            "x-oauth-scopes": ",".join(sorted(self.scopes)),
        }
        if fault == 429:
            headers["Retry-After"] = str(wait)
            return web.json_response(Refusal("ratelimited").body, status=429, headers=headers)
        if isinstance(fault, int):
            return web.Response(status=fault, text="<h1>Trouble</h1>", content_type="text/html")
        if fault in (None, "lose_reply"):
            token = request.headers.get("Authorization", "").removeprefix("Bearer ")
            answer = self._answer(method, args, token)
        else:
            answer = Refusal(fault).body
        response = web.json_response(answer, headers=headers)
        if self._hooks[method] and inspect.isawaitable(done := self._hooks[method].pop(0)()):
            await done
        if fault in ("drop", "lose_reply"):
            request.transport.abort()
        return response

    def _over_limit(self, method, args):
        now = self.seconds()
        recent = self._recent[method, args.get("channel") if method == "chat.postMessage" else None]
        recent[:] = [then for then in recent if now - then < MINUTE]
        if len(recent) >= RATES.get(method, math.inf):
            self.limited.append(method)
            return 429, math.ceil(recent[0] + MINUTE - now)
        recent.append(now)
        return None, 0

    def _answer(self, method, args, token):
        try:
            if method not in RATES:
                raise Refusal("unknown_method")
            if token not in (self.bot_token, self.app_token):
                raise Refusal("invalid_auth" if token else "not_authed")
            if (token == self.app_token) != (method == "apps.connections.open"):
                raise Refusal("not_allowed_token_type")
            return {"ok": True, **getattr(self, method.replace(".", "_"))(args)}
        except Refusal as refusal:
            answer = refusal.body
        except KeyError as missing:
            answer = Refusal("invalid_arguments", missing=str(missing)).body
        self.refusals.append((method, answer))
        return answer

    def new_response_url(self, user, channel, original=None):
        id = self.new_id("R")
        self.response_urls[id] = [user, channel, original, self.clock(), 0]
        return f"{self.url}/respond/{id}"

    def respond(self, user, channel, body, original=None):
        """Shows an answer that came by `response_url` or in a command's ack."""
        public = original is not None and original.kind == "message"
        messages = self.channels[channel].messages
        if original and body.get("delete_original"):
            messages.pop(original.ts, None)
        elif public and body.get("replace_original"):
            messages[original.ts] = original.body | self.content(body)
            self.show("message", messages[original.ts], channel)
        else:
            viewer = None if body.get("response_type") == "in_channel" else user
            self.show(
                "response", body | self.content(body) | {"ts": self.new_ts()}, channel, viewer
            )

    async def _respond(self, request):
        grant = self.response_urls[request.match_info["id"]]
        grant[-1] += 1
        user, channel, original, issued, uses = grant
        try:
            if uses > 5 or self.clock() - issued > 1800:
                raise Refusal("used_url" if uses > 5 else "expired_url")
            self.respond(user, channel, await request.json(), original)
        except Refusal as refusal:
            self.refusals.append(("response_url", refusal.body))
            return web.Response(status=404 if "_url" in str(refusal) else 400, text=str(refusal))
        return web.Response(text="ok")

    async def _upload(self, request):
        data = self.files[request.match_info["id"]]["data"] = await request.read()
        return web.Response(text=f"OK - {len(data)}")

    async def _download(self, request):
        self.downloads.append(request.match_info["id"])
        if self.redirect_files_to and "moved" not in request.query:
            raise web.HTTPFound(f"{self.redirect_files_to}{request.path}?moved")
        signed_in = request.headers.get("Authorization") == f"Bearer {self.bot_token}"
        if not signed_in or "files:read" not in self.scopes:
            return web.Response(text="<h1>Sign in</h1>", content_type="text/html")
        if request.match_info["id"] not in self.files:
            raise web.HTTPNotFound
        return web.Response(body=self.files[request.match_info["id"]]["data"])
