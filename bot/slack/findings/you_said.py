"""[Edit and send]: a teacher edits a "you said, we did", and posts it for the students."""

import hashlib
import json
from itertools import accumulate

from bot.front import Message
from bot.service.outbox import send_once
from bot.slack import widgets
from bot.slack.course_picker import choice_in, picked
from bot.slack.findings.details import find_again
from bot.slack.findings.tickets import Ticket
from bot.slack.request import Request
from connectors.slack.messages import room
from domain.errors import BackrowError
from lexicons.locales.messages import N_, _
from reports.findings.records import YouSaid
from reports.render.block_kit import as_blocks
from reports.wording.document import led_by, note, plain, quoted
from reports.wording.you_said import GAPS, for_students

LONGEST_MESSAGE = 3_000


async def open_draft(request: Request) -> None:
    """Opens the form in which the draft is edited."""
    await request.open_modal(N_("You said, we did"), choice_in(request).course)
    choice = await picked(request)
    await _show_draft(request, choice.course, choice.about)


async def open_survey_draft(request: Request) -> None:
    """Opens the same form on the draft for a whole survey, with as many points as it holds."""
    await request.open_modal(N_("You said, we did"), choice_in(request).course)
    choice = await picked(request)
    finding = await find_again(request, Ticket.unpack(choice.about))
    assert isinstance(finding, YouSaid)
    points = [for_students(response) for response in finding.responses]
    drafts = accumulate(points, "{}\n\n{}".format)
    fitting = [draft for draft in drafts if len(draft) <= LONGEST_MESSAGE]
    await _show_draft(request, choice.course, fitting[-1] if fitting else "")


async def _show_draft(request: Request, course: str, draft: str) -> None:
    channels = {
        id: f"#{(await request.slack.directory.info(id))['name']}"
        for id in request.app.courses[course].student_channels
    }
    blocks = [
        widgets.text_box("message", _("Message"), LONGEST_MESSAGE, initial=draft),
        widgets.choice("channel", _("Channel"), channels, kind="static_select"),
        *as_blocks([[note(_("Students will read this. Do not quote any of them."))]]),
    ]
    await request.show_form("draft", _("Send"), blocks)


async def send_draft(request: Request) -> None:
    """Posts the edited draft to a student channel."""
    app, course = request.app, (await picked(request)).course
    channel, text = request.answers["channel"], request.answers["message"]
    if channel not in app.courses[course].student_channels or not text:
        raise BackrowError(_("Nothing was sent. Write a message, and choose a student channel."))
    if any(_(gap) in text for gap in GAPS):
        advice = _("Nothing was sent, as the draft still has a gap in brackets. Here is your text.")
        await request.tell([[plain(advice)], [quoted(line) for line in text.splitlines() if line]])
        return
    heading = led_by(_("You said, we did"), " · " + _("from the staff of {course}", course=course))
    key = hashlib.sha256(json.dumps([course, channel, text]).encode()).hexdigest()
    message = Message([[heading, *(plain(line) for line in text.splitlines())]])
    is_new = await send_once(app, room(channel), f"we-did/{app.now().date()}/{key}", message)
    await request.say(_("Sent to your students.") if is_new else _("That was already sent today."))
