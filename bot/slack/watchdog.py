"""Notices when the socket is dead, and makes up for what it did not deliver."""

import asyncio
import logging
from itertools import count

from slack_sdk.socket_mode.aiohttp import SocketModeClient

from bot.app import App
from bot.failures import describe, logged
from bot.service.notices import tell_admin
from bot.slack.memory import Memory
from bot.slack.students.missed import answer_missed
from bot.slack.workspace import slack_of
from connectors.slack.admin.checks import check_app_token
from connectors.slack.client import SlackError
from connectors.slack.declaration import SLACK

WATCH_SECONDS = 5
# A socket that Slack merely refreshes is back well within this.
GRACE_SECONDS = 60
RETRY_SECONDS = 600
DEAF = "Backrow has no live connection to Slack, so commands, buttons and pulses do not work."
UNEXPLAINED = "Check that Socket Mode is on, and that the network lets WebSockets through."
UNREAD = "An opt-out sent to Backrow in Slack while it was down may have been missed."
log = logging.getLogger(__name__)


class Watchdog:
    """Knows whether Backrow hears Slack. Run `watch` and `read_missed` beside the socket."""

    def __init__(self, app: App, memory: Memory, socket: SocketModeClient) -> None:
        self._app, self._memory, self._socket = app, memory, socket
        self._is_greeted = False
        self._may_have_missed = asyncio.Event()
        self._has_looked = asyncio.Event()

    def greeted(self) -> None:
        """Notes that a socket has opened."""
        self._is_greeted = True

    def look_again(self) -> None:
        """Has the direct messages read once more."""
        self._may_have_missed.set()

    def dismissed(self) -> None:
        """Notes that Slack will send no more down this socket, though it may leave it open."""
        self._is_greeted = False

    async def until_looked(self) -> None:
        """Waits until the direct messages from before the start have been looked for."""
        await self._has_looked.wait()

    async def watch(self) -> None:
        """Has `/health` fail, and tells the admin once, for as long as the socket is dead."""
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            if not await self._is_alive():
                await self._see_out_outage()

    async def read_missed(self) -> None:
        """Reads the direct messages at the start, after each break, and during a long one."""
        while True:
            self._may_have_missed.clear()
            has_read = await self._try_to_read_missed()
            self._has_looked.set()
            if not has_read:
                asyncio.get_running_loop().call_later(RETRY_SECONDS, self.look_again)
            await self._may_have_missed.wait()

    async def _try_to_read_missed(self) -> bool:
        try:
            await answer_missed(self._app, self._memory)
        except Exception as error:
            problem = f"{UNREAD} {describe(error)}"
            if isinstance(error, SlackError) and not error.may_pass:
                with logged("tell the admin"):
                    await tell_admin(self._app, f"unread/slack/{self._app.now():%G-%V}", problem)
            else:
                log.warning("%s It will look again.", problem)
            return False
        return True

    async def _is_alive(self) -> bool:
        return self._is_greeted and await self._socket.is_connected()

    async def _see_out_outage(self) -> None:
        app, key = self._app, f"deaf/slack/{self._app.now():%Y%m%d%H%M%S}"
        for seconds in count(0, WATCH_SECONDS):
            if await self._is_alive():
                break
            if seconds % GRACE_SECONDS == 0 and (cause := await self._cause(is_late=seconds > 0)):
                app.outages[SLACK.name] = problem = f"{DEAF} {cause}"
                with logged("tell the admin"):
                    await tell_admin(app, key, problem)
            if seconds % RETRY_SECONDS == GRACE_SECONDS:
                self.look_again()
                # The SDK reconnects only once it sees the socket closed.
                if not self._is_greeted:
                    await self._socket.disconnect()
            await asyncio.sleep(WATCH_SECONDS)
        if app.outages.pop(SLACK.name, None):
            log.info("The connection to Slack is back.")

    async def _cause(self, *, is_late: bool) -> str | None:
        """Says why there is no socket. Only a refusal is worth telling of at once."""
        try:
            await check_app_token(slack_of(self._app), self._socket.app_token)
        except SlackError as error:
            return str(error) if is_late or not error.may_pass else None
        return UNEXPLAINED if is_late else None
