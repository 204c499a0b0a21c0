"""The socket to Slack. Everything is acked as it arrives, and handled afterwards."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import count

from aiohttp import WSMessage
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult

from bot.app import App
from bot.failures import logged
from bot.front import Work
from bot.secrets import secret
from bot.slack.memory import Memory
from bot.slack.routes import handle
from bot.slack.watchdog import Watchdog
from bot.slack.workspace import slack_of
from connectors.slack.admin.checks import check_app_token
from connectors.slack.client import SlackError
from connectors.slack.declaration import APP_TOKEN
from connectors.slack.messages import Json
from connectors.slack.workspace import Slack

PING_SECONDS = 5.0
PATIENCE_SECONDS = 10.0
PARTING_SECONDS = 3.0
ANYTHING = re.compile("")
log = logging.getLogger(__name__)


@asynccontextmanager
async def connected(app: App, catch_up: Work) -> AsyncIterator[Work]:
    """Keeps the socket open, and handles what it delivers.

    `catch_up` runs after each reconnection, since Slack does not keep what was missed. What
    this gives waits until the direct messages from before the start have been read.
    """
    slack, token = slack_of(app), secret(APP_TOKEN)
    memory, greetings = Memory(), count()
    answering, upkeep = _Tasks(), _Tasks()

    async def on_delivery(ack: AsyncAck, body: Json) -> None:
        await ack()
        answering.start("answer in Slack", partial(handle, app, memory, body))

    async def on_frame(frame: WSMessage) -> None:
        kind = frame.json().get("type") if frame.data.startswith("{") else None
        if kind == "disconnect":
            watchdog.dismissed()
        elif kind == "hello":
            watchdog.greeted()
            if next(greetings):
                watchdog.look_again()
                upkeep.start("catch up with Slack", catch_up)

    async def forget_spent_addresses() -> None:
        """An address serves once, and the SDK would try one that failed for ever."""
        while True:
            await asyncio.sleep(PING_SECONDS)
            socket.client.wss_uri = None

    bolt = _bolt(slack)
    for listen in (bolt.command, bolt.event, bolt.action, bolt.view):
        listen(ANYTHING)(on_delivery)
    socket = AsyncSocketModeHandler(bolt, token, ping_interval=PING_SECONDS)
    watchdog = Watchdog(app, memory, socket.client)
    # The SDK keeps a `disconnect` from its other listeners.
    socket.client.on_message_listeners.append(on_frame)
    upkeep.start("reconnect to Slack", forget_spent_addresses)
    try:
        async with _unless_slack_is_down():
            await check_app_token(slack, token)
            await slack.directory.identity()
            await socket.connect_async()
        if not await socket.client.is_connected():
            log.warning("Slack does not answer. Backrow starts without it, and keeps trying.")
            next(greetings)
            upkeep.start("connect to Slack", socket.connect_async)
        upkeep.start("watch the connection to Slack", watchdog.watch)
        upkeep.start("read Slack's direct messages", watchdog.read_missed)
        yield watchdog.until_looked
    finally:
        await socket.close_async()
        await upkeep.stop()
        # What has been acked will not come again, and may be a student's answer.
        await answering.stop(grace=PARTING_SECONDS)


class _Tasks:
    """Work in the background, whose failures are logged."""

    def __init__(self) -> None:
        self._running = set[asyncio.Task[None]]()

    def start(self, doing: str, work: Work) -> None:
        async def run() -> None:
            with logged(doing):
                await work()

        self._running.add(task := asyncio.create_task(run()))
        task.add_done_callback(self._running.discard)

    async def stop(self, grace: float = 0) -> None:
        if self._running:
            await asyncio.wait(self._running, timeout=grace)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)


@asynccontextmanager
async def _unless_slack_is_down() -> AsyncIterator[None]:
    """A wrong token stops `serve` from starting, and an outage does not."""
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                yield
    except SlackError as error:
        if not error.may_pass:
            raise


def _bolt(slack: Slack) -> AsyncApp:
    async def authorize() -> AuthorizeResult:
        """Bolt's own would hold up the first ack to ask Slack."""
        me = await slack.directory.identity()
        return AuthorizeResult(
            enterprise_id=None, team_id=None, bot_id=me["bot_id"], bot_user_id=me["user_id"]
        )

    # Below this level Bolt logs whole payloads, which name the student beside a pulse's answer.
    logger = logging.getLogger("slack_bolt")
    logger.setLevel(logging.ERROR)
    return AsyncApp(
        client=slack.client, authorize=authorize, logger=logger, request_verification_enabled=False
    )
