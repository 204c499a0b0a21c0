"""The admin links a course to its channels, with `/backrow link COURSE`."""

import re
from difflib import get_close_matches

from bot.config import CourseConfig
from bot.links import Link, save_link, sets_any
from bot.service.courses import discover_courses
from bot.service.sync import read_course
from bot.slack import widgets
from bot.slack.request import Request
from connectors.declared import origin_of
from connectors.slack.admin.checks import staff_problem, student_problem
from connectors.slack.declaration import SLACK, student_channels
from connectors.slack.markup import to_text
from domain.errors import BackrowError
from reports.render.block_kit import as_blocks
from reports.wording.document import Line, led_by, note, plain
from reports.wording.phrases import count
from store.courses import origins

ORDER = re.compile(r"(?i)\s*link(?:\s+([^?\n]{1,100}?))?\s*")
STAFF, STUDENTS = "staff_channel", "student_channels"
HOW = "Type “/backrow link STAT101”, with your course's name."
INVITE = "First type “/invite @Backrow” in each channel. To unlink one, remove it here."


def is_order(request: Request) -> bool:
    """Tells a wish to link from a teacher's question, such as "link to the slides"."""
    if not ORDER.fullmatch(to_text(request.value)):
        return False
    name = _course_name(request)
    return request.person == request.app.config.admin or not name or name in request.app.courses


async def open_form(request: Request) -> None:
    """Shows the form, filled with the channels that the course has."""
    _require_admin(request)
    await request.open_modal("Link channels")
    name, course = await _course(request)
    students = widgets.channels(STUDENTS, "Student channels to read", course.student_channels)
    staff = widgets.channels(
        STAFF,
        "Private staff channel, whose members see all findings",
        [course.staff_channel] if course.staff_channel else [],
        kinds=["private"],
        most=1,
    )
    lines = as_blocks([[_heading(request, name), note(INVITE)]])
    await request.show_form("link", "Link", [*lines, students, staff])


async def submitted(request: Request) -> None:
    """Links the channels if all are fit for it, and reads them."""
    _require_admin(request)
    app, (name, course) = request.app, await _course(request)
    keys = {STUDENTS: request.answers[STUDENTS].split(), STAFF: request.answers[STAFF] or None}
    course = course.model_copy(update=keys)
    if problems := await _problems(request, name, course):
        await request.tell([[plain("Nothing is changed."), *problems]])
        return
    await app.db.write(save_link, Link(name, origin_of(course), keys))
    courses = app.courses | {name: course}
    if not (origin_of(course) or name in app.config.courses):
        del courses[name]  # its link alone declares it
    await app.follow(courses)
    await request.tell([await _outcome(request, name, course)])
    if course.student_channels:
        await read_course(app, name, app.courses[name], SLACK.name, full=False)


def _require_admin(request: Request) -> None:
    if request.person != request.app.config.admin:
        raise BackrowError(
            "Only Backrow's admin can link channels. If that is you, put "
            f'admin = "{request.person}" at the top of its config, and restart it.'
        )


def _course_name(request: Request) -> str:
    order = ORDER.fullmatch(to_text(request.value))
    typed = (order and order[1]) or ""
    return next((name for name in request.app.courses if name.lower() == typed.lower()), typed)


async def _course(request: Request) -> tuple[str, CourseConfig]:
    """Finds the course that was named, which may be a new one."""
    app = request.app
    if not app.has_listed_courses:
        await discover_courses(app)
    if not (name := _course_name(request)):
        raise BackrowError(HOW)
    if sets_any(app.config, name, STAFF, STUDENTS):
        raise BackrowError(
            f"The config names {name}'s channels. To link them here, remove its {STAFF} and "
            f"{STUDENTS} there, and restart Backrow."
        )
    if name in app.courses:
        return name, app.courses[name]
    if name.lower() in map(str.lower, await app.db.read(origins)):
        raise BackrowError(f"{name} is not followed now. Follow it again, or use another name.")
    return name, CourseConfig()


def _heading(request: Request, name: str) -> Line:
    if name in request.app.courses:
        return led_by(name)
    known = {course.lower(): course for course in request.app.courses}
    near = get_close_matches(name.lower(), known, n=1)
    advice = f" If you meant {known[near[0]]}, close this." if near else ""
    return led_by(name, f" will be a new course, in Slack alone.{advice}")


async def _problems(request: Request, name: str, course: CourseConfig) -> list[Line]:
    slack, courses = request.slack, request.app.courses | {name: course}
    staff_channels = {each.staff_channel for each in courses.values()}
    found = {}
    for channel in course.student_channels:
        is_staffs = channel in staff_channels
        found[channel] = (
            "It is a staff channel." if is_staffs else await student_problem(slack, channel, course)
        )
    if staff := course.staff_channel:
        found[staff] = await staff_problem(slack, staff, student_channels(courses))
    return [
        led_by(await _label(request, channel), f": {problem}")
        for channel, problem in found.items()
        if problem
    ]


async def _outcome(request: Request, name: str, course: CourseConfig) -> list[Line]:
    read = ", ".join([await _label(request, channel) for channel in course.student_channels])
    lines = [
        led_by(name, f" reads {read}, once Backrow's notice is up there.")
        if read
        else led_by(name, " reads no channel. What was read before is kept.")
    ]
    if not (staff := course.staff_channel):
        return [*lines, plain("Nobody in Slack is shown its findings.")]
    members = count(len(await request.slack.members(staff)), "member")
    return [*lines, plain(f"Its findings go to the {members} of {await _label(request, staff)}.")]


async def _label(request: Request, channel: str) -> str:
    try:
        return f"#{(await request.slack.directory.info(channel))['name']}"
    except BackrowError:
        return "A private channel"
