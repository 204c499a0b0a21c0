"""Honours what was sent to the bot while it could not hear, above all an opt-out."""

from bot.app import App
from bot.slack.memory import Memory
from bot.slack.questions import SlackChat, words_of
from bot.slack.request import Request
from bot.slack.workspace import slack_of
from connectors.slack.client import SlackError
from connectors.slack.messages import Json
from connectors.slack.unanswered import direct_channels, unanswered
from lexicons.locales.messages import N_, _
from lexicons.locales.speaking import speaking

# An order such as "pulse" may no longer be wanted.
AWAY = N_("I was not running when you wrote. If you still want that, please send it again.")
GONE = {"channel_not_found", "is_archived", "user_disabled", "user_not_found", "user_not_visible"}


async def answer_missed(app: App, memory: Memory) -> None:
    """Replies to each direct message that got no reply. A failure is raised after the last."""
    client, failures = slack_of(app).client, list[Exception]()
    for channel in await direct_channels(client):
        try:
            for message in await unanswered(client, channel):
                await _answer(app, memory, {**message, "channel": channel})
        except Exception as error:
            failures.append(error)
    for failure in failures:
        # Someone who has left the workspace can no longer be written to.
        if not (isinstance(failure, SlackError) and failure.code in GONE):
            raise failure


async def _answer(app: App, memory: Memory, event: Json) -> None:
    delivery = event["channel"], event["ts"]
    if not memory.is_new(delivery):
        return
    request = Request.of(app, memory, {"event": event})
    try:
        with speaking(app.config.language):
            if taught := await SlackChat(request).admit(await words_of(request)):
                request.speak_of(*taught)
                await request.say(_(AWAY))
    except Exception:
        memory.forget(delivery)
        raise
