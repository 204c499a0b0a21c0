"""Private messages to the contact and the admin."""

import logging
from collections import defaultdict
from datetime import timedelta

from bot.app import App
from bot.conversation.access import teaches
from bot.failures import describe, logged
from bot.front import Message
from bot.service.outbox import send_once
from reports.findings.quotes import shorten
from reports.wording.document import Line, Run, led_by, note, plain
from reports.wording.phrases import count
from store.reading.concerns import Concern, unrouted_concerns
from store.reading.holdings import count_failed
from store.reading.source_health import failures
from store.writing.outbox import mark_sent, was_sent

# A source may fail for this many syncs before the admin hears of it.
PATIENCE = 3
LONGEST_CONCERN = 2500
WAITING = (
    "A comment in {} may show a student at risk, and is waiting. Set `contact` in the config to "
    "someone who does not teach that course, and restart Backrow: it will then be sent to them."
)
HELD_UP = (
    "A comment in {} may show a student at risk, and has not reached the contact. {} "
    "Backrow keeps trying."
)
log = logging.getLogger(__name__)


async def route_concerns(app: App) -> None:
    """Passes each sign of risk to the contact, or tells the admin that it waits.

    It never goes to a teacher of the course, who may be the one that a report is about.
    """
    contact, by_course = app.config.contact, defaultdict(list)
    for concern in await app.db.read(unrouted_concerns):
        by_course[concern.course].append(concern)
    for course, concerns in by_course.items():
        # The admin hears again only when there is another.
        waiting = f"{concerns[0].key}/{len(concerns)}"
        try:
            if contact and not await teaches(app, contact, course):
                for concern in concerns:
                    await send_once(app, contact, concern.key, _concern(concern))
            else:
                await tell_admin(app, f"waiting/{waiting}", WAITING.format(course))
        except Exception as error:
            await tell_admin(app, f"held up/{waiting}", HELD_UP.format(course, describe(error)))


async def report_failures(app: App) -> None:
    """Tells the admin once of each outage, and of comments that could not be analysed."""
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


async def tell_admin(app: App, key: str, text: str) -> None:
    """Says something once in the log, and once to the admin if the config names one."""
    if not await app.db.read(was_sent, f"log/{key}"):
        log.warning("%s", text)
        await app.db.write(mark_sent, f"log/{key}", app.now())
    if app.config.admin:
        with logged("reach the admin"):
            await send_once(app, app.config.admin, key, Message([[plain(text)]]))


def _concern(concern: Concern) -> Message:
    where = (
        "a survey answer, by whom Backrow cannot say" if concern.source == "survey" else "a post"
    )
    lines = [
        led_by(
            f"{concern.course}: ", "a comment may show a student at risk, or report harassment."
        ),
        Line([Run(shorten(concern.text, LONGEST_CONCERN))], "quote"),
        Line([Run("It is from "), Run(where, url=concern.url)]),
        note(
            "No answer or digest shows it. Backrow is no safety service, and can miss such signs."
        ),
    ]
    return Message([lines])
