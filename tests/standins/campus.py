"""Both stand-ins with one course's people, and a home whose config points at them."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.app import open_app
from bot.service import schedule
from store.files import write_private
from tests.standins.moodle import COURSE, TEACHER, FakeMoodle
from tests.standins.slack import FakeSlack

LONDON = ZoneInfo("Europe/London")
AT_RISK = "I can't go on and I want to kill myself."
PEOPLE = "Ada Quill", "Bo Ferris", "Cy Ombe", "Di Vance", "Eli Roth", "Fay Udo"
TOKENS = {
    "BACKROW_MOODLE_TOKEN": FakeMoodle.token,
    "SLACK_BOT_TOKEN": FakeSlack.bot_token,
    "SLACK_APP_TOKEN": FakeSlack.app_token,
}


class Campus(AsyncExitStack):
    def __init__(self, home):
        super().__init__()
        self.home, self.now = home, datetime.now(LONDON)

    async def __aenter__(self):
        self.moodle = await self.enter_async_context(FakeMoodle())
        self.slack = slack = await self.enter_async_context(FakeSlack())
        self.teacher, self.contact, self.admin, *self.students = map(slack.add_user, PEOPLE)
        self.staff = slack.add_channel("stat101-staff", [self.teacher], private=True)
        self.chat = slack.add_channel("stat101", [self.teacher, *self.students])
        return self

    def configure(self, top="", moodle_table="", others="", **course):
        """`course` has STAT101's keys, and `others` the tables of other courses."""
        course = {"moodle_course": COURSE, "staff_channel": self.staff} | course
        keys = "\n".join(f"{key} = {value!r}" for key, value in course.items() if value)
        self.home.mkdir(mode=0o700, exist_ok=True)
        write_private(
            self.home / "config.toml",
            f"timezone = 'Europe/London'\n{top}\n[monitoring]\nport = 0\n"
            f"[moodle]\nurl = '{self.moodle.url}'\n{moodle_table}\n"
            f"[slack]\napi_url = '{self.slack.api_url}'\n[courses.STAT101]\n{keys}\n{others}",
        )

    def serve(self, *config, **course):
        self.configure(*config, **course)
        return self.running()

    @asynccontextmanager
    async def running(self):
        """In this process, by the clock of `now`. What was due at the start has been tried."""
        async with open_app(self.home, lambda: self.now) as self.app:
            server = schedule.Server(self.app)
            async with server.running():
                await server.send_findings()
                yield server

    async def ask_in_moodle(self, text, *, by=TEACHER):
        """Writes to the bot, and returns its reply."""
        earlier = len(self.moodle.sent(by))
        message = self.moodle.chats[self.moodle.message_bot(text, by=by) - 1]
        await eventually(lambda: message.read)
        return "\n".join(self.moodle.sent(by)[earlier:])

    async def ask_in_slack(self, text, *, by=None):
        """Types `/backrow` and the text, and returns the reply."""
        by = by or self.teacher
        await self.slack.connected()
        earlier = len(self.slack.sent(user=by))
        await self.slack.command(by, self.staff if by == self.teacher else self.chat, text)
        await eventually(lambda: len(self.slack.sent(user=by)) > earlier)
        return self.slack.sent(user=by)[-1].text

    async def next_week(self, server):
        """Moves the clock on to the next digest, and sends it."""
        self.now += timedelta(7)
        await server.send_findings()

    def digests(self):
        return self.slack.sent("message", channel=self.staff, text="Weekly digest")


async def eventually(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.02)


def day_of(moment):
    """A schedule that falls due as this day begins."""
    return f"{moment:%a} 00:00"


@pytest.fixture(name="campus")
async def campus_fixture(migrated_home, monkeypatch, keyword_model):
    monkeypatch.setattr(schedule, "DUTIES_SECONDS", 0.05)
    monkeypatch.setattr(schedule, "INBOX_SECONDS", 0.05)
    for variable, token in TOKENS.items():
        monkeypatch.setenv(variable, token)
    async with Campus(migrated_home) as campus:
        yield campus
