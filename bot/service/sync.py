"""Reads every course's sources. One that fails stops no other."""

import asyncio
import logging
from datetime import timedelta

from bot.app import App
from bot.config import CourseConfig
from bot.failures import describe, logged
from bot.front import front_of
from bot.service.courses import ensure_courses
from connectors.declared import PLATFORMS, source_of
from store.courses import cursor, origins
from store.reading.source_health import failures
from store.writing.source_health import record_sync

COURSES_AT_ONCE = 4
# A course that ended longer ago gets only the full reads, which find deletions.
AFTERMATH = timedelta(days=28)
log = logging.getLogger(__name__)


async def sync(app: App, *, full: bool = False, only: str | None = None) -> int:
    """Reads every platform, or `only` one, and returns how many comments are new or changed."""
    await ensure_courses(app)
    today, turns = app.now().date(), asyncio.Semaphore(COURSES_AT_ONCE)

    async def read(name: str, course: CourseConfig, platform: str) -> int:
        async with turns:
            return await read_course(app, name, course, platform, full=full)

    reads = []
    for name, course in app.courses.items():
        is_over = course.ends is not None and course.ends < today - AFTERMATH
        if is_over and not full:
            continue
        for platform in app.connections:
            if only in (None, platform) and PLATFORMS[platform].has_source(course):
                reads.append(read(name, course, platform))
    added = sum(await asyncio.gather(*reads))
    if full:
        await _look_for_ends(app, only)
    return added


async def _look_for_ends(app: App, only: str | None) -> None:
    """Ends the run of each course that is no longer read, if its source has deleted it."""
    read = app.courses.keys() - {failure.course for failure in await app.db.read(failures)}
    for name, origin in (await app.db.read(origins)).items():
        platform, keys = source_of(origin)
        if name not in read and platform in app.connections and only in (None, platform):
            with logged(f"ask whether {name} still exists"):
                source, saved = app.connections[platform].source, await app.db.read(cursor, name)
                if batch := await source.read_end(CourseConfig(**keys), saved):
                    await app.pipeline.ingest(name, batch)


async def read_course(
    app: App, name: str, course: CourseConfig, platform: str, *, full: bool
) -> int:
    """Reads one course from one platform, and records whether that failed."""
    source = app.connections[platform].source
    added, problem = 0, None
    try:
        saved = await app.db.read(cursor, name)
        async for batch in front_of(app, platform).read(source, course, saved, full=full):
            added += await app.pipeline.ingest(name, batch)
            if batch.new_run:
                await app.follow(app.courses)
    except Exception as error:
        problem = describe(error)
        log.warning("%s, %s: %s", name, platform, problem)
    await app.db.write(record_sync, name, platform, problem, app.now())
    return added
