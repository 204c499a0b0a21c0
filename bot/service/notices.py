"""Private messages to the contact and the admin."""

import logging
from collections import defaultdict
from datetime import timedelta

from bot.app import App
from bot.conversation.access import courses_taken, name_of, teaches
from bot.failures import describe, logged
from bot.front import Message
from bot.service.outbox import send_once
from domain.person import Person
from lexicons.locales.messages import _
from lexicons.locales.speaking import speaking
from reports.wording.concerns import CAVEAT, concern_lines
from reports.wording.document import note, plain
from reports.wording.phrases import count
from store.llm_use import llm_use
from store.reading.concerns import Concern, unrouted_concerns
from store.reading.holdings import count_failed
from store.reading.source_health import failures
from store.writing.outbox import mark_sent, was_sent

# A source may fail for this many syncs before the admin hears of it.
PATIENCE = 3
WAITING = (
    "{} may show a student at risk, and is waiting. `backrow concerns` shows it. To "
    "have it sent, set `contact` in the config to someone who does not teach its writer, and "
    "restart Backrow."
)
HELD_UP = (
    "{} may show a student at risk, and has not reached the contact. {} "
    "Backrow keeps trying, and `backrow concerns` shows it."
)
log = logging.getLogger(__name__)


async def route_concerns(app: App) -> None:
    """Passes each sign of risk to the contact, or tells the admin that it waits.

    It never goes to a teacher of the course, who may be the one that a report is about.
    """
    by_place = defaultdict(list)
    for concern in await app.db.read(unrouted_concerns):
        by_place[concern.course, concern.sender].append(concern)
    for (course, sender), concerns in by_place.items():
        place = "A message to Backrow" if sender else f"A comment in {course}"
        # The admin hears again only when there is another.
        waiting = f"{concerns[0].key}/{len(concerns)}"
        try:
            if contact := await _fit_contact(app, concerns[0]):
                name = await name_of(app, sender) if sender else ""
                for concern in concerns:
                    with speaking(app.config.language):
                        message = Message([[*concern_lines(concern, name=name), note(_(CAVEAT))]])
                    await send_once(app, contact, concern.key, message)
            else:
                await tell_admin(app, f"waiting/{waiting}", WAITING.format(place))
        except Exception as error:
            await tell_admin(app, f"held up/{waiting}", HELD_UP.format(place, describe(error)))


async def _fit_contact(app: App, concern: Concern) -> Person | None:
    """Gives the contact, unless they teach the concern's course or one that its sender takes."""
    if not (contact := app.config.contact):
        return None
    for course in await courses_taken(app, concern.sender) if concern.sender else [concern.course]:
        if await teaches(app, contact, course):
            return None
    return contact


async def report_failures(app: App) -> None:
    """Tells the admin once of each outage and failed analysis, and daily of a failing [llm]."""
    failing = await app.db.read(failures)
    outages = defaultdict(list)
    for failure in sorted(failing, key=lambda failure: failure.since):
        outages[failure.source, failure.problem].append(failure)
    patience = PATIENCE * timedelta(minutes=app.config.sync_minutes)
    for first, *others in outages.values():
        if app.now() - first.since < patience:
            continue
        courses = first.course
        if others:
            courses += f" and {count(len(others), 'other course')}"
        text = f"{first.source.title()} cannot be read for {courses}. {first.problem}"
        await tell_admin(app, f"failing/{first.source}/{first.since:%Y%m%d%H%M%S}", text)
    if failed := await app.db.read(count_failed):
        text = f"{count(failed)} could not be analysed. `backrow status` shows where."
        await tell_admin(app, f"unanalysed/{app.pipeline.version}/{failed}", text)
    today = app.now().date()
    if app.config.llm and (problem := (await app.db.read(llm_use, today)).problem):
        await tell_admin(app, f"llm/{today}", problem)


async def tell_admin(app: App, key: str, text: str) -> None:
    """Says something once in the log, and once to the admin if the config names one."""
    if not await app.db.read(was_sent, f"log/{key}"):
        log.warning("%s", text)
        await app.db.write(mark_sent, f"log/{key}", app.now())
    if app.config.admin:
        with logged("reach the admin"):
            await send_once(app, app.config.admin, key, Message([[plain(text)]]))
