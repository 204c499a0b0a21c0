"""Sends a message once, through crashes and lost replies."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

from bot.app import App
from domain.errors import BackrowError
from reports.render.block_kit import as_blocks
from reports.render.text import as_text
from reports.wording.document import Document
from store.writing.outbox import begin_sending, mark_sent, was_sent


@dataclass(frozen=True)
class Message:
    document: Document
    # Charts and buttons, which only Slack shows.
    extra_blocks: Sequence[dict[str, Any]] = ()


async def send_once(
    app: App, to: str, key: str, write: Message | Callable[[], Awaitable[Message]]
) -> bool:
    """`to` is a Slack channel or a person. False if it had been sent. Repeat it after a failure."""
    if await app.db.read(was_sent, key):
        return False
    message = write if isinstance(write, Message) else await write()
    first_try = await app.db.write(begin_sending, key, app.now())
    if first_try is None:
        return False
    if to.startswith("moodle:") and app.moodle:
        await app.moodle.send_once(to, key, as_text(message.document))
    elif app.slack:
        blocks = [*as_blocks(message.document), *message.extra_blocks]
        await app.slack.post_once(to, key, as_text([message.document[0][:1]]), blocks, first_try)
    else:
        raise BackrowError(f"{to} cannot be reached. Add its system's table to the config.")
    await app.db.write(mark_sent, key, app.now())
    return True
