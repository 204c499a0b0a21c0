"""Which course a request is about."""

import asyncio
import json
from collections.abc import Callable
from typing import NamedTuple

from bot.questions.course_names import naming_in
from bot.slack.request import Request
from bot.slack.widgets import button, row
from bot.slack.workspace import courses_in
from domain.errors import BackrowError
from lexicons.locales.messages import _
from reports.render.block_kit import Block
from reports.wording.document import note, plain

MOST_BUTTONS = 20


async def likely_courses(
    request: Request, text: str, taught: list[str], *, recall: bool = True
) -> list[str]:
    """Narrows those taught to the one named, the thread's, the channel's or the last one."""
    app, memory, today = request.app, request.memory, request.app.now().date()
    if named := (await asyncio.to_thread(naming_in, text, list(app.courses))).courses:
        if not (own := [name for name in named if name in taught]):
            raise BackrowError(
                _("{course} is only for the members of its staff channel.", course=named[0])
            )
        return own
    of_channel = courses_in(app, request.channel)
    here = [name for name in taught if name in of_channel]
    running = [name for name in here if app.courses[name].is_running(today, today)]
    in_thread = memory.threads.get((request.channel, request.thread))
    if in_thread and in_thread.course in taught:
        return [in_thread.course]
    likely = running or here or taught
    last = memory.people.get((request.channel, request.person))
    return [last.course] if recall and last and last.course in likely else likely


def course_button(label: str, action: str, course: str, about: str) -> Block:
    """Makes a button that carries a course, and what it is pressed for."""
    return button(label, action, json.dumps([course, about], ensure_ascii=False))


def course_buttons(
    courses: list[str], action: str, about: str, label: Callable[[str], str] = str
) -> list[Block]:
    """Makes a row with a button for each course."""
    return row(
        course_button(label(course), f"{action}:{at}", course, about)
        for at, course in enumerate(courses[:MOST_BUTTONS])
    )


async def ask_which(request: Request, courses: list[str], text: str) -> None:
    """Asks which course a question is about."""
    lines = [plain(_("Which course?"))]
    if len(courses) > MOST_BUTTONS:
        lines.append(note(_("For another course, reply with its name.")))
    await request.tell([lines], course_buttons(courses, "ask", text))


class Choice(NamedTuple):
    """A course, and the question, draft or file that it was chosen for."""

    course: str
    about: str


def choice_in(request: Request) -> Choice:
    """Reads the course button that was pressed, whoever pressed it."""
    return Choice(*json.loads(request.value))


async def picked(request: Request) -> Choice:
    """Reads the course button that was pressed, and refuses anyone but that course's staff."""
    choice = choice_in(request)
    await request.require_staff(choice.course)
    return choice
