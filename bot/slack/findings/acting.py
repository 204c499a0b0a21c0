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
from bot.slack.picker import course_button, picked
from bot.slack.request import Request
from connectors.slack.messages import room
from domain.errors import BackrowError
from reports.findings.records import YouSaid
from reports.render.block_kit import as_blocks
from reports.wording.changes import GAPS, for_students
from reports.wording.document import led_by, note, plain, quoted
from store.writing.corrections import add_note

LONGEST_NOTE, LONGEST_MESSAGE = 500, 3_000
# A cause's label is a student's own words, so the draft names only its topic.
TOPIC_WORDS = {
    "support": "the help that you get",
    "instructor": "the teaching",
    "difficulty": "the level of difficulty",
    "assessment": "assessment",
}


async def open_note(request: Request) -> None:
    """Opens the form that asks which cause was acted on, and how."""
    await request.open_modal("I've acted on this")
    causes = actionable(await found(request, Ticket.unpack(request.value)))
    if not causes:
        await request.say("These causes are no longer shown. Ask again for a fresh answer.")
        return
    options = {f"{cause.id} {cause.topic or 'course'}": cause.label for cause in causes}
    inputs = [
        widgets.choice("cause", "On what?", options, kind="static_select"),
        widgets.text_box("note", "What did you do?", LONGEST_NOTE),
    ]
    await request.show_form("acted", "Save", inputs)


async def noted(request: Request) -> None:
    """Saves the note, and offers a draft for the students."""
    app, course = request.app, Ticket.unpack(request.value).course
    await request.require_staff(course)
    cause, topic = request.answers["cause"].split()
    did = request.answers["note"]
    if not did:
        raise BackrowError("The note was blank, so nothing is saved. Say what you did.")
    await app.db.write(add_note, course, int(cause), did, app.now().date())
    subject = TOPIC_WORDS.get(topic, f"the {topic}")
    draft = f"You said that {subject} could be better.\nWhat we did: {did}"
    document = [
        [plain("Noted. Digests will show this cause before and after.")],
        [
            led_by("A draft for your students"),
            *(quoted(line) for line in draft.split("\n")),
        ],
    ]
    can_send = bool(app.courses[course].student_channels)
    edit = course_button("Edit and send", "draft", course, draft)
    await request.tell(document, widgets.row([edit] if can_send else []))


async def open_draft(request: Request) -> None:
    """Opens the form in which the draft is edited."""
    await request.open_modal("You said, we did")
    choice = await picked(request)
    await _show_draft(request, choice.course, choice.about)


async def open_survey_draft(request: Request) -> None:
    """Opens the same form on the draft for a whole survey, with as many points as it holds."""
    await request.open_modal("You said, we did")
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
        widgets.text_box("message", "Message", LONGEST_MESSAGE, initial=draft),
        widgets.choice("channel", "Channel", channels, kind="static_select"),
        *as_blocks([[note("Students will read this. Do not quote any of them.")]]),
    ]
    await request.show_form("draft", "Send", blocks)


async def send_draft(request: Request) -> None:
    """Posts the edited draft to a student channel."""
    app, course = request.app, (await picked(request)).course
    channel, text = request.answers["channel"], request.answers["message"]
    if channel not in app.courses[course].student_channels or not text:
        raise BackrowError("Nothing was sent. Write a message, and choose a student channel.")
    if any(gap in text for gap in GAPS):
        advice = "Nothing was sent, as the draft still has a gap in brackets. Here is your text."
        await request.tell([[plain(advice)], [quoted(line) for line in text.splitlines() if line]])
        return
    heading = led_by("You said, we did", f" · from the staff of {course}")
    key = hashlib.sha256(json.dumps([course, channel, text]).encode()).hexdigest()
    message = Message([[heading, *(plain(line) for line in text.splitlines())]])
    is_new = await send_once(app, room(channel), f"we-did/{app.now().date()}/{key}", message)
    await request.say("Sent to your students." if is_new else "That was already sent today.")
