"""Sends each course's staff its weekly digest, and word of a spike."""

import asyncio
from datetime import date, timedelta
from functools import partial

from bot.access import staff_channel
from bot.app import App
from bot.failures import logged
from bot.outbox import Message, send_once
from bot.slack.extras import digest_extras
from connectors.moodle.site import Undeliverable
from reports.digest import digest, spikes
from reports.wording import digest_document, spike_document
from store.ledger import mark_sent, was_sent
from store.reading import CourseReader

COURSES_AT_ONCE = 8
# A course that nobody asked to follow gets no digest after this long a silence.
DORMANT = timedelta(days=28)


async def send_due_digests(app: App) -> None:
    """The one last due, so that a bot that was down at that hour sends it on its return."""
    turns = asyncio.Semaphore(COURSES_AT_ONCE)

    async def send(name: str) -> None:
        due = app.courses[name].digest.last(app.now()).date()
        key = f"digest/{name}/{due:%G-%V}"
        async with turns:
            with logged(f"send the digest of {name}"):
                if await _is_wanted(app, name, due) and not await app.db.read(was_sent, key):
                    await send_digest(app, name, due - timedelta(1), key)

    await asyncio.gather(*map(send, app.courses))


async def send_digest(app: App, course: str, until: date, key: str) -> bool:
    """False if everyone already had it."""

    async def write(to: str) -> Message:
        finding = await app.db.read(digest, course, until)
        document = digest_document(finding, app.now().date())
        return Message(
            document, () if to.startswith("moodle:") else await digest_extras(app, finding)
        )

    sent = False
    for to in await _staff(app, course):
        try:
            sent |= await send_once(app, to, f"{key}/{to}", partial(write, to))
        except Undeliverable:
            with logged(f"send the digest of {course}"):
                raise
    await app.db.write(mark_sent, key, app.now())
    return sent


async def send_spike_alerts(app: App, courses: set[str]) -> set[str]:
    """Returns the courses that must be tried again."""
    today, done = app.now().date(), set()
    for name in courses & app.courses.keys():
        with logged(f"alert the staff of {name}"):
            for cause in await app.db.read(spikes, name, today):
                alert = Message(spike_document(name, cause))
                # A spike lasts two days, which may lie in two weeks.
                keys = [f"spike/{cause.id}/{day:%G-%V}" for day in (today - timedelta(2), today)]
                for to in (
                    await _staff(app, name) if app.courses[name].is_running(today, today) else ()
                ):
                    if not await app.db.read(was_sent, f"{keys[0]}/{to}"):
                        await send_once(app, to, f"{keys[1]}/{to}", alert)
            done.add(name)
    return (courses & app.courses.keys()) - done


async def _is_wanted(app: App, name: str, due: date) -> bool:
    course, today = app.courses[name], app.now().date()
    has_staff = course.staff_channel or course.moodle_course is not None
    # The digest of a course's last week comes in the week after it.
    if not (has_staff and course.is_running(due - timedelta(7), due - timedelta(1))):
        return False
    if name in app.config.courses:
        return True
    latest = await app.db.read(lambda store: CourseReader(store, name).latest_day())
    return latest is not None and today - latest < DORMANT


async def _staff(app: App, name: str) -> list[str]:
    """The staff channel, or where there is none, each teacher in Moodle."""
    course = app.courses[name]
    if app.moodle and course.moodle_course is not None and not course.staff_channel:
        return sorted(await app.moodle.staff(course.moodle_course))
    return [await staff_channel(app, name)]
