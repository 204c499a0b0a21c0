"""A stand-in for Slack on loopback, which the real SDK and Bolt talk to.

    async with FakeSlack() as slack:
        ada = slack.add_user("Ada Quill")
        staff = slack.add_channel("stat101-staff", [ada], private=True)
        ...  # start the bot with slack.api_url, slack.bot_token and slack.app_token
        await slack.connected()
        await slack.command(ada, staff, "why negative on lectures?")
        answer = await slack.wait_for(text="too fast", user=ada)
        await slack.click(ada, answer, "Wrong label?")
        await slack.submit(ada, await slack.wait_for("modal"), {"Label": "Positive"})

People and channels are bare ids, and text is in Slack's markup, as an app receives it. An action
returns once the app has acked it. With no app connected, a message is kept and its event is lost.
See `slack_state` for setting up and inspecting, and `slack_server` for faults.
"""

import asyncio
import contextlib
import mimetypes

from connectors.slack.admin.manifest import manifest
from tests.standins.slack_blocks import walk
from tests.standins.slack_server import PATIENCE_SECONDS, Server
from tests.standins.slack_state import BOT, TEAM

APP = manifest()
MESSAGE_EVENTS = {"channel": "message.channels", "group": "message.groups", "im": "message.im"}


class FakeSlack(Server):
    """It grants the scopes and sends the events that Backrow's manifest asks for."""

    bot = BOT

    def __init__(self):
        super().__init__(APP["oauth_config"]["scopes"]["bot"])
        self.subscribed = set(APP["settings"]["event_subscriptions"]["bot_events"])
        # Every event that happened, whether or not an app was there to hear it.
        self.events = []
        self._awaited = set()
        self._echoes = set()

    async def __aexit__(self, *error):
        for echo in self._echoes:
            echo.cancel()
        await super().__aexit__(*error)

    async def wait_for(self, kind=None, *, timeout=PATIENCE_SECONDS, **filters):
        """The oldest match of `sent(kind, **filters)` that no earlier wait has returned."""
        found = await self.until(
            lambda: [item for item in self.sent(kind, **filters) if item not in self._awaited],
            f"{kind or 'anything'} {filters}",
            timeout,
        )
        self._awaited.add(found[0])
        return found[0]

    async def say(self, user, channel, text, **fields):
        """Returns the `ts`. `fields` may hold `thread_ts`, `subtype`, or `at` to backdate it."""
        ts = self.add_message(user, channel, text, **fields)
        conversation = self.channels[channel]
        message = conversation.messages[ts]
        await self._message_event(conversation, message)
        if f"<@{BOT}>" in text and conversation.kind != "im" and BOT in conversation.members:
            await self.emit(message | {"type": "app_mention", "channel": channel})
        return ts

    async def mention(self, user, channel, text, **fields):
        return await self.say(user, channel, f"<@{BOT}> {text}", **fields)

    async def dm(self, user, text, **fields):
        return await self.say(user, self.dm_channel(user), text, **fields)

    async def send_file(self, user, name, data, *, text="", channel=None):
        """To the bot, unless a channel is given. Returns the file as an event describes it."""
        file = self.new_file(name, len(data))
        file.update(data=data, complete=True)
        file["info"]["mimetype"] = mimetypes.guess_type(name)[0] or "application/octet-stream"
        channel = channel or self.dm_channel(user)
        await self.say(user, channel, text, subtype="file_share", files=[file["info"]])
        return file["info"]

    async def edit(self, channel, ts, text):
        old = self.channels[channel].messages[ts]
        edited = {"user": old["user"], "ts": self.new_ts()}
        await self._change(channel, old | {"text": text, "edited": edited})

    async def unfurl(self, channel, ts):
        """Adds a link's preview: a change that leaves the text as it was."""
        old = self.channels[channel].messages[ts]
        await self._change(channel, old | {"attachments": [{"title": "A page"}]})

    async def delete(self, channel, ts):
        conversation = self.channels[channel]
        if conversation.replies(ts):
            stone = {"type": "message", "subtype": "tombstone", "user": "USLACKBOT", "ts": ts}
            await self._change(channel, stone | {"text": "This message was deleted."})
        else:
            gone = {"deleted_ts": ts, "previous_message": conversation.messages.pop(ts)}
            await self._hidden_event(conversation, "message_deleted", gone)

    async def open_home(self, user, tab="home"):
        channel = self.dm_channel(user)
        await self.emit({"type": "app_home_opened", "user": user, "channel": channel, "tab": tab})

    async def command(self, user, channel, text="", command="/backrow"):
        """Returns the ack's payload. An answer in the ack is shown as a `response`."""
        assert command in [known["command"] for known in APP["features"]["slash_commands"]]
        payload = {
            "command": command,
            "text": text,
            "team_id": TEAM,
            "user_id": user,
            "channel_id": channel,
            "channel_name": self.channels[channel].name,
            "response_url": self.new_response_url(user, channel),
            "trigger_id": self.new_trigger(user),
        }
        ack = await self.deliver("slash_commands", payload)
        if ack.get("text") or ack.get("blocks"):
            self.respond(user, channel, ack)
        return ack

    async def click(self, user, shown, label, answers=None):
        """Presses a button or picks an option, by part of its label, its action id or value.

        `answers` are first put into the message's inputs, which Slack does not check.
        """
        block, element, option = _control(shown, label)
        action = {key: element[key] for key in ("type", "text", "value") if key in element}
        action |= {"action_id": element.get("action_id", "auto"), "block_id": block["block_id"]}
        if option:
            action["selected_option"] = option
        payload = self._interaction("block_actions", user) | {"actions": [action]}
        if shown.kind in ("modal", "home"):
            payload |= {"view": shown.body, "container": {"type": "view"}}
        else:
            ephemeral = shown.kind != "message"
            where = {"channel_id": shown.channel, "message_ts": shown.ts, "is_ephemeral": ephemeral}
            if thread_ts := shown.body.get("thread_ts"):
                where["thread_ts"] = thread_ts
            payload |= {
                "state": {"values": _values(shown.blocks, answers)},
                "container": {"type": "message", **where},
                "channel": {"id": shown.channel, "name": self.channels[shown.channel].name},
                "response_url": self.new_response_url(user, shown.channel, shown),
                # Slack does not send an ephemeral message back.
                **({} if ephemeral else {"message": shown.body}),
            }
        return await self.deliver("interactive", payload)

    async def submit(self, user, modal, answers=None):
        """Fills inputs, each named by block id, action id or part of its label. Returns the ack.

        An answer is typed text, an option's label or value, or a list of those.
        """
        view = modal.body
        values = _values(view["blocks"], answers)
        for block in view["blocks"]:
            if block["type"] == "input" and not block.get("optional"):
                [field] = values[block["block_id"]].values()
                assert all(field.values()), f"{block['label']['text']!r} must be filled in."
        payload = self._interaction("view_submission", user)
        ack = await self.deliver(
            "interactive", payload | {"view": view | {"state": {"values": values}}}
        )
        stack, action = self.modals.get(user, []), ack.get("response_action")
        others = [below for below in stack if below["id"] != view["id"]]
        if action == "update":
            self.stack_modal(user, self.checked_view(ack["view"], "modal", view["id"]), others)
        elif action == "push":
            self.stack_modal(user, self.checked_view(ack["view"], "modal"), stack)
        elif action == "errors":
            assert ack["errors"].keys() <= values.keys(), "An error names no input block."
        else:
            self.modals[user] = [] if action == "clear" else others
        return ack

    async def emit(self, event, subscription=None):
        """Sends any event, if the app subscribes to it and is connected."""
        event = {"event_ts": event.get("ts") or self.new_ts(), **event}
        self.events.append(event)
        if self.sockets and (subscription or event["type"]) in self.subscribed:
            payload = {"type": "event_callback", "team_id": TEAM, "event": event}
            payload["event_id"] = self.new_id("Ev")
            await self.deliver("events_api", payload, retry_attempt=0, retry_reason="")

    async def redeliver(self, envelope):
        """Sends one of `envelopes` again, as Slack does when it misses an ack."""
        retry = {"retry_attempt": 1, "retry_reason": "timeout"}
        await self.deliver(envelope["type"], envelope["payload"], **retry)

    def new_trigger(self, user):
        id = self.new_id("trigger-")
        self.triggers[id] = (user, self.seconds())
        return id

    def posted(self, conversation, message):
        async def echo():
            # An app that is shutting down need not ack its own message.
            with contextlib.suppress(AssertionError, ConnectionError):
                await self._message_event(conversation, message)

        self._echoes.add(asyncio.create_task(echo()))

    def _interaction(self, kind, user):
        who = {"user": {"id": user, "team_id": TEAM}, "team": {"id": TEAM}}
        return {"type": kind, "trigger_id": self.new_trigger(user), **who}

    async def _change(self, channel, message):
        conversation = self.channels[channel]
        change = {"message": message, "previous_message": conversation.messages[message["ts"]]}
        conversation.messages[message["ts"]] = message
        await self._hidden_event(conversation, "message_changed", change)

    async def _hidden_event(self, conversation, subtype, fields):
        event = {"type": "message", "subtype": subtype, "hidden": True, "ts": self.new_ts()}
        await self._message_event(conversation, event | fields)

    async def _message_event(self, conversation, message):
        if BOT in conversation.members and f"{conversation.scope}:history" in self.scopes:
            where = {"channel": conversation.id, "channel_type": conversation.kind}
            await self.emit(message | where, MESSAGE_EVENTS[conversation.kind])


