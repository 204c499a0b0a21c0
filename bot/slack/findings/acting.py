"""[I've acted on this]: a note against a cause, and a first draft of a message about it."""

from bot.slack import widgets
from bot.slack.course_picker import course_button
from bot.slack.findings.controls import actionable
from bot.slack.findings.details import find_again
from bot.slack.findings.tickets import Ticket
from bot.slack.request import Request
from lexicons.locales.messages import N_, _
from reports.wording.document import led_by, plain, quoted
from store.writing.corrections import LONGEST_NOTE, add_note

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
    causes = actionable(await find_again(request, Ticket.unpack(request.value)))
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
