"""What students are told: that a channel is read, and that a pulse survey is open."""

from bot.app import App
from bot.conversation import opting_out
from bot.failures import logged
from bot.front import Message
from bot.service.outbox import send_once
from bot.service.sync import AFTERMATH
from bot.slack.students.pulse_schedule import run_pulses
from connectors.slack.declaration import student_channels
from connectors.slack.messages import room
from reports.wording.document import Document, led_by, plain


def what_is_read(where: str) -> Document:
    """Words the notice that tells students what Backrow reads, and how to opt out."""
    return [
        [
            led_by(f"Backrow reads {where}", ", so that teachers hear what to improve in time."),
            plain(
                "It reads messages and threads, earlier ones too, and shows the course's staff "
                "counts and quotes. It masks students' names, but a quote links to its message. It "
                "runs on the institution's own server, and summarises no direct message."
            ),
            plain(
                "If a message suggests that someone is at risk, it may go privately to the "
                "institution's contact. Backrow is no safety service: do not rely on it for help."
            ),
        ],
        [plain(f"{opting_out.HOW} Use a direct message, or type “/backrow opt out”.")],
    ]


async def send_due_to_students(app: App) -> None:
    """Posts the notice in each channel that has not had it, and runs the pulses."""
    today, notice = app.now().date(), Message(what_is_read("this channel"))
    read = {
        name: course
        for name, course in app.courses.items()
        if course.is_running(today - AFTERMATH, today)
    }
    for channel in sorted(student_channels(read)):
        with logged(f"tell the students of {channel} that it is read"):
            await send_once(app, room(channel), f"notice/{channel}", notice)
    await run_pulses(app)
