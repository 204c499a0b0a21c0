"""Answers what is typed to the bot: after `/backrow`, in a mention or in a direct message."""

import asyncio
import re
from datetime import date

from bot.conversation import opting_out
from bot.conversation.asking import find, is_plain_follow_up, understand
from bot.questions.parser import MAX_LENGTH, asks_for_more, parse
from bot.slack import pulse_schedule
from bot.slack.finding_controls import buttons
from bot.slack.memory import Asked
from bot.slack.picker import ask_which, likely_courses, picked
from bot.slack.request import Request
from bot.slack.tickets import Ticket
from connectors.slack.markup import to_text
from reports.wording.answers import answer_document
from reports.wording.document import Document, note
from reports.wording.set_replies import help_document

HELP: Document = [
    *help_document(),
    [
        note(
            "“/backrow pulse” asks your students three anonymous questions. To import a survey's "
            "export, send me the file in a direct message."
        )
    ],
]
# "Are the slides ready?" is more likely to be put to a colleague.
SHOP_TALK = re.compile(
    r"(?is)(is|are|was|were|do|does|did|has|have|can|could|would|should) "
    r"(?!.*\b(they|them|students?|class|people)\b).*"
)


async def asked(request: Request) -> None:
    text = await _words(request)
    if opting_out.REQUEST.match(text):
        await request.say(await opting_out.opt_out(request.app, request.person))
        return
    if not (taught := await request.courses()):
        await request.say(opting_out.NOT_STAFF)
        return
    if text.lower() in ("", "help"):
        await request.tell(HELP)
        return
    # What students will see is never sent on a guess at the course.
    is_order = pulse_schedule.ORDER.fullmatch(text)
    courses = await likely_courses(request, text, taught, recall=not is_order)
    if len(courses) > 1:
        await ask_which(request, courses, text)
        return
    await _answer(request, courses[0], text)


async def course_picked(request: Request) -> None:
    await _answer(request, *await picked(request))


async def overheard(request: Request) -> None:
    """In a thread that the bot has answered, teachers also talk to one another."""
    last = request.memory.threads.get((request.channel, request.thread))
    if not last or "<@" in request.value or not await request.is_among_staff(last.course):
        return
    if await asyncio.to_thread(_is_for_the_bot, to_text(request.value), request.app.now().date()):
        await asked(request)


def _is_for_the_bot(text: str, today: date) -> bool:
    """Almost any words parse as a search or a summary, so those must be plainly for the bot."""
    if asks_for_more(text):
        # "Next" and "anything else" are as likely to be said to a colleague.
        return text.endswith("?") or bool(re.search(r"(?i)more|rest", text))
    if len(text) > MAX_LENGTH or not text.endswith("?"):
        return False
    intent = parse(text, today).intent
    is_loose = intent == "search" or (intent == "summary" and SHOP_TALK.fullmatch(text))
    return intent != "help" and (not is_loose or is_plain_follow_up(text))


async def _answer(request: Request, course: str, text: str) -> None:
    if order := pulse_schedule.order_in(text, course):
        await request.say(await pulse_schedule.obey(request.app, course, order))
        return
    app, memory, today = request.app, request.memory, request.app.now().date()
    thread = request.channel, request.thread or request.message
    last = memory.threads.get(thread) or memory.people.get((request.channel, request.person))
    previous = last.query if last and last.course in await request.courses() else None
    query = await app.db.read(understand, course, text, today, previous)
    if query.intent == "help" and not query.notice:
        await request.tell(HELP)
        return
    if query.intent != "help":
        memory.people[request.channel, request.person] = Asked(course, query)
        if request.message:
            memory.threads[thread] = Asked(course, query)
    finding = await app.db.read(find, course, query, today)
    extras = buttons(finding, Ticket(course, finding.query))
    await request.share(course, answer_document(finding, today), extras)


async def _words(request: Request) -> str:
    bot = (await request.slack.directory.identity())["user_id"]
    return to_text(re.sub(rf"<@{bot}(\|[^>]*)?>[:,]?", "", request.value))
