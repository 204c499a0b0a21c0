"""The activity that opens Backrow in a course. A link to it is safe to keep: Moodle guards it."""

from contextlib import suppress

from bot.app import App
from connectors.moodle.declaration import MOODLE
from connectors.moodle.errors import MoodleError
from connectors.moodle.site import Moodle
from store.database import Store
from store.settings import save_setting, settings

# Before a course's id. The value is the id of the activity that a teacher last launched there.
ACTIVITIES = "lti/activity/"


def moodle_of(app: App) -> Moodle:
    """Gives the site that the app is connected to."""
    moodle: Moodle = app.connections[MOODLE.name].api
    return moodle


def remember_activity(store: Store, course_id: int, activity_id: int) -> None:
    save_setting(store, f"{ACTIVITIES}{course_id}", str(activity_id))


async def activity_address(app: App, course: str) -> str | None:
    """Gives the address of the course's activity, if one was launched and is still there."""
    course_id = app.courses[course].moodle_course
    if activity_id := (await app.db.read(settings, ACTIVITIES)).get(str(course_id)):
        with suppress(MoodleError):
            return await moodle_of(app).tool_address(course_id, int(activity_id))
    return None
