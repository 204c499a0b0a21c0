"""Which function handles each thing that Slack delivers."""

import logging
from collections.abc import Awaitable, Callable, Hashable
from functools import partial

from bot.app import App
from bot.failures import describe, is_refusal
from bot.slack import home, linking, questions, undoing, uploads
from bot.slack.findings import acting, correcting, details, you_said
from bot.slack.memory import Memory
from bot.slack.request import Request
from bot.slack.students import pulse_form
from bot.slack.students.listening import take_in
from bot.slack.workspace import courses_in
from connectors.slack.declaration import student_channels
from connectors.slack.messages import Json, is_by_a_person
from lexicons.locales.speaking import speaking

Handler = Callable[[Request], Awaitable[None]]

BUTTONS: dict[str, Handler] = {
    "ask": questions.course_picked,
    "page": details.show_page,
    "turn": details.show_page,
    "chart": details.show_chart,
    "report": details.send_report,
    "open": details.send_link,
    "open_programme": details.send_programme_link,
    "correct": correcting.open_form,
    "acted": acting.open_note,
    "draft": you_said.open_draft,
    "survey_draft": you_said.open_survey_draft,
    "pulse": pulse_form.open_form,
    "pulse_send": pulse_form.submitted,
    "import": uploads.confirmed,
    "undo": undoing.offered,
    "undo_now": undoing.confirmed,
}
FORMS: dict[str, Handler] = {
    "correct": correcting.submitted,
    "acted": acting.noted,
    "draft": you_said.send_draft,
    "link": linking.submitted,
    "pulse": pulse_form.submitted,
}
log = logging.getLogger(__name__)


async def handle(app: App, memory: Memory, body: Json) -> None:
    """Hands a delivery to its handler, once, and tells the person of any failure."""
    if not memory.is_new(_delivery(body)):
        return
    event = body.get("event", {})
    if event.get("type") == "message" and event["channel"] in student_channels(app.courses):
        async with memory.turns[event["channel"]]:
            await take_in(app, event)
    elif handler := _handler(body):
        request = Request.of(app, memory, body)
        with speaking(app.config.language_of(*courses_in(app, request.channel))):
            await _reply(handler, request)


async def _reply(handler: Handler, request: Request) -> None:
    try:
        await handler(request)
    except Exception as error:
        # A refusal is not logged: its time could point to a student.
        if not is_refusal(error):
            log.warning("Could not answer in Slack: %s", describe(error))
        await request.say(describe(error))


def _delivery(body: Json) -> Hashable:
    """The same for a retry, for a mention that is edited, and for a message found in history."""
    if event := body.get("event"):
        is_to_the_bot = event["type"] == "app_mention" or event.get("channel_type") == "im"
        return (event["channel"], event["ts"]) if is_to_the_bot else body["event_id"]
    return body["view"]["id"] if body.get("type") == "view_submission" else body["trigger_id"]


async def _commanded(request: Request) -> None:
    await (linking.open_form if linking.is_order(request) else questions.asked)(request)


def _handler(body: Json) -> Handler | None:
    match body:
        case {"command": _}:
            return _commanded
        case {"type": "block_actions", "actions": [{"action_id": action}]}:
            return BUTTONS.get(action.partition(":")[0])
        case {"type": "view_submission", "view": {"callback_id": form}}:
            return FORMS.get(form)
        case {"event": {"type": "app_home_opened", "tab": "home"}}:
            return home.opened
        case {"event": event} if not is_by_a_person(event):
            return None
        case {"event": {"channel_type": "im", "files": files}}:
            return partial(uploads.received, files=files)
        case {"event": {"channel_type": "im"} | {"type": "app_mention"}}:
            return questions.asked
        case {"event": {"type": "message", "thread_ts": _}}:
            return questions.overheard
    return None
