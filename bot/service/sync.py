"""Reads every course's sources. One that fails stops no other."""

import asyncio
import logging
from datetime import timedelta

from bot.app import App
from bot.config import CourseConfig
from bot.failures import describe
from connectors.declared import PLATFORMS
from connectors.platform.interfaces import ListedCourse
from store.courses import cursor
from store.writing.source_health import record_sync

COURSES_AT_ONCE = 4
# A course that ended longer ago gets only the full reads, which find deletions.
AFTERMATH = timedelta(days=28)
log = logging.getLogger(__name__)


async def sync(app: App, *, full: bool = False, only: str | None = None) -> int:
    """Reads every platform, or `only` one, and returns how many comments are new or changed."""
    today, turns = app.now().date(), asyncio.Semaphore(COURSES_AT_ONCE)

    async def read(name: str, course: CourseConfig, platform: str) -> int:
        async with turns:
            return await _read(app, name, course, platform, full=full)

    reads = []
    for name, course in app.courses.items():
        is_over = course.ends is not None and course.ends < today - AFTERMATH
        if is_over and not full:
            continue
        for platform in app.connections:
            if only in (None, platform) and PLATFORMS[platform].has_source(course):
                reads.append(read(name, course, platform))
    return sum(await asyncio.gather(*reads))


async def discover_courses(app: App, *, only: str | None = None) -> None:
    """Follows every course in sight, on each platform whose settings ask for that."""
    asked = [
        name
        for name in app.connections
        if PLATFORMS[name].follows_all(app.config.settings_of(name))
    ]
    if not asked or (only and only not in asked):
        return
    courses = dict(app.config.courses)
    for name in asked:
        _add_listed(courses, await app.connections[name].source.courses())
    await app.follow(courses)


def _add_listed(courses: dict[str, CourseConfig], listed: list[ListedCourse]) -> None:
    """Adds the courses that the config does not have, and any dates that it leaves out."""
    configured = dict(courses)
    taken = {name.lower() for name in courses}
    for found in listed:
        name = _name_among(configured, found)
        if name is None:
            name = f"{found.name}-{found.id}" if found.name.lower() in taken else found.name
        course = courses.get(name) or CourseConfig(**found.keys)
        dates = {"starts": course.starts or found.starts, "ends": course.ends or found.ends}
        courses[name] = course.model_copy(update=dates)
        taken.add(name.lower())


def _name_among(courses: dict[str, CourseConfig], found: ListedCourse) -> str | None:
    for name, course in reversed(courses.items()):
        if all(getattr(course, key) == value for key, value in found.keys.items()):
            return name
    return None


async def _read(app: App, name: str, course: CourseConfig, platform: str, *, full: bool) -> int:
    source = app.connections[platform].source
    added, problem = 0, None
    try:
        saved = await app.db.read(cursor, name)
        async for batch in source.read(course, saved, full=full):
            added += await app.pipeline.ingest(name, batch)
    except Exception as error:
        problem = describe(error)
        log.warning("%s, %s: %s", name, platform, problem)
    await app.db.write(record_sync, name, platform, problem, app.now())
    return added
