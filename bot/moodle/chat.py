"""Answers messages sent to the bot's Moodle account."""

from bot.app import App
from bot.conversation import opting_out
from bot.conversation.access import courses_of
from bot.conversation.asking import find, named_course, understand
from bot.failures import logged
from connectors.moodle.site import Moodle, Undeliverable
from domain.errors import BackrowError
from domain.query import Query
from reports.render.text import as_text
from reports.wording.answers import answer_document


class MoodleChat:
    def __init__(self, app: App, moodle: Moodle) -> None:
        self._app, self._moodle = app, moodle
        # Each teacher's last course and question, for follow-ups.
        self._last: dict[str, tuple[str, Query | None]] = {}

    async def answer_inbox(self) -> None:
        for message in await self._moodle.inbox():
            with logged("answer a Moodle message"):
                reply = await self._reply(message.sender, message.text)
                try:
                    await self._moodle.send_once(message.sender, f"reply/{message.id}", reply)
                except Undeliverable:
                    await self._moodle.mark_read(message.id)
                    raise
                await self._moodle.mark_read(message.id)

    async def _reply(self, person: str, text: str) -> str:
        app, today = self._app, self._app.now().date()
        if opting_out.REQUEST.match(text):
            return await opting_out.opt_out(app, person)
        if not (courses := await courses_of(app, person)):
            return opting_out.NOT_STAFF
        last_course, previous = self._last.get(
            person, (courses[0] if len(courses) == 1 else "", None)
        )
        try:
            course = named_course(text, today, courses) or last_course
            if course not in courses:
                return f"Which course? Ask again with its name: {', '.join(courses)}."
            query = await app.db.read(understand, course, text, today, previous)
        except BackrowError as error:
            return str(error)
        self._last[person] = course, previous if query.intent == "help" else query
        return as_text(answer_document(await app.db.read(find, course, query, today), today))
