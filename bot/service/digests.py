"""Sends each course's staff its weekly digest, and word of a spike."""

import asyncio
import logging
from collections.abc import Set
from datetime import date, timedelta
from functools import partial

from bot.app import App
from bot.conversation.access import staff_recipients, viewer_of, with_limits
from bot.conversation.stopping import has_stopped
from bot.failures import describe, logged
from bot.front import Message, front_of
from bot.service.notices import tell_admin
from bot.service.outbox import send_once
from connectors.declared import digest_platform
from connectors.platform.interfaces import Undeliverable
from domain.person import OPERATOR, Recipient
from lexicons.locales.speaking import speaking
from reports.findings.digest import digest, spikes
from reports.wording.digests import spike_document
from store.reading.course import CourseReader
from store.writing.outbox import mark_sent, was_sent

COURSES_AT_ONCE = 8
EARLY_TRIES = (1, 2, 3, 4, 8, 16)
TURNS_BEFORE_TELLING, TURNS_BETWEEN_LATE_TRIES = 16, 32
# A course that nobody asked to follow gets no digest after this long a silence.
DORMANT = timedelta(days=28)
log = logging.getLogger(__name__)


async def send_due_digests(app: App, failing: Set[str]) -> None:
    """Sends each course's digest that was last due, so that none is lost to downtime.

    `failing` are the courses that could not be read when the comments were last analysed.
    """
    turns = asyncio.Semaphore(COURSES_AT_ONCE)

    async def send(name: str) -> None:
        due = app.courses[name].digest.last(app.now()).date()
        key = f"digest/{name}/{due:%G-%V}"
        async with turns:
            if not await app.db.read(was_sent, key) and await _is_wanted(app, name, due):
                await _try_digest(app, name, due - timedelta(1), key, was_failing=name in failing)

    await asyncio.gather(*(send(name) for name in app.courses))


async def _try_digest(app: App, course: str, until: date, key: str, *, was_failing: bool) -> None:
    """Ever less often while it fails, since each try uploads a chart."""
    app.digest_turns[key] += 1
    turn = app.digest_turns[key]
    if turn not in EARLY_TRIES and turn % TURNS_BETWEEN_LATE_TRIES != 0:
        return
    try:
        await send_digest(app, course, until, key, was_failing=was_failing)
    except Exception as error:
        problem = f"The digest of {course} has not been sent. {describe(error)}"
        log.warning("%s", problem)
        if turn >= TURNS_BEFORE_TELLING:
            await tell_admin(app, f"unsent/{key}", problem)
    else:
        del app.digest_turns[key]


async def send_digest(
    app: App, course: str, until: date, key: str, *, was_failing: bool = False
) -> bool:
    """Sends a course's digest to its staff. Returns False if they all had it already."""

    async def write(to: Recipient) -> Message:
        finding = await app.db.read_for(viewer_of(to), digest, course, until)
        if was_failing and not finding.stale:  # it has just been read, and not yet analysed
            await app.pipeline.analyse_pending()
            finding = await app.db.read_for(viewer_of(to), digest, course, until)
        front = front_of(app, to.platform)
        document = await with_limits(app, to, course, await front.digest_document(finding))
        return Message(document, await front.digest_controls(finding))

    sent = False
    for to in await _willing(app, course):
        try:
            with speaking(app.config.language_of(course)):
                sent |= await send_once(app, to, f"{key}/{to}", partial(write, to))
        except Undeliverable as refusal:
            log.warning("A teacher of %s did not get its digest. %s", course, refusal)
    await app.db.write(mark_sent, key, app.now())
    return sent


async def send_spike_alerts(app: App, courses: set[str]) -> set[str]:
    """Tells these courses' staff of any spike, and returns the courses to try again."""
    today = app.now().date()
    running = {name for name, course in app.courses.items() if course.is_running(today, today)}
    waiting = courses & running
    for name in sorted(waiting):
        with logged(f"alert the staff of {name}"):
            # The platform is asked who the staff are only when someone may have a spike.
            if await app.db.read_for(OPERATOR, spikes, name, today):
                for to in await _willing(app, name):
                    with speaking(app.config.language_of(name)):
                        await _alert(app, to, name, today)
            waiting.remove(name)
    return waiting


async def _willing(app: App, course: str) -> list[Recipient]:
    """Lists where a course's findings go, but for those who have said "stop"."""
    everyone = await staff_recipients(app, course)
    return [to for to in everyone if not await app.db.read(has_stopped, to, course)]


async def _alert(app: App, to: Recipient, course: str, today: date) -> None:
    for cause in await app.db.read_for(viewer_of(to), spikes, course, today):
        # A spike lasts two days, which may lie in two weeks.
        earlier_key = f"spike/{cause.id}/{today - timedelta(2):%G-%V}/{to}"
        if not await app.db.read(was_sent, earlier_key):
            key = f"spike/{cause.id}/{today:%G-%V}/{to}"
            await send_once(app, to, key, Message(spike_document(course, cause)))


async def _is_wanted(app: App, name: str, due: date) -> bool:
    course, today = app.courses[name], app.now().date()
    has_staff = digest_platform(course) is not None
    # The digest of a course's last week comes in the week after it.
    if not (has_staff and course.is_running(due - timedelta(7), due - timedelta(1))):
        return False
    if name in app.config.courses:
        return True
    latest = await app.db.read_for(OPERATOR, lambda store: CourseReader(store, name).latest_day())
    return latest is not None and today - latest < DORMANT
