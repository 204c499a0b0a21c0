"""The fixture `bot`: Backrow joined to the Slack stand-in through Bolt, with two courses."""

import asyncio
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from bot.app import open_app
from bot.slack import connection
from bot.slack.workspace import slack_of
from domain.batch import Batch, Post
from domain.person import Person
from store.reading.course import CourseReader
from store.writing.outbox import mark_sent
from tests.standins.slack import FakeSlack

# Tess teaches STAT101, Bo teaches BIO200, and Hana both.
TESS, BO, HANA = "UTESS", "UBO", "UHANA"
NAMES = ("Ana Reyes", "Ben Okoro", "Cleo Marsh", "Dev Rao", "Eli Stone", "Fay Lund")
STUDENTS = ANA, BEN, *_ = [f"U{name.split()[0].upper()}" for name in NAMES]
CLASS, STAFF_ROOM, BIO_CLASS, BIO_ROOM = "CCLASS", "CSTAFF", "CBIO", "CBIOSTAFF"
COURSES = f"""
[courses.STAT101]
student_channels = ["{CLASS}"]
staff_channel = "{STAFF_ROOM}"
[courses.BIO200]
student_channels = ["{BIO_CLASS}"]
staff_channel = "{BIO_ROOM}"
"""


class Bot:
    def __init__(self, slack, home):
        self.slack, self.home = slack, home
        self.now, self.caught_up = datetime.now(UTC), 0
        self._stack, self._numbers, self._busy = AsyncExitStack(), count(), 0

    async def start(self, courses=COURSES, announced=(CLASS, BIO_CLASS), admin=None):
        """Stops it first, if it is running."""
        await self.stop()
        self.home.mkdir(exist_ok=True)
        config = f'[slack]\napi_url = "{self.slack.api_url}"\n{courses}'
        if admin:
            config = f'admin = "slack:{admin}"\n{config}'
        (self.home / "config.toml").write_text(config)
        self.app = await self._stack.enter_async_context(open_app(self.home, lambda: self.now))
        for channel in announced:
            await self.app.db.write(mark_sent, f"notice/{channel}", self.now)
        listening = connection.connected(self.app, self._catch_up)
        until_looked = await self._stack.enter_async_context(listening)
        await until_looked()
        await self.slack.connected()

    async def stop(self):
        await self._stack.aclose()
        await self.slack.until(lambda: not self.slack.sockets)

    async def add(self, *texts, course="STAT101", days_ago=0):
        """Forum posts, each by another student."""
        created = self.now - timedelta(days_ago)
        posts = [
            Post(
                f"moodle/forum/{n}", "forum", text, Person("moodle", str(n)), created, place="forum"
            )
            for text, n in zip(texts, self._numbers, strict=False)
        ]
        await self.app.pipeline.ingest(course, Batch(posts))
        await self.app.pipeline.analyse_pending()

    async def ask(self, question="why negative on lectures?", user=TESS, channel=STAFF_ROOM):
        return await self.reply_to(self.slack.command(user, channel, question))

    async def reply_to(self, action):
        """The last thing that the bot showed because of it, if any."""
        before = len(self.slack.shown)
        await action
        await self.idle()
        return next(reversed(self.slack.shown[before:]), None)

    async def press(self, user, shown, label):
        return await self.reply_to(self.slack.click(user, shown, label))

    async def fill(self, user, form, answers):
        return await self.reply_to(self.slack.submit(user, form, answers))

    async def idle(self):
        await asyncio.sleep(0)
        await self.slack.until(lambda: not self._busy, "the bot to finish")

    async def texts(self, course="STAT101"):
        """Those that may be shown."""
        await self.idle()
        await self.app.pipeline.analyse_pending()
        rows = await self.app.db.read(lambda store: list(CourseReader(store, course).export()))
        return [row["text"] for row in rows]

    async def rows(self, query):
        return await self.app.db.read(lambda store: store.execute(query).fetchall())

    def stored_bytes(self):
        return b"".join(path.read_bytes() for path in self.home.iterdir())

    def leave(self, user, channel):
        """And a minute passes."""
        self.slack.channels[channel].members.remove(user)
        self.forget()

    def forget(self):
        directory = slack_of(self.app).directory
        for cached in (directory.channels_of, directory.members, directory._joined):
            cached.cache_clear()

    def counting(self, handle):
        async def counted(*args):
            self._busy += 1
            try:
                await handle(*args)
            finally:
                self._busy -= 1

        return counted

    async def _catch_up(self):
        self.caught_up += 1


@pytest.fixture
async def bot(migrated_home, keyword_model, monkeypatch):
    async with FakeSlack() as slack:
        staff = {TESS: "Tess Marlow", BO: "Bo Lind", HANA: "Hana Voss"}
        for id, name in (*staff.items(), *zip(STUDENTS, NAMES, strict=True)):
            slack.add_user(name, id)
        slack.add_channel("stat101", [TESS, HANA, *STUDENTS], id=CLASS)
        slack.add_channel("stat101-staff", [TESS, HANA], private=True, id=STAFF_ROOM)
        slack.add_channel("bio200", [BO, ANA], id=BIO_CLASS)
        slack.add_channel("bio200-staff", [BO, HANA], private=True, id=BIO_ROOM)
        monkeypatch.setenv("SLACK_BOT_TOKEN", slack.bot_token)
        monkeypatch.setenv("SLACK_APP_TOKEN", slack.app_token)
        running = Bot(slack, migrated_home)
        monkeypatch.setattr(connection, "handle", running.counting(connection.handle))
        await running.start()
        await running.add(
            "The lectures go too fast for notes.",
            "Honestly the lecture was too fast again.",
            "The lecture recording cuts out.",
            "The labs are great fun.",
        )
        await running.add("The exam was too long, zebra.", course="BIO200")
        yield running
        await running.stop()
