"""Reads every course's sources. One that fails stops no other."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import replace
from datetime import datetime, time, timedelta
from functools import partial

from bot.app import App
from bot.config import CourseConfig
from bot.failures import describe
from domain.batch import Batch
from store.courses import cursor
from store.writing.source_health import record_sync

COURSES_AT_ONCE = 4
# A course that ended longer ago gets only the full reads, which find deletions.
AFTERMATH = timedelta(days=28)
log = logging.getLogger(__name__)

Read = Callable[[Mapping[str, str]], AsyncIterator[Batch]]


async def sync(app: App, *, full: bool = False, only: str | None = None) -> int:
    """Returns how many comments are new or changed. `only` is `moodle` or `slack`."""
    today, turns = app.now().date(), asyncio.Semaphore(COURSES_AT_ONCE)
    reads = [
        _read(app, name, source, partial(reader, app, course, full), turns)
        for name, course in app.courses.items()
        for source, reader, used in (
            ("moodle", _moodle, course.moodle_course is not None),
            ("slack", _slack, bool(course.student_channels)),
        )
        if used and only in (None, source)
        if full or (course.ends or today) >= today - AFTERMATH
    ]
    return sum(await asyncio.gather(*reads))


async def discover_courses(app: App) -> None:
    """Follows every course in sight, and takes from Moodle any dates that the config leaves out."""
    if not (app.moodle and app.config.moodle and app.config.moodle.all_courses):
        return
    courses = dict(app.config.courses)
    listed = {course.moodle_course: name for name, course in courses.items()}
    taken = {name.lower() for name in courses}
    for found in await app.moodle.courses(app.config.timezone):
        clashes = found.shortname.lower() in taken
        name = listed.get(found.id) or f"{found.shortname}{f'-{found.id}' * clashes}"
        course = courses.get(name, CourseConfig(moodle_course=found.id))
        dates = {"starts": course.starts or found.starts, "ends": course.ends or found.ends}
        courses[name] = course.model_copy(update=dates)
        taken.add(name.lower())
    await app.follow(courses)


async def slack_staff(app: App, course: CourseConfig) -> frozenset[str]:
    """Those whose messages are no feedback."""
    channel = course.staff_channel
    if app.slack and channel and await app.slack.is_private(channel):
        return await app.slack.members(channel)
    return frozenset()


def within_run(app: App, course: CourseConfig, batch: Batch) -> Batch:
    """A channel may serve one run after another, and a message belongs to the run of its day."""

    def is_within(created: datetime | None) -> bool:
        day = (created or app.now()).astimezone(app.config.timezone).date()
        return course.is_running(day, day)

    return replace(batch, posts=[post for post in batch.posts if is_within(post.created)])


async def _read(app: App, course: str, source: str, read: Read, turns: asyncio.Semaphore) -> int:
    added, problem = 0, None
    async with turns:
        try:
            async for batch in read(await app.db.read(cursor, course)):
                added += await app.pipeline.ingest(course, batch)
        except Exception as error:
            problem = describe(error)
            log.warning("%s, %s: %s", course, source, problem)
    await app.db.write(record_sync, course, source, problem, app.now())
    return added


def _moodle(
    app: App, course: CourseConfig, full: bool, place: Mapping[str, str]
) -> AsyncIterator[Batch]:
    assert app.moodle and course.moodle_course is not None
    return app.moodle.read(course.moodle_course, place, full=full)


async def _slack(
    app: App, course: CourseConfig, full: bool, place: Mapping[str, str]
) -> AsyncIterator[Batch]:
    assert app.slack
    staff = await slack_staff(app, course)
    starts, zone = course.starts, app.config.timezone
    since = datetime.combine(starts, time.min, zone) if starts else None
    failures = []
    for channel in course.student_channels:
        try:
            async for batch in app.slack.read(channel, staff, place, full=full, since=since):
                yield within_run(app, course, batch)
        except Exception as error:
            failures.append(error)
    if failures:
        raise failures[0]
