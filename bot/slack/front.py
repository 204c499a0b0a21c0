"""Slack's front: Block Kit, buttons, the live socket, and what students are told."""

from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager
from typing import Any

from bot.config import CourseConfig
from bot.front import Control, Front, Message, Work
from bot.slack.connection import connected
from bot.slack.findings.controls import digest_extras
from bot.slack.students.notice import read_with_notice
from bot.slack.students.pulse_schedule import run_pulses
from connectors.platform.interfaces import Outgoing, Source
from domain.batch import Batch
from lexicons.locales.messages import N_
from reports.findings.records import Digest
from reports.render.block_kit import as_blocks, spoken


class SlackFront(Front):
    """Adds to the plain front all that only Slack can do."""

    way_in = N_("press Open in Slack")

    def read(
        self, source: Source[Any], course: CourseConfig, cursor: Mapping[str, str], *, full: bool
    ) -> AsyncIterator[Batch]:
        return read_with_notice(self.app, source, course, cursor, full=full)

    def lay_out(self, message: Message) -> Outgoing:
        blocks = [*as_blocks(message.document), *message.controls]
        return Outgoing(spoken(blocks), blocks)

    async def digest_controls(self, finding: Digest) -> list[Control]:
        return await digest_extras(self.app, finding)

    def listening(self, catch_up: Work) -> AbstractAsyncContextManager[Work]:
        return connected(self.app, catch_up)

    async def send_due_to_students(self) -> None:
        await run_pulses(self.app)
