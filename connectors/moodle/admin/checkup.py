"""Moodle's part in `backrow doctor`."""

import asyncio
from collections.abc import Mapping, Set
from contextlib import suppress

from connectors.moodle.admin import checks
from connectors.moodle.declaration import MoodleKeys, MoodleSettings
from connectors.moodle.errors import MoodleError
from connectors.moodle.messenger import UNREACHABLE
from connectors.moodle.people import user_id_of
from connectors.moodle.site import Moodle
from connectors.platform.admin import Checkup
from domain.check import Check, some
from domain.person import Person

NO_COURSES = (
    "Backrow's Moodle account sees none. Enrol it, or give it a role on a category and add "
    "core_course_get_courses_by_field to its service."
)
HIDDEN = "Nothing is read while it is hidden. To have it read, show it in its settings."
NO_TEACHER = (
    "No teacher can be sent one. Set a staff_channel, or enrol a teacher and "
    "follow any advice on messages above."
)


class MoodleCheckup(Checkup[MoodleKeys]):
    """Checks a site. `configured` names the courses that the config itself lists."""

    admin_caveat = "No message can tell them that Moodle's token has expired. Watch /health too."

    def __init__(self, moodle: Moodle, settings: MoodleSettings, configured: Set[str]) -> None:
        self._moodle, self._settings, self._configured = moodle, settings, configured

    async def sign_in(self) -> None:
        await self._moodle.client.account()

    async def check(self, courses: Mapping[str, MoodleKeys]) -> list[Check]:
        ids = {course.moodle_course for course in courses.values() if course.moodle_course}
        found = await checks.check(self._moodle, sorted(ids))
        with suppress(MoodleError):  # the checks above have said why
            if hidden := ids & {each.id for each in await self._moodle.courses() if each.is_hidden}:
                found.append(Check(f"Moodle course {some(sorted(hidden))}", HIDDEN, advisory=True))
        if self._settings.all_courses and not courses:
            found.append(Check("Courses", NO_COURSES))
        return found

    async def check_digests(self, courses: Mapping[str, MoodleKeys]) -> list[Check]:
        teachers = await self._teachers(courses)
        if not teachers:
            return []
        refused = set(await checks.unreachable(self._moodle, set().union(*teachers.values())))
        unsent = sorted(name for name, ids in teachers.items() if ids <= refused)
        if not unsent:
            return [Check("Digests in Moodle")]
        # A site that is followed whole is bound to have the odd empty course.
        is_minor = len(unsent) < len(teachers) and self._configured.isdisjoint(unsent)
        return [Check(f"Digests in Moodle ({some(unsent)})", NO_TEACHER, advisory=is_minor)]

    async def why_unreachable(self, person: Person) -> str | None:
        refused = await checks.unreachable(self._moodle, [user_id_of(person)])
        return UNREACHABLE if refused else None

    async def _teachers(self, courses: Mapping[str, MoodleKeys]) -> dict[str, set[int]]:
        teachers: dict[str, set[int]] = {}

        async def look_up(name: str, course_id: int) -> None:
            # The other checks have said why a course cannot be read.
            with suppress(MoodleError):
                async with self._moodle.client.bulk:
                    staff = await self._moodle.staff(course_id)
                teachers[name] = {user_id_of(person) for person in staff}

        await asyncio.gather(
            *(
                look_up(name, course.moodle_course)
                for name, course in courses.items()
                if course.moodle_course
            )
        )
        return teachers
