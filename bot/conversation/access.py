"""Who may see a course's findings. Where that cannot be checked, the answer is no."""

import re
from collections.abc import Set
from contextlib import suppress
from itertools import product
from typing import Any

from bot.app import App
from bot.config import CourseConfig
from bot.service.courses import ensure_courses
from connectors.declared import digest_platform, origin_of, source_of, staff_keys
from connectors.platform.interfaces import Directory
from domain.errors import BackrowError
from domain.person import Person, Recipient
from lexicons.locales.messages import N_, _
from lexicons.names import fold
from reports.wording.document import Document, note
from store.courses import origin_of_run
from store.reading.course import CourseReader

LIMITED = N_(
    "This leaves out some of the course's groups, forums or surveys, as not everyone "
    "may see them. Backrow's admin can see why with `backrow doctor`."
)


async def courses_of(app: App, person: Person) -> list[str]:
    """Names the courses whose findings a person may see. Raises if that cannot be checked."""
    if not (connection := app.connections.get(person.platform)):
        return []
    await ensure_courses(app, person.platform)
    return await connection.directory.courses_of(person, app.courses)


async def courses_taken(app: App, person: Person) -> list[str]:
    """Names the courses that a person may be a student of."""
    await ensure_courses(app, person.platform)
    return await app.connections[person.platform].directory.courses_taken(person, app.courses)


async def name_of(app: App, person: Person) -> str:
    """Gives a person's full name, or nothing if their platform will not say."""
    with suppress(BackrowError):
        names = await app.connections[person.platform].directory.names_of([person])
        return max(sorted(names), key=len, default="")
    return ""


async def staff_recipients(app: App, name: str) -> list[Recipient]:
    """Lists where a course's findings go: its staff's room, or with none, each of its staff."""
    course = app.courses[name]
    if not (platform := digest_platform(course)):
        raise BackrowError(f"{name} has no staff to send to. Set {staff_keys(name)}.")
    directory = app.connections[platform.name].directory
    if room := await directory.staff_room(name, course):
        return [room]
    return [*sorted(await directory.staff(course))]


def viewer_of(to: Recipient) -> Person | None:
    """Says whom to read the store for. A room gets only what all of a course's staff may see."""
    return to if isinstance(to, Person) else None


async def with_limits(app: App, to: Recipient, course: str, document: Document) -> Document:
    """Adds to a finding's words that some comments are kept from its reader, if any are."""
    is_limited = await app.db.read_for(
        viewer_of(to), lambda store: CourseReader(store, course).withholds_some()
    )
    return [*document, [note(_(LIMITED))]] if is_limited else document


async def teaches(app: App, person: Person, name: str) -> bool:
    """Tells whether a person is on a course's staff, on any platform.

    Here a no is the unsafe answer, so it raises if a platform that the course is on cannot say.
    """
    # Any platform may have yet to list a course that is not followed.
    for platform in [person.platform] if name in app.courses else app.connections:
        await ensure_courses(app, platform)
    if (course := await _course_of_run(app, name)) is None:
        return False
    own = app.connections[person.platform].directory
    if person in await own.staff(course):
        return True
    others = [it.directory for on, it in app.connections.items() if on != person.platform]
    for directory in others:
        if staff := await directory.staff(course):
            # A name is all that ties an account on one platform to one on another.
            pairs = product(await _names(directory, staff), await _names(own, {person}))
            if any(_is_same_name(*pair) for pair in pairs):
                return True
    return False


async def _course_of_run(app: App, name: str) -> CourseConfig | None:
    """Finds the keys that say who teaches a run, even one that is over or no longer followed."""
    origin = await app.db.read(origin_of_run, name)
    if name in app.courses or not origin:
        return app.courses.get(name)
    followed = (course for course in app.courses.values() if origin_of(course) == origin)
    return next(followed, CourseConfig(**source_of(origin)[1]))


async def _names(directory: Directory[Any], people: Set[Person]) -> list[set[str]]:
    """Returns the words of each person's name, without case or accents."""
    return [set(re.findall(r"\w\w+", fold(name))) for name in await directory.names_of(people)]


def _is_same_name(one: set[str], other: set[str]) -> bool:
    """Allows for a title, a middle name and the order of the words."""
    return len(one & other) > 1 or (bool(one) and one == other)
