"""A chat with someone on a platform, who may be a teacher or a student."""

import re
from abc import abstractmethod
from collections.abc import Callable

from bot.app import App
from bot.conversation import distress, inviting, opting_out, stopping, subjects
from bot.conversation.access import courses_of
from bot.conversation.loop import Chat, T
from bot.conversation.programmes import programme_findings
from bot.front import Message
from bot.questions.course_names import naming_in
from bot.questions.words import in_english
from bot.service.outbox import send_once
from domain.errors import BackrowError
from domain.person import Person
from lexicons.locales.messages import _
from reports.wording.document import Document, plain
from reports.wording.programmes import programme_document
from store.database import Store

# All that may stand beside a course's name in an answer to "Which course?".
BESIDE_A_NAME = re.compile(
    r"(?i)(\W|\b(the|for|in|about|course|one|it|its|is|s|i|mean|meant|sorry|please|thanks)\b)*"
)


class PlatformChat(Chat):
    """Lets anyone opt out, points anyone at risk to help, and admits staff and leads alone."""

    def __init__(self, app: App, person: Person) -> None:
        self.app, self.person, self.today = app, person, app.now().date()

    @abstractmethod
    async def tell(self, document: Document) -> None:
        """Shows this person something that nobody else can read."""

    async def say(self, text: str) -> None:
        """Tells them the same way something in plain words."""
        await self.tell([[plain(line) for line in part.split("\n")] for part in text.split("\n\n")])

    async def courses(self) -> list[str]:
        """Names the courses whose findings this person may see."""
        return await courses_of(self.app, self.person)

    def language_of(self, *courses: str) -> str:
        return self.app.config.language_of(*courses)

    async def read(self, work: Callable[[Store], T]) -> T:
        return await self.app.db.read_for(self.person, work)

    async def admit(self, text: str) -> list[str] | None:
        if opting_out.REQUEST.fullmatch(text):
            await self.say(await opting_out.opt_out(self.app, self.person))
            return None
        try:
            taught = await self.courses()
        except BackrowError:
            if await self._comforts(text):
                return None
            raise
        if (not taught or distress.is_about_oneself(text)) and await self._comforts(text):
            return None
        if not (taught or self.app.config.led_by(self.person)):
            await self.say(opting_out.reply_to_student(text))
            return None
        return taught

    async def answer_across(self, text: str, taught: list[str]) -> bool:
        led, today = self.app.config.led_by(self.person), self.today
        if not taught and inviting.REQUEST.fullmatch(in_english(text)):
            await self.tell(inviting.invitation(self.app, self.person))
            return True
        found = await self.read(lambda store: programme_findings(store, text, today, led, taught))
        if found:
            await self.tell([lines for each in found for lines in programme_document(each)])
        return bool(found)

    def resume(self, text: str, taught: list[str]) -> tuple[str, str] | None:
        question, naming = self.app.unplaced.pop(self.person, None), naming_in(text, taught)
        if question and len(naming.courses) == 1 and _only_names(naming.rest):
            return naming.courses[0], question
        if question and naming.courses and _only_names(naming.rest):
            self.app.unplaced[self.person] = question
        return None

    def await_course(self, text: str, taught: list[str]) -> None:
        """Keeps a question until this person says which course it is about."""
        if not _only_names(naming_in(text, taught).rest):
            self.app.unplaced[self.person] = text

    async def obey(self, course: str, text: str) -> bool:
        text = naming_in(text, [course]).rest
        if inviting.REQUEST.fullmatch(in_english(text)):
            await self.tell(inviting.invitation(self.app, self.person, course))
            return True
        if order := subjects.order_in(text):
            await self.say(await self.app.db.write(subjects.obey, course, order))
            return True
        if not (wish := stopping.wish_in(text)):
            return False
        directory = self.app.connections[self.person.platform].directory
        room = await directory.staff_room(course, self.app.courses[course])
        await self.app.db.write(stopping.save_wish, room or self.person, course, wish)
        reply = stopping.reply(wish, course)
        await self.say(reply)
        if room:  # colleagues would otherwise not know why the digests end
            key = f"wish/{room}/{self.app.now().timestamp()}/{wish}"
            told = _("At the wish of one of this channel's members: {reply}", reply=reply)
            await send_once(self.app, room, key, Message([[plain(told)]]))
        return True

    async def _comforts(self, text: str) -> bool:
        """Points to help if the text shows its writer at risk, and tells whether it did."""
        if reply := await distress.reply_to_distress(self.app, self.person, text):
            await self.say(reply)
        return bool(reply)

    async def refuse(self, error: BackrowError) -> None:
        await self.say(str(error))


def _only_names(beside_the_name: str) -> bool:
    return bool(BESIDE_A_NAME.fullmatch(in_english(beside_the_name)))
