"""When pulse surveys open and close."""

import re
from datetime import date

from bot.app import App
from bot.failures import logged
from bot.front import Message
from bot.service.outbox import send_once
from bot.slack.students.pulse import Pulse
from bot.slack.widgets import button, row
from connectors.slack.messages import room
from domain.errors import BackrowError
from domain.weekly import DAYS, Weekly
from lexicons.locales import formats
from lexicons.locales.formats import day
from lexicons.locales.messages import _, pgettext
from lexicons.locales.speaking import speaking
from reports.wording.document import headed, note
from store.database import Store
from store.settings import remove_setting, save_setting, settings

ORDER = re.compile(r"(?i)\W*pulse(?:\W+(once|weekly|stop))?[\s.!]*")
# Names in the settings table.
OPEN, WEEKLY, STOPPED = "pulse open/", "pulse weekly/", "stopped"


def open_pulses(store: Store) -> list[Pulse]:
    """Lists the pulses that have been opened and not yet closed."""
    return [Pulse.parse(key) for key in settings(store, OPEN)]


def order_in(text: str, course: str) -> str | None:
    """Finds the order `once`, `weekly` or `stop`. Other words after "pulse" make a question."""
    rest = re.sub(rf"(?i)(\b(for|in) )?(?<!\w){re.escape(course)}(?!\w)", " ", text)
    order = ORDER.fullmatch(rest.lower())
    if order is None:
        return None
    return order[1] or "once"


async def obey(app: App, course: str, order: str) -> str:
    """Opens, schedules or stops a course's pulse, and returns the reply."""
    now, config = app.now(), app.courses[course]
    if order == "stop":
        await app.db.write(save_setting, WEEKLY + course, STOPPED)
        return _(
            "No more weekly pulses in {course}. One that is open runs to its end.", course=course
        )
    if not config.student_channels:
        raise BackrowError(
            _("A pulse needs a channel. Set courses.{course}.student_channels.", course=course)
        )
    if not config.is_running(now.date(), now.date()):
        raise BackrowError(
            _("{course} is not running today, so no pulse is posted.", course=course)
        )
    pulse = Pulse(course, now.date())
    await app.db.write(save_setting, OPEN + pulse.key, "")
    repeats = ""
    if order == "weekly":
        weekday = DAYS[now.weekday()].title()
        await app.db.write(save_setting, WEEKLY + course, f"{weekday} {now:%H:%M}")
        repeats = " " + _(
            "Another follows each {weekday} at {time}, until “/backrow pulse stop”.",
            weekday=formats.weekday(now),
            time=now.strftime("%H:%M"),
        )
    for channel in config.student_channels:
        await _invite(app, pulse, channel)
    return (
        _(
            "Today's pulse is posted in {course}, and open until {day}. You will see answers "
            "only five students' or more at a time.",
            course=course,
            day=day(pulse.last_day),
        )
        + repeats
    )


async def run_pulses(app: App) -> None:
    """Opens those that are due, posts any that a failure held up, and closes the old."""
    today = app.now().date()
    already = set(await app.db.read(open_pulses))
    due = set(await _weekly_pulses(app))
    for pulse in due - already:
        await app.db.write(save_setting, OPEN + pulse.key, "")
    for pulse in already | due:
        with speaking(app.config.language_of(pulse.course)):
            await _close_or_post(app, pulse, today)


async def _close_or_post(app: App, pulse: Pulse, today: date) -> None:
    if today > pulse.last_day or pulse.course not in app.courses:
        with logged(f"close the pulse of {pulse.course}"):
            await _close(app, pulse)
        return
    for channel in app.courses[pulse.course].student_channels:
        with logged(f"post the pulse of {pulse.course}"):
            await _invite(app, pulse, channel)


async def _weekly_pulses(app: App) -> list[Pulse]:
    now, today = app.now(), app.now().date()
    chosen = await app.db.read(settings, WEEKLY)
    pulses = []
    for name, course in app.courses.items():
        schedule = course.pulse
        if name in chosen:
            schedule = None if chosen[name] == STOPPED else Weekly.parse(chosen[name])
        if schedule and course.student_channels:
            pulse = Pulse(name, schedule.last(now).date())
            is_running = all(course.is_running(on, on) for on in (pulse.opened, today))
            if is_running and today < pulse.last_day:
                pulses.append(pulse)
    return pulses


async def _invite(app: App, pulse: Pulse, channel: str) -> None:
    document = [
        [
            headed(
                "How is {course} going?| Three questions, one minute, anonymous.",
                course=pulse.course,
            ),
            note(_("Open until the end of {day}.", day=day(pulse.last_day))),
        ]
    ]
    message = Message(document, row([button(pgettext("button", "Answer"), "pulse", pulse.key)]))
    await send_once(app, room(channel), f"pulse/{pulse.key}/{channel}", message)


async def _close(app: App, pulse: Pulse) -> None:
    """Closes a pulse, which releases the answers that were held back."""
    await app.pipeline.ingest(
        pulse.course,
        pulse.batch([], closed=True),
        first=lambda store: remove_setting(store, OPEN + pulse.key),
    )
