"""Moodle's front: a short digest, messages in HTML, and the launch from a course."""

from aiohttp import web

from bot.front import Front, Message
from bot.moodle.activity import activity_address, moodle_of
from bot.moodle.launching import Launcher
from bot.web.public import PublicDoor
from connectors.platform.interfaces import Outgoing
from lexicons.locales.messages import N_, _
from reports.findings.records import Digest
from reports.render.moodle import as_messages
from reports.render.text import as_text
from reports.wording.digests import brief_digest_document
from reports.wording.document import Document, Line, Run, note, plain


class MoodleFront(Front):
    """Adds to the plain front all that only Moodle can do."""

    way_in = N_("open Backrow in your Moodle course or send it the message “open”")

    def lay_out(self, message: Message) -> Outgoing:
        parts = [{"html": html} for html in as_messages(message.document)]
        return Outgoing(as_text(message.document), parts)

    async def digest_document(self, finding: Digest) -> Document:
        course_id = self.app.courses[finding.course].moodle_course
        can_reply = bool(await moodle_of(self.app).takes_replies([course_id]))
        onward = await self._way_to_page(finding.course, can_reply=can_reply)
        if can_reply:
            onward.append(note(_("You can reply: ask a question, or say “stop”.")))
        return brief_digest_document(finding, self.app.now().date(), onward)

    def framing_origins(self) -> list[str]:
        return [str(moodle_of(self.app).client.url.origin())]

    def ways_in(self, door: PublicDoor) -> list[web.RouteDef]:
        return Launcher(self.app, door).routes()

    async def _way_to_page(self, course: str, *, can_reply: bool) -> list[Line]:
        """A digest lasts and is e-mailed, so it never holds a key."""
        if self.app.config.web is None:
            return []
        if address := await activity_address(self.app, course):
            return [Line([Run(_("Open the page"), bold=True, url=address)])]
        if can_reply:
            return [plain(_("For the page, reply “open”."))]
        return [plain(_("For the page, add Backrow to your course as an activity."))]
