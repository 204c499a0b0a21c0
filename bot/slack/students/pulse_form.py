"""A student answers a pulse survey. Who has answered is kept apart from what was answered."""

import asyncio
import logging
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date

from bot.failures import describe, is_refusal
from bot.slack import widgets
from bot.slack.request import Request
from bot.slack.students.pulse import Pulse, questions, scale
from bot.slack.students.pulse_schedule import open_pulses
from connectors.slack.client import SlackError
from domain.errors import BackrowError
from domain.person import Person
from domain.survey import Response
from lexicons.locales.messages import N_, _
from reports.render.block_kit import Block, as_blocks
from reports.wording.document import Line, led_by, plain
from store.database import Store
from store.settings import save_setting
from store.writing.ballots import cast_ballot, has_voted

LONGEST_ANSWER = 2_000
# Slack allows three seconds from the press to the form.
CHECK_SECONDS = 1.5
TITLE = N_("How is it going?")
PROMISE = N_(
    "This is anonymous. Backrow keeps no name and no time with your answer, so once "
    "it is sent it cannot be withdrawn. Teachers see answers only five students' or "
    "more at a time, and may read your exact words, so leave out what would identify "
    "you."
)
log = logging.getLogger(__name__)


async def open_form(request: Request) -> None:
    """Opens the pulse's questions for a student who has not answered them.

    Slack opens about 100 forms a minute. The rest of a large class get theirs as a message.
    """
    app, pulse = request.app, Pulse.parse(request.value)
    request.speak_of(pulse.course)
    # Whatever cannot be checked in time is checked when the answer is sent.
    with suppress(SlackError, TimeoutError):
        async with asyncio.timeout(CHECK_SECONDS):
            await app.db.read(_require_unanswered, pulse, request.person, app.now().date())
            await _require_student(request, pulse.course)
    try:
        await request.open_form(
            "pulse", _(TITLE), _("Send"), [*as_blocks([[plain(_(PROMISE))]]), *_inputs({})]
        )
    except SlackError:
        await _show_as_message(request, led_by(_(TITLE)))


async def submitted(request: Request) -> None:
    """Takes a student's answers. If they cannot be stored, the form comes back as it was filled."""
    request.speak_of(Pulse.parse(request.value).course)
    if not request.answers.get("0"):
        await _show_as_message(request, led_by(_("Choose a number from 1 to 5, and press Send.")))
        return
    try:
        await _store(request)
    except Exception as error:
        if is_refusal(error):
            raise
        log.warning("Could not store a pulse's answer: %s", describe(error))
        again = led_by(
            _("Your answer is not in yet. Press Send to try again."), f" {describe(error)}"
        )
        await _show_as_message(request, again)
        return
    await request.tell(
        [[plain(_("Thank you. Your answer is in, with no name on it."))]], replace=True
    )


async def _show_as_message(request: Request, heading: Line) -> None:
    send = widgets.button(_("Send"), "pulse_send", request.value)
    form = [*_inputs(request.answers), *widgets.row([send])]
    await request.tell([[heading, plain(_(PROMISE))]], form, replace=True)


def _inputs(answers: Mapping[str, str]) -> list[Block]:
    rated, *written = questions()
    return [
        widgets.choice(
            "0", rated.text, scale(), kind="radio_buttons", initial=answers.get("0", "")
        ),
        *(
            widgets.text_box(
                str(at),
                question.text,
                LONGEST_ANSWER,
                initial=answers.get(str(at), ""),
                optional=True,
            )
            for at, question in enumerate(written, 1)
        ),
    ]


async def _store(request: Request) -> None:
    """Stores a student's answers under a random key, and apart from them that they answered."""
    app, pulse, directory = request.app, Pulse.parse(request.value), request.slack.directory
    await _require_student(request, pulse.course)
    texts = {at: request.answers.get(str(at), "") for at in range(1, len(questions()))}
    response = Response(secrets.token_hex(16), texts, choices={0: (scale()[request.answers["0"]],)})
    course = app.courses[pulse.course]
    teachers = await request.slack.staff_in(course.staff_channel)
    names = await directory.names(course.student_channels, teachers)

    def vote(store: Store) -> None:
        _require_unanswered(store, pulse, request.person, app.now().date())
        cast_ballot(store, pulse.key, request.person)
        # Until the file is rewritten, where a ballot lies in it tells when it was cast.
        save_setting(store, "scrub_due", "1")

    batch = replace(pulse.batch([response]), student_names=names.students, staff_names=names.staff)
    await app.pipeline.ingest(pulse.course, batch, first=vote)


def _require_unanswered(store: Store, pulse: Pulse, person: Person, today: date) -> None:
    if today > pulse.last_day or pulse not in open_pulses(store):
        raise BackrowError(_("This pulse has closed, and takes no more answers."))
    if has_voted(store, pulse.key, person):
        raise BackrowError(_("You have already answered this pulse. Thank you."))


async def _require_student(request: Request, name: str) -> None:
    """Looks up channels and not the person, so that a whole class shares the same few calls."""
    if course := request.app.courses.get(name):
        if request.person in await request.slack.staff_in(course.staff_channel):
            raise BackrowError(_("This pulse is for students, and you are on the course's staff."))
        if await request.slack.directory.is_member(request.person, course.student_channels):
            return
    raise BackrowError(_("This pulse is for the members of the course's channels."))
