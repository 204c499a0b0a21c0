"""Who may see a course's findings. Where that cannot be checked, the answer is no."""

from collections.abc import Set
from contextlib import suppress

from bot.app import App
from bot.config import CourseConfig
from bot.service.sync import discover_courses
from domain.errors import BackrowError


async def courses_of(app: App, person: str) -> list[str]:
    """Raises a BackrowError if the check cannot be made."""
    if person.startswith("slack:") and app.slack:
        channels = await app.slack.channels_of(person) - app.config.student_channels
        return [name for name, course in app.courses.items() if course.staff_channel in channels]
    if person.startswith("moodle:") and app.moodle:
        ids = {course.moodle_course for course in app.courses.values() if course.moodle_course}
        taught = await app.moodle.courses_taught_by(person, ids)
        return [name for name, course in app.courses.items() if course.moodle_course in taught]
    return []


async def staff_channel(app: App, course: str) -> str:
    """The course's staff channel, once it has proved to be out of students' sight."""
    channel = app.courses[course].staff_channel
    if not (channel and app.slack):
        raise BackrowError(f"Set courses.{course}.staff_channel to a private Slack channel.")
    if channel in app.config.student_channels or not await app.slack.is_private(channel):
        raise BackrowError(
            f"Nothing is posted to {channel}, since students may be able to read it. Set "
            f"courses.{course}.staff_channel to a private channel that is no student channel."
        )
    return channel


async def teaches(app: App, person: str, name: str) -> bool:
    """Raises if the person's own system cannot say: here a no is the unsafe answer."""
    in_moodle = person.startswith("moodle:")
    if in_moodle and name not in app.courses:
        await discover_courses(app)
    if (course := app.courses.get(name)) is None:
        return False
    if person in await _staff(app, course, in_moodle):
        return True
    # The other system's outage must not hold up a sign of risk.
    with suppress(BackrowError):
        if others := await _staff(app, course, not in_moodle):
            names = await _names(app, {person}, in_moodle)
            return bool(names & await _names(app, others, not in_moodle))
    return False


async def _names(app: App, people: Set[str], in_moodle: bool) -> set[str]:
    """All that ties an account in Slack to one in Moodle."""
    directory = app.moodle if in_moodle else app.slack and app.slack.directory
    return {name.casefold() for name in await directory.names_of(people)} if directory else set()


async def _staff(app: App, course: CourseConfig, in_moodle: bool) -> frozenset[str]:
    if in_moodle and app.moodle and course.moodle_course:
        return await app.moodle.staff(course.moodle_course)
    if not in_moodle and app.slack and course.staff_channel:
        return await app.slack.members(course.staff_channel)
    return frozenset()
