"""Sends messages in Moodle, and collects those that are sent to Backrow's account."""

import hashlib
from datetime import datetime
from html import escape

from connectors.html import html_to_text
from connectors.moodle.client import Client, Record
from connectors.moodle.errors import Refusal
from connectors.moodle.people import person_of, user_id_of
from connectors.platform.interfaces import Incoming, Messenger, Outgoing, Undeliverable
from domain.person import Recipient

HTML_FORMAT = 1
UNREAD, READ_OR_UNREAD = 0, 2
MESSAGES_SEARCHED = 200
UNREACHABLE = (
    "They accept messages from contacts only, share no course with Backrow's account, or no "
    "longer exist. Allow moodle/site:messageanyuser and moodle/site:sendmessage in the "
    "account's System role."
)


class MoodleMessenger(Messenger):
    """Marks each message with its key in an HTML comment, and looks for the mark before sending."""

    def __init__(self, client: Client) -> None:
        self.client = client

    async def send_once(
        self, to: Recipient, key: str, message: Outgoing, first_try: datetime
    ) -> None:
        """Sends each block's `html` as a message, but for those already sent under `key`."""
        sent = await self._sent_to(to)
        digest = hashlib.sha256(key.encode()).hexdigest()[:24]
        parts = [block["html"] for block in message.blocks] or [escape(message.text)]
        for part, html in enumerate(parts):
            mark = f"<!-- backrow {digest} {part} -->"
            if not any(mark in earlier["smallmessage"] for earlier in sent):
                await self._send(to, html + mark)

    async def inbox(self) -> list[Incoming]:
        """Lists unread messages, oldest first. Each comes again until it is marked read."""
        answer = await self.client.call(
            "core_message_get_messages",
            useridto=(await self.client.account()).id,
            useridfrom=0,
            type="conversations",
            read=UNREAD,
            newestfirst=False,
        )
        records = sorted(answer["messages"], key=lambda record: record["id"])
        return [_incoming(record) for record in records]

    async def mark_read(self, message: Incoming) -> None:
        """Takes a message out of the inbox."""
        try:
            await self.client.call("core_message_mark_message_read", messageid=message.id)
        except Refusal as refusal:
            # Moodle looks among the unread only, and a lost reply makes this call come twice.
            if refusal.code != "invalidrecordunknown":
                raise

    async def _sent_to(self, person: Recipient) -> list[Record]:
        try:
            answer = await self.client.call(
                "core_message_get_messages",
                useridto=user_id_of(person),
                useridfrom=(await self.client.account()).id,
                type="conversations",
                read=READ_OR_UNREAD,
                newestfirst=True,
                limitnum=MESSAGES_SEARCHED,
            )
        except Refusal as refusal:
            if refusal.code == "invaliduser":
                raise _undeliverable(person) from None
            raise
        return answer["messages"]

    async def _send(self, person: Recipient, html: str) -> None:
        # One to a call: a refused recipient fails a whole batch, though the rest is delivered.
        message = {"touserid": user_id_of(person), "text": html, "textformat": HTML_FORMAT}
        [result] = await self.client.call_once(
            "core_message_send_instant_messages", messages=[message]
        )
        if result["msgid"] == -1:
            raise _undeliverable(person)


def _undeliverable(person: Recipient) -> Undeliverable:
    return Undeliverable(f"Moodle would not deliver a message to {person}. {UNREACHABLE}")


def _incoming(record: Record) -> Incoming:
    is_html = record["fullmessageformat"] == HTML_FORMAT
    text = html_to_text(record["smallmessage"]) if is_html else record["fullmessage"]
    return Incoming(record["id"], person_of(record["useridfrom"]), text)
