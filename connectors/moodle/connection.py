"""Connects to Moodle, and offers it as a source and a directory."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from datetime import tzinfo

from connectors.moodle.admin.checkup import MoodleCheckup
from connectors.moodle.declaration import TOKEN, MoodleKeys, MoodleSettings
from connectors.moodle.people import user_id_of
from connectors.moodle.site import Moodle, MoodleCourse
from connectors.platform.declaration import Connection, Installation
from connectors.platform.interfaces import Directory, ListedCourse, Source
from domain.batch import Batch
from domain.person import Person

# How long it may take to notice that a course was hidden or shown.
LISTING_SECONDS = 3600


@asynccontextmanager
async def connect(
    settings: MoodleSettings, installation: Installation
) -> AsyncIterator[Connection]:
    """Opens the site that the settings name."""
    token = installation.secret(TOKEN)
    async with Moodle(settings.url, token, settings) as moodle:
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
        # The last listing, and when it was made.
        self._listed: dict[int, MoodleCourse] = {}
        self._listed_at: float | None = None
        self._listing = asyncio.Lock()

    async def courses(self) -> list[ListedCourse]:
        listed = await self._moodle.courses(self._timezone)
        self._listed = {course.id: course for course in listed}
        self._listed_at = time.monotonic()
        return [
            ListedCourse(
                id=str(course.id),
                name=course.shortname,
                title=course.fullname,
                keys={"moodle_course": course.id},
                starts=course.starts,
                ends=course.ends,
            )
            for course in listed
            if not course.is_hidden
        ]

    async def read(
        self, course: MoodleKeys, cursor: Mapping[str, str], *, full: bool
    ) -> AsyncIterator[Batch]:
        if not (id := course.moodle_course):
            return
        listed = await self._as_listed(id)
        if not (listed and listed.is_hidden):
            starts = listed.starts if listed else None
            async for batch in self._moodle.read(id, cursor, full=full, starts=starts):
                yield batch
        elif full and (end := await self.read_end(course, cursor)):
            yield end

    async def read_end(self, course: MoodleKeys, cursor: Mapping[str, str]) -> Batch | None:
        id = course.moodle_course
        return await self._moodle.read_end(id, cursor) if id else None

    async def _as_listed(self, course_id: int) -> MoodleCourse | None:
        async with self._listing:
            listed_at = self._listed_at
            if listed_at is None or time.monotonic() - listed_at > LISTING_SECONDS:
                await self.courses()
        return self._listed.get(course_id)


class MoodleDirectory(Directory[MoodleKeys]):
    """Takes a course's staff to be those enrolled with a teacher's capabilities."""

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

    async def courses_taken(self, person: Person, courses: Mapping[str, MoodleKeys]) -> list[str]:
        enrolled = await self._moodle.enrolments(user_id_of(person))
        return [name for name, course in courses.items() if course.moodle_course in enrolled]

    async def names_of(self, people: Iterable[Person]) -> frozenset[str]:
        return await self._moodle.names_of(people)
