"""The admin links a course's channels from inside Slack."""

import pytest

from bot.admin.checks import all_checks
from bot.config import Config, CourseConfig
from bot.links import Link, with_links
from tests.standins.slack_bot import ANA, BIO_CLASS, BIO_ROOM, BO, CLASS, HANA, STAFF_ROOM, TESS
from tests.standins.slack_bot import bot as bot

BIO200 = f'[courses.BIO200]\nstudent_channels = ["{BIO_CLASS}"]\nstaff_channel = "{BIO_ROOM}"'


@pytest.fixture
async def unlinked(bot):
    await bot.start(BIO200, announced=(), admin=HANA)
    return bot


async def link(bot, course="STAT101", students=(CLASS,), staff=(STAFF_ROOM,)):
    form = await bot.ask(f"link {course}", HANA)
    before = len(bot.slack.shown)
    await bot.fill(HANA, form, {"student_channels": [*students], "staff_channel": [*staff]})
    return bot.slack.shown[before]


async def test_a_linked_course_is_read_and_answered_at_once_and_after_a_restart(unlinked):
    bot, slack = unlinked, unlinked.slack
    chat = slack.add_channel("art", [TESS, ANA])
    slack.add_message(ANA, chat, "The room is too cold.")
    reply = await link(bot, "Art &amp; Design", [chat])
    assert "reads #art" in reply.text and "2 members of #stat101-staff" in reply.text
    assert len(slack.sent(text="Backrow reads this channel")) == 1
    await bot.reply_to(slack.say(ANA, chat, "The lectures go too fast."))
    assert len(await bot.texts("Art & Design")) == 2
    assert "too fast" in (await bot.ask()).text
    await bot.start(BIO200, admin=HANA)
    assert "too fast" in (await bot.ask()).text
    subjects = [check.subject async for group in all_checks(bot.home) for check in group]
    assert f"Art & Design: student channel {chat}" in subjects


async def test_unlinking_ends_access_and_reading(unlinked):
    bot = unlinked
    await link(bot)
    assert "too fast" in (await bot.ask()).text
    await link(bot, "stat101", [], [])
    await bot.reply_to(bot.slack.say(ANA, CLASS, "The room is too cold."))
    assert "too fast" not in (await bot.ask()).text
    assert list(bot.app.courses) == ["BIO200"] and len(await bot.texts()) == 4


async def test_only_the_admin_links_and_a_question_stays_a_question(unlinked):
    bot = unlinked
    for user in (BO, ANA):
        assert "Only Backrow's admin" in (await bot.ask("link BIO200", user, BIO_CLASS)).text
    assert "BIO200" in (await bot.ask("link in the exam: is it broken", BO, BIO_ROOM)).text
    form = await bot.ask("link STAT101", HANA)
    await bot.fill(BO, form, {"staff_channel": [BIO_ROOM]})
    assert list(bot.app.courses) == ["BIO200"]
    assert "The config names" in (await bot.ask("link BIO200", HANA)).text


@pytest.mark.parametrize(
    ("students", "staff", "problem"),
    [
        ([], [CLASS], "It is public"),
        ([STAFF_ROOM], [STAFF_ROOM], "also a student channel"),
        ([BIO_ROOM], [STAFF_ROOM], "It is a staff channel"),
        (["CNOSUCH"], [STAFF_ROOM], "/invite"),
    ],
)
async def test_an_unfit_channel_changes_nothing(unlinked, students, staff, problem):
    assert problem in (await link(unlinked, "STAT101", students, staff)).text
    assert list(unlinked.app.courses) == ["BIO200"]


def test_a_link_follows_a_rename_but_not_a_reused_name_and_gives_way_to_the_config():
    links = [Link("CS110", "moodle:7", {"staff_channel": "CSTAFF"})]
    courses = {"CS110-old": CourseConfig(moodle_course=7), "CS110": CourseConfig(moodle_course=8)}
    linked = with_links(courses, links, Config())
    assert [course.staff_channel for course in linked.values()] == ["CSTAFF", None]
    own = {"CS110": CourseConfig(moodle_course=7, staff_channel="COWN")}
    assert with_links(own, links, Config.model_construct(courses=own)) == own
