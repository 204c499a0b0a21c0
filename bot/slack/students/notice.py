"""The notice that tells students that a channel is read. None is read until its notice is up."""

from collections.abc import AsyncIterator, Mapping
from typing import Any

from bot.app import App
from bot.config import CourseConfig
from bot.conversation import opting_out
from bot.front import Message
from bot.service.outbox import send_once
from bot.slack.workspace import slack_of
from connectors.llm.settings import LlmSettings
from connectors.platform.interfaces import Source
from connectors.slack.members import SHARED, shared
from connectors.slack.messages import room
from domain.batch import Batch
from domain.errors import BackrowError
from reports.wording.document import Document, led_by, plain
from store.writing.outbox import was_sent


def what_is_read(where: str, llm: LlmSettings | None) -> Document:
    """Words the notice that tells students what Backrow reads, and how to opt out."""
    sent_on = (
        f"To group what is said, it also sends messages to a language model at {llm.host}, with "
        "names masked and with no author or date."
        if llm
        else "No text goes to an outside model."
    )
    return [
        [
            led_by(f"Backrow reads {where}", ", so that teachers hear what to improve in time."),
            plain(
                "It reads messages and threads, earlier ones too, and shows the course's staff "
                "counts and quotes. It masks students' names, but a quote links to its message. It "
                f"runs on the institution's own server, and summarises no direct message. {sent_on}"
            ),
            plain(
                "If a message suggests that someone is at risk, it may go privately to the "
                "institution's contact. Backrow is no safety service: do not rely on it for help."
            ),
        ],
        [plain(f"{opting_out.HOW} Use a direct message, or type “/backrow opt out”.")],
    ]


async def announce(app: App, channel: str) -> None:
    """Posts a channel's notice unless it is up. Raises if the channel may not be read."""
    if shared(await slack_of(app).directory.info(channel)):
        raise BackrowError(f"Channel {channel} is not read. {SHARED}")
    notice = Message(what_is_read("this channel", app.config.llm))
    try:
        await send_once(app, room(channel), _key(app, channel), notice)
    except BackrowError as error:
        raise BackrowError(f"A channel is not read until its notice is up. {error}") from None


async def is_announced(app: App, channel: str) -> bool:
    """Tells whether a channel may be read already. If not, a sync will see to it."""
    is_up = await app.db.read(was_sent, _key(app, channel))
    return is_up and not shared(await slack_of(app).directory.info(channel))


async def read_with_notice(
    app: App, source: Source[Any], course: CourseConfig, cursor: Mapping[str, str], *, full: bool
) -> AsyncIterator[Batch]:
    """Reads those of a course's channels that have their notice, and then raises for any other."""
    if course.starts and app.now().date() < course.starts:
        return
    announced, failures = [], []
    for channel in course.student_channels:
        try:
            await announce(app, channel)
        except BackrowError as error:
            failures.append(error)
        else:
            announced.append(channel)
    readable = course.model_copy(update={"student_channels": announced})
    async for batch in source.read(readable, cursor, full=full):
        yield batch
    if failures:
        raise failures[0]


def _key(app: App, channel: str) -> str:
    """A notice is posted again when text starts to go somewhere new."""
    return f"notice/{channel}/{app.config.llm.host}" if app.config.llm else f"notice/{channel}"
