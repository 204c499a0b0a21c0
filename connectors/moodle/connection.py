"""Connects to Moodle, and offers it as a source and a directory."""

from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from datetime import tzinfo

from connectors.moodle.admin.checkup import MoodleCheckup
from connectors.moodle.declaration import TOKEN, MoodleKeys, MoodleSettings
from connectors.moodle.site import Moodle
from connectors.platform.declaration import Connection, Installation
from connectors.platform.interfaces import Directory, ListedCourse, Source
from domain.batch import Batch
from domain.person import Person


@asynccontextmanager
async def connect(
    settings: MoodleSettings, installation: Installation
) -> AsyncIterator[Connection]:
    """Opens the site that the settings name."""
    token = installation.secret(TOKEN)
    async with Moodle(settings.url, token, teacher_roles=settings.teacher_roles) as moodle:
        yield Connection(
            api=moodle,
            source=MoodleSource(moodle, installation.timezone),
            directory=MoodleDirectory(moodle),
            messenger=moodle.messenger,
            checkup=MoodleCheckup(moodle, settings, installation.courses.keys()),
        )


class MoodleSource(Source[MoodleKeys]):
    """Reads a course's forums and Feedback."""

    def __init__(self, moodle: Moodle, timezone: tzinfo) -> None:
        self._moodle, self._timezone = moodle, timezone

    async def courses(self) -> list[ListedCourse]:
        return [
            ListedCourse(
                id=str(course.id),
                name=course.shortname,
                title=course.fullname,
                keys={"moodle_course": course.id},
                starts=course.starts,
                ends=course.ends,
            )
            for course in await self._moodle.courses(self._timezone)
        ]

    async def read(
        self, course: MoodleKeys, cursor: Mapping[str, str], *, full: bool
    ) -> AsyncIterator[Batch]:
        if course.moodle_course:
            async for batch in self._moodle.read(course.moodle_course, cursor, full=full):
                yield batch


class MoodleDirectory(Directory[MoodleKeys]):
    """Takes a course's staff to be those enrolled in a teacher's role."""

    def __init__(self, moodle: Moodle) -> None:
        self._moodle = moodle

    async def staff(self, course: MoodleKeys) -> frozenset[Person]:
        if not course.moodle_course:
            return frozenset()
        return await self._moodle.staff(course.moodle_course)

    async def courses_of(self, person: Person, courses: Mapping[str, MoodleKeys]) -> list[str]:
        ids = {course.moodle_course for course in courses.values() if course.moodle_course}
        taught = await self._moodle.courses_taught_by(person, ids)
        return [name for name, course in courses.items() if course.moodle_course in taught]

    async def names_of(self, people: Iterable[Person]) -> frozenset[str]:
        return await self._moodle.names_of(people)