def _best(name, candidates):
    """Of (thing, label, ids): the first that `name` names exactly, or else in part."""
    exact = [thing for thing, label, ids in candidates if name == label or name in ids]
    partial = [thing for thing, label, _ in candidates if name.lower() in label.lower()]
    assert exact or partial, f"No {name!r} among {[label for _, label, _ in candidates]}"
    return (exact or partial)[0]


def _options(element):
    offered = [option for part in walk(element) for option in part.get("options", [])]
    return [(option, option["text"]["text"], [option["value"]]) for option in offered]


def _control(shown, name):
    controls = []
    for block in shown.blocks:
        for part in walk(block):
            if part.get("type") == "button":
                ids = [part.get("action_id"), part.get("value")]
                controls.append(((block, part, None), part["text"]["text"], ids))
            elif part is not block and "type" in part:
                controls += [((block, part, o), label, ids) for o, label, ids in _options(part)]
    return _best(name, controls)


def _input(inputs, name):
    named = [
        (b, b["label"]["text"], [b["block_id"], b["element"].get("action_id")]) for b in inputs
    ]
    return _best(name, named)


def _values(blocks, answers):
    inputs = [block for block in blocks if block["type"] == "input"]
    given = {_input(inputs, name)["block_id"]: value for name, value in (answers or {}).items()}
    return {
        block["block_id"]: {
            block["element"].get("action_id", "auto"): _filled(block, given.get(block["block_id"]))
        }
        for block in inputs
    }


def _filled(block, answer):
    element = block["element"]
    kind, options = element["type"], _options(element)
    if kind in ("checkboxes", "multi_static_select"):
        field, value = "selected_options", element.get("initial_options", [])
        value = value if answer is None else [_best(name, options) for name in answer]
    elif kind == "multi_conversations_select":
        field = "selected_conversations"
        value = element.get("initial_conversations", []) if answer is None else answer
        assert len(value) <= element.get("max_selected_items", len(value))
    elif options:
        field = "selected_option"
        value = element.get("initial_option") if answer is None else _best(str(answer), options)
    elif kind.endswith("_input"):
        field, value = "value", (element.get("initial_value") if answer is None else answer) or None
        assert len(value or "") <= element.get("max_length", 3000), "Slack stops typing there."
    else:
        thing = kind.removesuffix("s_select").removesuffix("picker")
        field, value = f"selected_{thing}", answer or element.get(f"initial_{thing}")
    return {"type": kind, field: value}
