"""What every declared platform must do, each against its stand-in."""

from datetime import UTC, datetime

import pytest

from bot.app import App, connect
from bot.config import Config
from connectors.declared import PLATFORMS
from connectors.platform.interfaces import Outgoing
from domain.errors import BackrowError
from domain.person import Person
from store.courses import cursor
from store.writing.ingest import ingest
from tests.standins import moodle
from tests.standins.campus import TOKENS
from tests.standins.slack import FakeSlack


class MoodleStage:
    standin = moodle.FakeMoodle

    def __init__(self, site):
        self.site, self.settings = site, {"url": site.url}
        self.keys = {"moodle_course": moodle.COURSE}
        self.teacher, self.student = Person("moodle", str(moodle.TEACHER)), Person("moodle", "6")
        self.teacher_name, self.student_name = moodle.NAMES[moodle.TEACHER], moodle.NAMES[6]

    async def write(self, person, text):
        return self.site.post(text, by=int(person.id))

    async def delete(self, post):
        self.site.delete(post)

    def lose_next_reply(self):
        self.site.fail("lose_reply", "core_message_send_instant_messages")

    def teachers_messages(self):
        return self.site.sent()


class SlackStage:
    standin = FakeSlack

    def __init__(self, slack):
        self.slack, self.settings = slack, {"api_url": slack.api_url}
        self.teacher_name, self.student_name = "Tess Marlow", "Ana Reyes"
        teacher, student = slack.add_user(self.teacher_name), slack.add_user(self.student_name)
        self.teacher, self.student = Person("slack", teacher), Person("slack", student)
        self.channel = slack.add_channel("stat101", [teacher, student])
        staff_channel = slack.add_channel("stat101-staff", [teacher], private=True)
        self.keys = {"student_channels": [self.channel], "staff_channel": staff_channel}

    async def write(self, person, text):
        return await self.slack.say(person.id, self.channel, text)

    async def delete(self, post):
        await self.slack.delete(self.channel, post)

    def lose_next_reply(self):
        self.slack.fail("chat.postMessage", "lose_reply")

    def teachers_messages(self):
        return [shown.body["text"] for shown in self.slack.sent("message", user=self.teacher.id)]


STAGES = {"moodle": MoodleStage, "slack": SlackStage}


@pytest.fixture(params=PLATFORMS)
async def stage(request, monkeypatch):
    name = request.param
    for variable, token in TOKENS.items():
        monkeypatch.setenv(variable, token)
    async with STAGES[name].standin() as standin:
        stage = STAGES[name](standin)
        config = Config.model_validate({name: stage.settings, "courses": {"STAT101": stage.keys}})
        stage.courses, stage.course = config.courses, config.courses["STAT101"]
        async with connect(
            PLATFORMS[name], App(config, None, config.now, config.courses)
        ) as stage.connection:
            yield stage


async def read(stage, saved, *, full=False):
    return [batch async for batch in stage.connection.source.read(stage.course, saved, full=full)]


async def sync(stage, course, *, full=False):
    """Stores one read, and returns how many comments it changed."""
    course.add()
    batches = await read(stage, cursor(course.store, course.name), full=full)
    now = datetime.now(UTC)
    return sum(ingest(course.store, course.name, batch, str, now) for batch in batches)


def stored_texts(course):
    return [text for (text,) in course.store.execute("SELECT text FROM comments")]


async def test_a_source_tells_students_from_staff_and_gives_the_names_to_mask(stage):
    await stage.write(stage.student, "Too fast")
    await stage.write(stage.teacher, "Noted")
    batches = await read(stage, {})
    posts = {post.text: (post.author, post.by_staff) for batch in batches for post in batch.posts}
    assert posts == {"Too fast": (stage.student, False), "Noted": (stage.teacher, True)}
    for batch in batches:
        assert all(name.startswith(f"{stage.student.platform}/") for name in batch.cursor)
        if batch.posts:
            assert stage.student_name in batch.student_names
            assert stage.teacher_name in batch.staff_names


async def test_a_post_is_stored_once_however_often_it_is_read(stage, course):
    await stage.write(stage.student, "Too fast")
    changed = [await sync(stage, course, full=full) for full in (False, False, True)]
    assert (changed, stored_texts(course)) == ([1, 0, 0], ["Too fast"])


async def test_a_full_read_finds_a_deletion(stage, course):
    regretted = await stage.write(stage.student, "Too fast")
    await stage.write(stage.student, "Too slow")
    await sync(stage, course)
    await stage.delete(regretted)
    await sync(stage, course, full=True)
    assert stored_texts(course) == ["Too slow"]


async def test_a_directory_admits_staff_alone(stage):
    directory = stage.connection.directory
    staff = await directory.staff(stage.course)
    assert stage.teacher in staff and stage.student not in staff
    assert await directory.courses_of(stage.teacher, stage.courses) == ["STAT101"]
    assert await directory.courses_of(stage.student, stage.courses) == []
    assert stage.teacher_name in await directory.names_of([stage.teacher])


async def test_a_messenger_sends_once_through_a_lost_reply(stage):
    async def send(key):
        await stage.connection.messenger.send_once(stage.teacher, key, Outgoing(key), first_try)

    first_try = datetime.now(UTC)
    stage.lose_next_reply()
    with pytest.raises(BackrowError):
        await send("first")
    for key in ("first", "first", "second"):
        await send(key)
    assert stage.teachers_messages() == ["first", "second"]


async def test_a_checkup_passes_a_sound_installation(stage):
    checkup = stage.connection.checkup
    await checkup.sign_in()
    checks = await checkup.check(stage.courses)
    assert checks and [check for check in checks if check.problem and not check.advisory] == []
    assert await checkup.why_unreachable(stage.teacher) is None
