"""Slack's front: Block Kit, buttons, the live socket, and what students are told."""

from contextlib import AbstractAsyncContextManager

from bot.front import Control, Front, Message, Work
from bot.slack.connection import connected
from bot.slack.findings.controls import digest_extras
from bot.slack.students.notice import send_due_to_students
from connectors.platform.interfaces import Outgoing
from reports.findings.records import Digest
from reports.render.block_kit import as_blocks, spoken


class SlackFront(Front):
    """Adds to the plain front all that only Slack can do."""

    def lay_out(self, message: Message) -> Outgoing:
        blocks = [*as_blocks(message.document), *message.controls]
        return Outgoing(spoken(blocks), blocks)

    async def digest_controls(self, finding: Digest) -> list[Control]:
        return await digest_extras(self.app, finding)

    def listening(self, catch_up: Work) -> AbstractAsyncContextManager[None]:
        return connected(self.app, catch_up)

    async def send_due_to_students(self) -> None:
        await send_due_to_students(self.app)
