"""Answers the messages that wait in a platform's inbox."""

from collections import defaultdict
from dataclasses import dataclass

from bot.app import App
from bot.conversation import stopping
from bot.conversation.access import with_limits
from bot.conversation.loop import Asked, converse
from bot.conversation.platform_chat import PlatformChat
from bot.failures import logged
from bot.front import Message, front_of
from bot.questions.course_names import naming_in
from connectors.platform.interfaces import Incoming, Messenger, Undeliverable
from domain.person import Person
from domain.query import Query
from lexicons.locales.messages import _
from reports.findings.records import Finding
from reports.wording.answers.by_kind import answer_document
from reports.wording.answers.set_replies import CHAT_NOTICES
from reports.wording.document import Document


@dataclass
class Thread:
    """The course and the question that one person last asked about."""

    course: str | None = None
    query: Query | None = None


class Inbox:
    """One platform's inbox, with each person's thread."""

    def __init__(self, app: App, messenger: Messenger) -> None:
        self._app, self._messenger = app, messenger
        self._threads: defaultdict[Person, Thread] = defaultdict(Thread)

    async def answer_all(self) -> None:
        """Answers each unread message. One whose answer may yet be delivered stays unread."""
        messenger = self._messenger
        for message in await messenger.inbox():
            chat = InboxChat(self._app, messenger, message, self._threads[message.sender])
            with logged(f"answer a {message.sender.platform.title()} message"):
                try:
                    await converse(chat, message.text)
                except Undeliverable:
                    await messenger.mark_read(message)
                    raise
                await messenger.mark_read(message)


class InboxChat(PlatformChat):
    """The reply to one message."""

    def __init__(self, app: App, messenger: Messenger, message: Incoming, thread: Thread) -> None:
        super().__init__(app, message.sender)
        self._messenger, self._key, self._thread = messenger, f"reply/{message.id}", thread

    async def tell(self, document: Document) -> None:
        outgoing = front_of(self.app, self.person.platform).lay_out(Message(document))
        await self._messenger.send_once(self.person, self._key, outgoing, self.app.now())

    async def choose_course(self, text: str, taught: list[str]) -> str | None:
        named = naming_in(text, taught).courses
        if not named and (wish := stopping.wish_in(text)):
            await self.app.db.write(stopping.save_wish, self.person, None, wish)
            await self.say(stopping.reply(wish, None))
            return None
        likely = named or [name for name in taught if name == self._thread.course] or taught
        if len(likely) == 1:
            return likely[0]
        self.await_course(text, taught)
        await self.say(
            _("Which course? Reply with its name: {courses}.", courses=", ".join(likely))
        )
        return None

    async def recall(self, text: str) -> Query | None:
        return self._thread.query

    def remember(self, asked: Asked) -> None:
        self._thread.query = asked.query

    async def show(self, asked: Asked, finding: Finding) -> None:
        self._thread.course = asked.course
        document = answer_document(finding, self.today, notices=CHAT_NOTICES)
        await self.tell(await with_limits(self.app, self.person, asked.course, document))
