"""Every way out of a running campus, as text by the name of the way."""

import io
import json
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import aiohttp
from click.testing import CliRunner

from bot.cli import main
from bot.service.health import monitoring
from tests.standins.campus import eventually

QUESTIONS = {
    "why negative?": "why",
    "why negative on lectures?": "why",
    "what do they like?": "why",
    "how are we doing?": "summary",
    "is the workload getting worse?": "trend",
    "what are students saying about slides?": "search",
    "what are students saying about origami?": "search",
    "what do they want changed?": "suggestions",
    "any unanswered questions?": "questions",
    "how did they rate the course?": "ratings",
    "help": "help",
}
BUTTONS = "All ", "Chart", "Wrong label?", "I've acted on this", "Report"


def terminal(questions=QUESTIONS):
    """Not `status`, which is the admin's."""
    asked, course = "\n".join(questions), ("--course", "STAT101")
    commands = [
        *("ask", "ask --all", "ask --json", "ask --all --json", "digest", "digest --json"),
        *("report -o -", "export --corrections"),
        *(f"export --format {form}" for form in ("jsonl", "csv", "xlsx")),
    ]
    return {command: run(*command.split(), *course, input=asked) for command in commands}


def run(*arguments, input=None):
    # A command runs an event loop of its own, so it keeps off the test's thread.
    with ThreadPoolExecutor(1) as thread:
        result = thread.submit(CliRunner().invoke, main, arguments, input=input).result()
    assert result.exit_code == 0, result.output
    if "xlsx" not in arguments:
        return result.stdout + result.stderr
    with ZipFile(io.BytesIO(result.stdout_bytes)) as book:
        return book.read("xl/sharedStrings.xml").decode()


async def monitors(app):
    async with monitoring(app) as address, aiohttp.ClientSession(address) as client:
        return {path: await (await client.get(path)).text() for path in ("/health", "/metrics")}


async def reply_to(slack, action):
    before = len(slack.shown)
    await action
    replies = await slack.until(
        lambda: [shown for shown in slack.shown[before:] if "One moment" not in shown.text]
    )
    return replies[-1]


async def try_everything_in_slack(campus, user, channel):
    """Asks each question, and presses each button of the first answers and of the digest."""
    slack = campus.slack
    answers = [
        await reply_to(slack, slack.command(user, channel, question)) for question in QUESTIONS
    ]
    await reply_to(slack, slack.open_home(user))
    for shown in [answers[0], answers[3], *campus.digests()]:
        for label in BUTTONS:
            if any(button.startswith(label) for button in shown.buttons):
                await reply_to(slack, slack.click(user, shown, label))


async def ask_everything_in_moodle(moodle, user):
    before = len(moodle.sent(user))
    for question in QUESTIONS:
        moodle.message_bot(f"STAT101 {question}", by=user)
    await eventually(lambda: all(chat.read for chat in moodle.chats if chat.sender == user))
    assert len(moodle.sent(user)) >= before + len(QUESTIONS)


def whole(shown):
    """With what a screen does not show: values, metadata, alt text and a file's bytes."""
    return "\n".join(json.dumps(s.body) + s.text + s.data.decode(errors="replace") for s in shown)
