"""Answers what is typed to the bot: after `/backrow`, in a mention or in a direct message."""

import asyncio
import re
from datetime import date

from bot.conversation.access import with_limits
from bot.conversation.asking import is_plain_follow_up
from bot.conversation.loop import Asked, answer, converse
from bot.conversation.platform_chat import PlatformChat
from bot.conversation.stopping import wish_in
from bot.questions.parser import MAX_LENGTH, asks_for_more, parse
from bot.questions.words import in_english
from bot.slack import undoing
from bot.slack.course_picker import ask_which, likely_courses, picked
from bot.slack.findings.controls import buttons
from bot.slack.findings.tickets import Ticket
from bot.slack.request import Request
from bot.slack.students import pulse_schedule
from bot.slack.workspace import courses_in
from connectors.slack.markup import to_text
from domain.query import Query
from lexicons.locales.messages import _
from reports.findings.records import Finding
from reports.wording.answers.by_kind import answer_document
from reports.wording.answers.set_replies import help_document
from reports.wording.document import Document, note

# "Are the slides ready?" is more likely to be put to a colleague.
SHOP_TALK = re.compile(
    r"(?is)(is|are|was|were|do|does|did|has|have|can|could|would|should|shall) "
    r"(?!.*\b(they|them|students?|class|people)\b).*"
)


def slack_help() -> Document:
    """Gives examples of what to ask, and the orders that only Slack has."""
    orders = _(
        "“/backrow pulse” asks your students three anonymous questions. To import a "
        "survey's export, send me the file in a direct message. “/backrow imports” lists "
        "the files, and undoes one."
    )
    return [*help_document(), [note(orders)]]


class SlackChat(PlatformChat):
    """The reply to one request, which draws on its thread and on what its sender last asked."""

    def __init__(self, request: Request) -> None:
        super().__init__(request.app, request.person)
        self._request, self._memory = request, request.memory
        self._thread = request.channel, request.thread or request.message

    def language_of(self, *courses: str) -> str:
        return super().language_of(*courses or courses_in(self.app, self._request.channel))

    async def tell(self, document: Document) -> None:
        await self._request.tell(document)

    async def courses(self) -> list[str]:
        return await self._request.courses()

    async def choose_course(self, text: str, taught: list[str]) -> str | None:
        if in_english(text).lower() in ("", "help"):
            await self._request.tell(slack_help())
            return None
        # What students will see is never sent on a guess at the course.
        is_order = pulse_schedule.ORDER.fullmatch(text) or wish_in(text)
        courses = await likely_courses(self._request, text, taught, recall=not is_order)
        if len(courses) > 1:
            self.await_course(text, taught)
            await ask_which(self._request, courses, text)
            return None
        return courses[0]

    async def obey(self, course: str, text: str) -> bool:
        if undoing.is_order(text, course):
            await undoing.list_imports(self._request, course)
            return True
        if order := pulse_schedule.order_in(text, course):
            await self.say(await pulse_schedule.obey(self.app, course, order))
        return bool(order) or await super().obey(course, text)

    async def recall(self, text: str) -> Query | None:
        in_thread = self._memory.threads.get(self._thread)
        last = in_thread or self._memory.people.get((self._request.channel, self.person))
        return last.query if last and last.course in await self.courses() else None

    def remember(self, asked: Asked) -> None:
        self._memory.people[self._request.channel, self.person] = asked
        if self._request.message:
            self._memory.threads[self._thread] = asked

    async def show(self, asked: Asked, finding: Finding) -> None:
        if asked.query.intent == "help" and not asked.query.notice:
            await self._request.tell(slack_help())
            return
        extras = buttons(self.app, finding, Ticket(asked.course, finding.query))
        document = answer_document(finding, self.today)
        document = await with_limits(self.app, self.person, asked.course, document)
        await self._request.share(asked.course, document, extras)


async def asked(request: Request) -> None:
    """Replies to what was typed."""
    await converse(SlackChat(request), await words_of(request))


async def course_picked(request: Request) -> None:
    """Answers the question that was waiting for its course."""
    choice = await picked(request)
    request.app.unplaced.pop(request.person, None)
    await answer(SlackChat(request), choice.course, choice.about)


async def overheard(request: Request) -> None:
    """Answers a reply in one of the bot's threads, unless it is meant for a colleague."""
    last = request.memory.threads.get((request.channel, request.thread))
    if not last or "<@" in request.value or not await request.is_among_staff(last.course):
        return
    request.speak_of(last.course)
    if await asyncio.to_thread(_is_for_the_bot, to_text(request.value), request.app.now().date()):
        await asked(request)


def _is_for_the_bot(text: str, today: date) -> bool:
    """Almost any words parse as a search or a summary, so those must be plainly for the bot."""
    if asks_for_more(text):
        # "Next" and "anything else" are as likely to be said to a colleague.
        return text.endswith("?") or bool(re.search(r"(?i)more|rest", in_english(text)))
    if len(text) > MAX_LENGTH or not text.endswith("?"):
        return False
    query = parse(text, today)
    is_open = query.intent == "summary" or query.point
    is_loose = query.intent == "search" or (
        is_open and SHOP_TALK.fullmatch(in_english(text).lstrip("¿ "))
    )
    return query.intent != "help" and (not is_loose or is_plain_follow_up(text))


async def words_of(request: Request) -> str:
    """Gives what was typed, as plain text and without the mention of the bot."""
    bot = (await request.slack.directory.identity())["user_id"]
    return to_text(re.sub(rf"<@{bot}(\|[^>]*)?>[:,]?", "", request.value))
