"""The notice that tells students that a channel is read. None is read until its notice is up."""

from collections.abc import AsyncIterator, Mapping
from typing import Any

from bot.app import App
from bot.config import CourseConfig
from bot.conversation import opting_out
from bot.front import Message
from bot.service.outbox import send_once
from bot.slack.workspace import courses_in, slack_of
from connectors.llm.settings import LlmSettings
from connectors.platform.interfaces import Source
from connectors.slack.members import SHARED, shared
from connectors.slack.messages import room
from domain.batch import Batch
from domain.errors import BackrowError
from lexicons.locales.messages import N_, _
from lexicons.locales.speaking import speaking
from reports.wording.document import Document, headed, plain
from store.writing.outbox import was_sent

READS_THIS_CHANNEL = N_(
    "Backrow reads this channel|, so that teachers hear what to improve in time."
)
READS_CHANNELS = N_(
    "Backrow reads course channels that it has announced itself in|, so that "
    "teachers hear what to improve in time."
)


def what_is_read(opening: str, llm: LlmSettings | None) -> Document:
    """Words the notice that tells students what Backrow reads, and how to opt out."""
    sent_on = (
        _(
            "To group what is said, it also sends messages to a language model at {host}, "
            "with names masked and with no author or date.",
            host=llm.host,
        )
        if llm
        else _("No text goes to an outside model.")
    )
    return [
        [
            headed(opening),
            plain(
                _(
                    "It reads messages and threads, earlier ones too, and shows the course's staff "
                    "counts and quotes. It masks students' names, but a quote links to its "
                    "message. It runs on the institution's own server, and summarises no direct "
                    "message."
                )
                + f" {sent_on}"
            ),
            plain(
                _(
                    "If a message suggests that someone is at risk, it may go privately to the "
                    "institution's contact. Backrow is no safety service: do not rely on it for "
                    "help."
                )
            ),
        ],
        [plain(f"{_(opting_out.HOW)} " + _("Use a direct message, or type “/backrow opt out”."))],
    ]


async def announce(app: App, channel: str) -> None:
    """Posts a channel's notice unless it is up. Raises if the channel may not be read."""
    if shared(await slack_of(app).directory.info(channel)):
        raise BackrowError(f"Channel {channel} is not read. {SHARED}")
    with speaking(app.config.language_of(*courses_in(app, channel))):
        notice = Message(what_is_read(READS_THIS_CHANNEL, app.config.llm))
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
