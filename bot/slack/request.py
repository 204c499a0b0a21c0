"""Who is asking, and the ways to answer them that nobody else can read."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from bot.app import App
from bot.conversation.access import courses_of, staff_recipients
from bot.slack import widgets
from bot.slack.memory import Memory
from bot.slack.workspace import slack_of
from connectors.slack.client import SlackError
from connectors.slack.messages import Json, person, room
from connectors.slack.workspace import Slack
from domain.errors import BackrowError
from domain.person import Person
from lexicons.locales.messages import _
from lexicons.locales.speaking import speak
from reports.render.block_kit import Block, as_blocks, plain_text, spoken
from reports.wording.document import Document, plain


@dataclass
class Request:
    """One thing that a person typed, pressed or submitted."""

    app: App
    memory: Memory
    person: Person
    channel: str | None = None
    thread: str | None = None
    # The lasting message that asked, or that holds the button.
    message: str | None = None
    # What was typed, or the value of the button that was pressed or that opened the form.
    value: str = ""
    answers: dict[str, str] = field(default_factory=dict)
    response_url: str | None = None
    trigger: str = ""
    # The name of the button.
    action: str = ""
    # Whether the button is on a message that only this person sees.
    on_ephemeral: bool = False
    # The id and title of the modal that this request has opened.
    _modal: tuple[str, str] | None = None

    @classmethod
    def of(cls, app: App, memory: Memory, body: Json) -> Self:
        """Reads an event, a command, a form or the press of a button."""
        if event := body.get("event"):
            return cls(
                app,
                memory,
                person(event["user"]),
                channel=event["channel"],
                thread=event.get("thread_ts"),
                message=event.get("ts"),
                value=event.get("text") or "",
            )
        if "command" in body:
            return cls(
                app,
                memory,
                person(body["user_id"]),
                channel=body["channel_id"],
                value=body.get("text", ""),
                response_url=body["response_url"],
                trigger=body["trigger_id"],
            )
        who = person(body["user"]["id"])
        if body["type"] == "view_submission":
            channel, thread, message, value, url = json.loads(body["view"]["private_metadata"])
            answers = widgets.answers(body["view"])
            return cls(app, memory, who, channel, thread, message, value, answers, url)
        holder = body["container"]
        ephemeral = bool(holder.get("is_ephemeral"))
        return cls(
            app,
            memory,
            who,
            channel=holder.get("channel_id"),
            thread=holder.get("thread_ts"),
            message=None if ephemeral else holder.get("message_ts"),
            value=body["actions"][0]["value"],
            answers=widgets.answers(body),
            response_url=body.get("response_url"),
            trigger=body["trigger_id"],
            action=body["actions"][0]["action_id"].partition(":")[0],
            on_ephemeral=ephemeral,
        )

    @property
    def slack(self) -> Slack:
        """Gives the workspace."""
        return slack_of(self.app)

    @property
    def is_direct(self) -> bool:
        """Tells whether this is known to come from a direct message to the bot, or the Home tab.

        A command works in anyone's direct messages, but only the bot's own show it lasting ones.
        """
        return self.channel is None or (self.channel.startswith("D") and bool(self.message))

    async def courses(self) -> list[str]:
        """Names the courses whose staff this person is on."""
        try:
            return sorted(await courses_of(self.app, self.person))
        except SlackError as error:
            raise BackrowError(
                _("I cannot check who you are just now. {error}", error=error)
            ) from None

    def speak_of(self, *courses: str) -> None:
        """Has the rest of the reply come in these courses' language."""
        speak(self.app.config.language_of(*courses))

    async def require_staff(self, course: str) -> None:
        """Refuses anyone who is not on the course's staff."""
        self.speak_of(course)
        if course not in await self.courses():
            raise BackrowError(_("That is only for the members of the course's staff channel."))

    async def say(self, text: str) -> None:
        """Tells this person alone one line."""
        await self.tell([[plain(text)]])

    async def tell(
        self, document: Document, extras: Sequence[Block] = (), *, replace: bool = False
    ) -> None:
        """Shows this person alone a document. `replace` reuses the button's message, if private."""
        text, blocks = _rendered(document, extras)
        if self._modal:
            id, title = self._modal
            await self.slack.private.update_modal(id, widgets.modal(title, blocks))
            return
        with suppress(SlackError):  # the address has expired, or the bot is not in that channel
            if url := self.response_url:
                replace = replace and (self.on_ephemeral or self.is_direct)
                respond = self.slack.private.respond
                await respond(url, text, blocks, self.thread, replace=replace)
                return
            if self.channel and not self.is_direct:
                whisper = self.slack.private.whisper
                await whisper(self.person, self.channel, text, blocks, self.thread)
                return
        await self.write(document, extras)

    async def write(self, document: Document, extras: Sequence[Block] = ()) -> None:
        """Sends this person a direct message, which lasts."""
        thread = self.thread if self.is_direct and self.message else None
        await self.slack.post(self.person, *_rendered(document, extras), thread)

    async def is_among_staff(self, course: str) -> bool:
        """Tells whether this came from a lasting message in the course's own staff channel."""
        staff_channel = self.app.courses[course].staff_channel
        if self.message and self.channel and self.channel == staff_channel:
            with suppress(BackrowError):
                return await staff_recipients(self.app, course) == [room(self.channel)]
        return False

    async def share(self, course: str, document: Document, extras: Sequence[Block] = ()) -> None:
        """Replies in the thread if that is in the course's staff channel, and else privately."""
        if self.channel and await self.is_among_staff(course):
            thread = self.thread or self.message
            await self.slack.post(self.channel, *_rendered(document, extras), thread)
        else:
            await self.tell(document, extras, replace=self.action == "ask")

    async def redraw(self, course: str, document: Document, extras: Sequence[Block]) -> None:
        """Rewrites the button's message, if it lasts and is still out of students' sight."""
        if self.channel and self.message and (self.is_direct or await self.is_among_staff(course)):
            await self.slack.update(self.channel, self.message, *_rendered(document, extras))

    async def open_modal(self, title: str, *courses: str) -> None:
        """Opens a waiting form. Call it before any check, since Slack allows three seconds.

        Its title is translated here, into the language of the courses that it is about.
        """
        self.speak_of(*courses)
        title = _(title)
        waiting = widgets.modal(title, as_blocks([[plain(_("One moment…"))]]))
        self._modal = await self.slack.private.open_modal(self.trigger, waiting), title

    async def show_form(self, name: str, submit: str, blocks: Sequence[Block]) -> None:
        """Fills the open modal. Its submission comes back with this request's place and value."""
        assert self._modal
        id, title = self._modal
        await self.slack.private.update_modal(id, self._form(name, title, submit, blocks))

    async def open_form(self, name: str, title: str, submit: str, blocks: Sequence[Block]) -> None:
        """Opens a form that is ready, in one call to Slack."""
        await self.slack.private.open_modal(self.trigger, self._form(name, title, submit, blocks))

    def _form(self, name: str, title: str, submit: str, blocks: Sequence[Block]) -> Block:
        # A reply to `response_url` counts towards no method's rate limit.
        origin = [self.channel, self.thread, self.message, self.value, self.response_url]
        return widgets.modal(title, blocks) | {
            "callback_id": name,
            "submit": plain_text(submit),
            "private_metadata": json.dumps(origin, ensure_ascii=False),
        }


def _rendered(document: Document, extras: Sequence[Block]) -> tuple[str, list[Block]]:
    blocks = [*as_blocks(document), *extras]
    return spoken(blocks), blocks
