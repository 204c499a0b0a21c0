"""Who may see a course's findings. Where that cannot be checked, the answer is no."""

from collections.abc import Set
from contextlib import suppress
from typing import Any

from bot.app import App
from bot.service.sync import discover_courses
from connectors.declared import digest_platform, staff_keys
from connectors.platform.interfaces import Directory
from domain.errors import BackrowError
from domain.person import Person, Recipient


async def courses_of(app: App, person: Person) -> list[str]:
    """Names the courses whose findings a person may see. Raises if that cannot be checked."""
    if not (connection := app.connections.get(person.platform)):
        return []
    return await connection.directory.courses_of(person, app.courses)


async def staff_recipients(app: App, name: str) -> list[Recipient]:
    """Lists where a course's findings go: its staff's room, or with none, each of its staff."""
    course = app.courses[name]
    if not (platform := digest_platform(course)):
        raise BackrowError(f"{name} has no staff to send to. Set {staff_keys(name)}.")
    directory = app.connections[platform.name].directory
    if room := await directory.staff_room(name, course):
        return [room]
    return [*sorted(await directory.staff(course))]


async def teaches(app: App, person: Person, name: str) -> bool:
    """Tells whether a person is on a course's staff, on any platform.

    Here a no is the unsafe answer, so it raises if the person's own platform cannot say.
    """
    if name not in app.courses:
        await discover_courses(app, only=person.platform)
    if (course := app.courses.get(name)) is None:
        return False
    own = app.connections[person.platform].directory
    if person in await own.staff(course):
        return True
    for platform, connection in app.connections.items():
        if platform == person.platform:
            continue
        # Another platform's outage must not hold up a sign of risk.
        with suppress(BackrowError):
            staff = await connection.directory.staff(course)
            # A name is all that ties an account on one platform to one on another.
            if staff and await _names(own, {person}) & await _names(connection.directory, staff):
                return True
    return False


async def _names(directory: Directory[Any], people: Set[Person]) -> set[str]:
    return {name.casefold() for name in await directory.names_of(people)}
