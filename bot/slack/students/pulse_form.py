"""A student answers a pulse survey. Who has answered is kept apart from what was answered."""

import secrets
from dataclasses import replace
from datetime import date

from bot.slack import widgets
from bot.slack.request import Request
from bot.slack.students.pulse_schedule import QUESTIONS, SCALE, Pulse, open_pulses
from domain.errors import BackrowError
from domain.person import Person
from domain.survey import Response
from reports.render.block_kit import as_blocks
from reports.wording.document import plain
from store.database import Store
from store.settings import save_setting
from store.writing.ballots import cast_ballot, has_voted

LONGEST_ANSWER = 2_000
PROMISE = (
    "This is anonymous. Backrow keeps no name and no time with your answer, so once it is sent it "
    "cannot be withdrawn. Teachers see answers only five students' or more at a time, and may read "
    "your exact words, so leave out what would identify you."
)


async def open_form(request: Request) -> None:
    """Opens the pulse's questions for a student who has not answered them."""
    await request.open_modal("How is it going?")
    app, pulse = request.app, Pulse.parse(request.value)
    await app.db.read(_require_unanswered, pulse, request.person, app.now().date())
    await _require_student(request, pulse.course)
    rated, *written = QUESTIONS
    blocks = [
        *as_blocks([[plain(PROMISE)]]),
        widgets.choice("0", rated.text, SCALE, kind="radio_buttons"),
        *(
            widgets.text_box(str(at), question.text, LONGEST_ANSWER, optional=True)
            for at, question in enumerate(written, 1)
        ),
    ]
    await request.show_form("pulse", "Send", blocks)


async def submitted(request: Request) -> None:
    """Stores a student's answers under a random key, and apart from them that they answered."""
    app, pulse, directory = request.app, Pulse.parse(request.value), request.slack.directory
    await _require_student(request, pulse.course)
    texts = {at: request.answers[str(at)] for at in range(1, len(QUESTIONS))}
    response = Response(secrets.token_hex(16), texts, choices={0: (SCALE[request.answers["0"]],)})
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
    await request.say("Thank you. Your answer is in, with no name on it.")


def _require_unanswered(store: Store, pulse: Pulse, person: Person, today: date) -> None:
    if today > pulse.last_day or pulse not in open_pulses(store):
        raise BackrowError("This pulse has closed, and takes no more answers.")
    if has_voted(store, pulse.key, person):
        raise BackrowError("You have already answered this pulse. Thank you.")


async def _require_student(request: Request, course: str) -> None:
    if course in await request.courses():
        raise BackrowError("This pulse is for students, and you are on the course's staff.")
    config = request.app.courses.get(course)
    for channel in config.student_channels if config else ():
        if request.person in await request.slack.members(channel):
            return
    raise BackrowError("This pulse is for the members of the course's channels.")
