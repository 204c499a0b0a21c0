"""Sends a message once, through crashes and lost replies."""

from collections.abc import Awaitable, Callable

from bot.app import App
from bot.front import Message, front_of
from domain.errors import BackrowError
from domain.person import Recipient
from store.writing.outbox import begin_sending, mark_sent, was_sent


async def send_once(
    app: App, to: Recipient, key: str, write: Message | Callable[[], Awaitable[Message]]
) -> bool:
    """Sends a message, or returns False if one had been sent under `key`. Repeat it if it fails."""
    if await app.db.read(was_sent, key):
        return False
    message = write if isinstance(write, Message) else await write()
    first_try = await app.db.write(begin_sending, key, app.now())
    if first_try is None:
        return False
    if not (connection := app.connections.get(to.platform)):
        raise BackrowError(f"{to} cannot be reached. Add a [{to.platform}] table to the config.")
    outgoing = front_of(app, to.platform).lay_out(message)
    await connection.messenger.send_once(to, key, outgoing, first_try)
    await app.db.write(mark_sent, key, app.now())
    return True
