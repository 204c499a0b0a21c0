"""Who may see a course's findings. Where that cannot be checked, the answer is no."""

from bot.app import App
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
