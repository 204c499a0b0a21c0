"""The stand-in works with the real Bolt, and refuses what Slack refuses."""

import pytest
from slack_bolt.adapter.socket_mode.async_handler import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.errors import SlackApiError
from slack_sdk.webhook.async_client import AsyncWebhookClient

from domain.person import Person
from tests.standins import slack_fixtures
from tests.standins.slack_blocks import block_errors, view_errors
from tests.standins.slack_fixtures import ANA, BEN, CLASS, STAFF_ROOM, TEACHER

fake, slack = slack_fixtures.fake, slack_fixtures.slack


def plain(text):
    return {"type": "plain_text", "text": text}


def section(text="Hello", **more):
    return {"type": "section", "text": plain(text), **more}


def button(text="Open", **more):
    return {"type": "button", "text": plain(text), **more}


def choice(kind="static_select", count=2):
    options = [{"text": plain(f"Option {n}"), "value": str(n)} for n in range(count)]
    return {"type": kind, "action_id": "pick", "options": options}


def actions(*elements):
    return {"type": "actions", "elements": list(elements)}


FORM = {
    "type": "modal",
    "callback_id": "form",
    "title": plain("Pulse"),
    "submit": plain("Send"),
    "blocks": [
        {"type": "input", "block_id": "rating", "label": plain("Rating"), "element": choice()},
        {
            "type": "input",
            "block_id": "why",
            "label": plain("Why is that?"),
            "element": {"type": "plain_text_input", "action_id": "text"},
        },
    ],
}


@pytest.fixture
async def heard(fake, slack):
    """Runs a small Bolt app, and gives the message events that it heard."""
    app, heard = AsyncApp(client=slack.client), []

    @app.event("message")
    async def message(event):
        heard.append(event)

    @app.event("app_mention")
    async def mention(say):
        await say("You called?")

    @app.event("app_home_opened")
    async def home(event, client):
        view = {"type": "home", "blocks": [actions(choice())]}
        await client.views_publish(user_id=event["user"], view=view)

    @app.action("pick")
    async def pick(ack, action, body):
        await ack()
        await slack.post(Person("slack", body["user"]["id"]), action["selected_option"]["value"])

    @app.command("/backrow")
    async def command(ack, respond):
        await ack("Looking")
        await respond(blocks=[section("Found"), actions(button(action_id="open"))])

    @app.action("open")
    async def open_form(ack, body, client):
        await ack()
        await client.views_open(trigger_id=body["trigger_id"], view=FORM)

    @app.view("form")
    async def form(ack, view):
        values = view["state"]["values"]
        rating, why = values["rating"]["pick"]["selected_option"], values["why"]["text"]
        thanks = FORM | {"blocks": [section(f"{rating['value']}: {why['value']}")]}
        await ack(response_action="update", view=thanks)

    handler = AsyncSocketModeHandler(app, fake.app_token, ping_interval=0.2)
    await handler.connect_async()
    await fake.connected()
    yield heard
    await handler.close_async()


async def test_a_command_a_button_and_a_form(fake, heard):
    await fake.command(TEACHER, CLASS, "why?")
    await fake.wait_for("response", text="Looking")
    answer = await fake.wait_for("response", text="Found", user=TEACHER)
    assert answer.buttons == ["Open"]
    await fake.click(TEACHER, answer, "Open")
    await fake.submit(TEACHER, await fake.wait_for("modal"), {"rating": "Option 1", "Why": "Pace"})
    assert "1: Pace" in (await fake.wait_for("modal")).text
    assert not fake.seen_by(ANA) and not fake.refusals


async def test_home_and_a_picker(fake, heard):
    await fake.open_home(TEACHER)
    await fake.click(TEACHER, await fake.wait_for("home"), "Option 1")
    assert (await fake.wait_for("message", user=TEACHER)).text == "1"


async def test_a_mention_is_also_a_message_and_a_retry_is_a_repeat(fake, heard):
    ts = await fake.mention(ANA, CLASS, "hello")
    assert await fake.wait_for(channel=CLASS) in fake.seen_by(BEN)
    await fake.redeliver(fake.envelopes[0])
    await fake.until(lambda: len(heard) == 2)
    assert [event["ts"] for event in heard] == [ts, ts]


async def test_bolt_reconnects_and_misses_what_was_said_meanwhile(fake, heard):
    await fake.refresh_socket()
    await fake.connected()
    fake.drop_socket()
    await fake.say(ANA, CLASS, "unheard")
    await fake.connected()
    await fake.say(ANA, CLASS, "heard")
    assert [event["text"] for event in await fake.until(lambda: heard)] == ["heard"]


@pytest.mark.parametrize(
    ("build", "limit"),
    [
        (lambda n: [section()] * n, 50),
        (lambda n: [section("x" * n)], 3000),
        (lambda n: [section(fields=[plain("x")] * n)], 10),
        (lambda n: [section(fields=[plain("x" * n)])], 2000),
        (lambda n: [section(block_id="x" * n)], 255),
        (lambda n: [section(block_id="same")] * n, 1),
        (lambda n: [{"type": "header", "text": plain("x" * n)}], 150),
        (lambda n: [{"type": "context", "elements": [plain("x")] * n}], 10),
        (lambda n: [actions(*[button()] * n)], 25),
        (lambda n: [actions(*[button(action_id="same")] * n)], 1),
        (lambda n: [actions(button("x" * n))], 75),
        (lambda n: [section(accessory=button(value="x" * n))], 2000),
        (lambda n: [actions(choice(count=n))], 100),
        (lambda n: [actions(choice("radio_buttons", n))], 10),
        (lambda n: [actions(choice("overflow", n))], 5),
        (lambda n: [{"type": "markdown", "text": "x" * 1000}] * n, 12),
    ],
)
def test_each_block_limit_is_exact(build, limit):
    assert not block_errors(build(limit))
    assert block_errors(build(limit + 1))


@pytest.mark.parametrize(
    "change",
    [
        {"title": plain("x" * 25)},
        {"submit": None},
        {"private_metadata": "x" * 3001},
        {"blocks": [section()] * 101},
        {"blocks": [section("")]},
        {"blocks": [{"type": "invented"}]},
    ],
)
def test_view_limits(change):
    assert not view_errors(FORM)
    assert view_errors(FORM | change)


async def test_the_api_refuses_bad_blocks_and_stale_triggers(fake, slack):
    with pytest.raises(SlackApiError, match="invalid_blocks"):
        await slack.client.chat_postMessage(channel=CLASS, text="x", blocks=[section("")])
    with pytest.raises(SlackApiError, match="user_not_in_channel"):
        await slack.client.chat_postEphemeral(channel=STAFF_ROOM, user=ANA, text="x")
    trigger = fake.new_trigger(ANA)
    await slack.client.views_open(trigger_id=trigger, view=FORM)
    with pytest.raises(SlackApiError, match="exchanged_trigger_id"):
        await slack.client.views_open(trigger_id=trigger, view=FORM)
    fake.trigger_seconds = 0
    with pytest.raises(SlackApiError, match="expired_trigger_id"):
        await slack.client.views_open(trigger_id=fake.new_trigger(ANA), view=FORM)


async def test_a_response_url_works_five_times(fake):
    hook = AsyncWebhookClient(fake.new_response_url(ANA, CLASS))
    assert [(await hook.send(text="x")).status_code for _ in range(6)] == [200] * 5 + [404]
