"""What students are told: that a channel is read, and that a pulse survey is open."""

from bot.app import App
from bot.conversation import opting_out
from bot.failures import logged
from bot.service.outbox import Message, send_once
from bot.service.sync import AFTERMATH
from bot.slack.pulse_schedule import run_pulses
from reports.wording.document import Document, led_by, plain


def what_is_read(where: str) -> Document:
    return [
        [
            led_by(f"Backrow reads {where}", ", so that teachers hear what to improve in time."),
            plain(
                "It reads messages and threads, earlier ones too, and shows the course's staff "
                "counts and quotes. It masks students' names, but a quote links to its message. It "
                "runs on the institution's own server, and analyses no direct message."
            ),
            plain(
                "If a message suggests that someone is at risk, it may go privately to the "
                "institution's contact. Backrow is no safety service: do not rely on it for help."
            ),
        ],
        [plain(f"{opting_out.HOW} Use a direct message, or type “/backrow opt out”.")],
    ]


async def send_due_to_students(app: App) -> None:
    if not app.slack:
        return
    today, notice = app.now().date(), Message(what_is_read("this channel"))
    read = (c for c in app.courses.values() if c.is_running(today - AFTERMATH, today))
    for channel in sorted({channel for course in read for channel in course.student_channels}):
        with logged(f"tell the students of {channel} that it is read"):
            await send_once(app, channel, f"notice/{channel}", notice)
    await run_pulses(app)
