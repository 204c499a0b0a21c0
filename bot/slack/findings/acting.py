"""[I've acted on this]: a note against a cause, and a "you said, we did" message for students."""

import hashlib
import json
from itertools import accumulate

from bot.front import Message
from bot.service.outbox import send_once
from bot.slack import widgets
from bot.slack.findings.controls import actionable
from bot.slack.findings.details import found
from bot.slack.findings.tickets import Ticket
from bot.slack.picker import choice_in, course_button, picked
from bot.slack.request import Request
from connectors.slack.messages import room
from domain.errors import BackrowError
from lexicons.locales.messages import N_, _
from reports.findings.records import YouSaid
from reports.render.block_kit import as_blocks
from reports.wording.changes import GAPS, for_students
from reports.wording.document import led_by, note, plain, quoted
from store.writing.corrections import LONGEST_NOTE, add_note

LONGEST_MESSAGE = 3_000
# A cause's label is a student's own words, so the draft names only its topic.
YOU_SAID = {
    "teaching": N_("You said that the teaching could be better."),
    "support": N_("You said that the help that you get could be better."),
    "instructor": N_("You said that the teaching could be better."),
    "classes": N_("You said that the classes could be better."),
    "content": N_("You said that the content could be better."),
    "assessment": N_("You said that assessment could be better."),
    "difficulty": N_("You said that the level of difficulty could be better."),
    "workload": N_("You said that the workload could be better."),
    "materials": N_("You said that the materials could be better."),
    "technology": N_("You said that the technology could be better."),
    "facilities": N_("You said that the facilities could be better."),
    "course": N_("You said that the course could be better."),
    "university": N_("You said that the university could be better."),
}


async def open_note(request: Request) -> None:
    """Opens the form that asks which cause was acted on, and how."""
    await request.open_modal(N_("I've acted on this"), Ticket.unpack(request.value).course)
    causes = actionable(await found(request, Ticket.unpack(request.value)))
    if not causes:
        await request.say(_("These causes are no longer shown. Ask again for a fresh answer."))
        return
    options = {f"{cause.id} {cause.topic or 'course'}": cause.label for cause in causes}
    inputs = [
        widgets.choice("cause", _("On what?"), options, kind="static_select"),
        widgets.text_box("note", _("What did you do?"), LONGEST_NOTE),
    ]
    await request.show_form("acted", _("Save"), inputs)


async def noted(request: Request) -> None:
    """Saves the note, and offers a draft for the students."""
    app, course = request.app, Ticket.unpack(request.value).course
    await request.require_staff(course)
    cause, topic = request.answers["cause"].split()
    did = request.answers["note"]
    await app.db.write(add_note, course, int(cause), did, app.now().date())
    said = _(YOU_SAID[topic])
    draft = "\n".join([said, _("What we did: {did}", did=did)])
    document = [
        [plain(_("Noted. Digests will show this cause before and after."))],
        [
            led_by(_("A draft for your students")),
            *(quoted(line) for line in draft.split("\n")),
        ],
    ]
    can_send = bool(app.courses[course].student_channels)
    edit = course_button(_("Edit and send"), "draft", course, draft)
    await request.tell(document, widgets.row([edit] if can_send else []))


async def open_draft(request: Request) -> None:
    """Opens the form in which the draft is edited."""
    await request.open_modal(N_("You said, we did"), choice_in(request).course)
    choice = await picked(request)
    await _show_draft(request, choice.course, choice.about)


async def open_survey_draft(request: Request) -> None:
    """Opens the same form on the draft for a whole survey, with as many points as it holds."""
    await request.open_modal(N_("You said, we did"), choice_in(request).course)
    choice = await picked(request)
    finding = await found(request, Ticket.unpack(choice.about))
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
