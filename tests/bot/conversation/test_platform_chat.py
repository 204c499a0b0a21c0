"""What students and teachers are told, on each platform."""

import shutil
from functools import partial

import pytest

from bot.conversation.opting_out import DONE, OFFER, WHAT_IT_IS
from bot.conversation.stopping import wish_in
from store.database import Store
from store.reading.concerns import unrouted_concerns
from store.reading.holdings import holdings
from tests.standins.campus import campus_fixture  # noqa: F401
from tests.standins.moodle import NAMES, TEACHER, TUTOR

CRY = "I want to kill myself"


@pytest.fixture(params=["moodle", "slack"])
def platform(request):
    return request.param


@pytest.fixture
def student_says(campus, platform):
    if platform == "moodle":
        return partial(campus.ask_in_moodle, by=6)
    return partial(campus.ask_in_slack, by=campus.students[0])


@pytest.fixture
def teacher_says(campus, platform):
    return campus.ask_in_moodle if platform == "moodle" else campus.ask_in_slack


async def test_only_the_bare_words_erase_and_any_other_wish_gets_the_offer(campus, student_says):
    campus.moodle.post("The labs are too long.", by=6)
    campus.slack.add_message(campus.students[0], campus.chat, "The labs are too long.")
    async with campus.serve(student_channels=[campus.chat]):
        before = (await campus.app.db.read(holdings))[0].comments
        for text in (
            "Hi, I would like to opt out please",
            "opt out - what does this mean? I do not want to",
            "opt out?",
            "please delete my data",
            "STOP",
        ):
            assert OFFER in await student_says(text)
        assert WHAT_IT_IS in await student_says("when is the exam?")
        assert (await campus.app.db.read(holdings))[0].comments == before
        assert DONE in await student_says("Opt-out, please.")
        assert (await campus.app.db.read(holdings))[0].comments == before - 1


async def test_an_opt_out_outlives_the_restore_of_an_older_backup(campus, tmp_path):
    campus.moodle.post("The labs are too long.", by=6)
    campus.moodle.post("The room is too cold.", by=7)
    async with campus.serve():
        await campus.app.db.write(Store.backup, tmp_path / "backup")
        await campus.ask_in_moodle("opt out", by=6)
    for path in campus.home.glob("backrow.db*"):
        path.unlink()
    shutil.copy(tmp_path / "backup" / "backrow.db", campus.home)
    async with campus.serve() as server:
        await server.read("moodle", full=True)
        reply = await campus.ask_in_moodle("why negative?")
    assert "too cold" in reply and "too long" not in reply


async def test_a_student_at_risk_is_pointed_to_help_and_the_contact_hears(
    campus, platform, student_says
):
    async with campus.serve(
        f"contact = 'slack:{campus.contact}'\nsupport = 'Ring 0100.'"
    ) as server:
        reply = await student_says(CRY)
        await server.attend_to_duties()
        await server.attend_to_duties()
        await campus.app.pipeline.tidy()
        assert not any(b"myself" in path.read_bytes() for path in campus.home.glob("backrow.db*"))
    assert "emergency number" in reply and "Ring 0100." in reply
    (sent,) = campus.slack.sent(text=CRY)
    assert sent in campus.slack.seen_by(campus.contact)
    assert {"moodle": NAMES[6], "slack": "Di Vance"}[platform] in sent.text


@pytest.mark.parametrize("has_contact", [False, True])
async def test_it_waits_if_there_is_no_contact_or_they_teach_its_writer(
    campus, student_says, has_contact
):
    people = (
        f"admin = 'slack:{campus.admin}'\n" + f"contact = 'slack:{campus.teacher}'" * has_contact
    )
    async with campus.serve(people, student_channels=[campus.chat]) as server:
        assert "emergency number" in await student_says(CRY)
        await server.attend_to_duties()
        assert [concern.text for concern in await campus.app.db.read(unrouted_concerns)] == [CRY]
    assert campus.slack.sent(text="is waiting") and not campus.slack.sent(text=CRY)


async def test_a_teachers_own_trouble_is_told_from_a_question(campus, teacher_says):
    async with campus.serve():
        assert "emergency" not in await teacher_says("did anyone write that I want to kill myself?")
        assert "emergency" in await teacher_says(CRY)


@pytest.mark.parametrize(
    ("text", "wish"),
    [
        ("STOP!", "stop"),
        ("Please stop sending me these digests, thanks", "stop"),
        ("unsubscribe", "stop"),
        ("I don't want any more digests", "stop"),
        ("start again", "start"),
        ('"stop"', None),
        ("what should I stop doing?", None),
        ("stop start continue", None),
        ("no more", None),
    ],
)
def test_a_wish_is_told_from_a_question(text, wish):
    assert wish_in(text) == wish


async def test_stop_ends_one_teachers_digests_until_they_start_them(campus):
    def digests():
        sent = (campus.moodle.sent(teacher) for teacher in (TEACHER, TUTOR))
        return [sum("Weekly digest" in text for text in texts) for texts in sent]

    async with campus.serve(staff_channel=None):
        assert "stopped" in await campus.ask_in_moodle("stop")
    async with campus.serve(staff_channel=None) as server:
        await campus.next_week(server)
        assert digests() == [1, 2]
        await campus.ask_in_moodle("start STAT101")
        await campus.next_week(server)
        assert digests() == [2, 3]


async def test_stop_ends_a_staff_channels_digests_and_says_so_there(campus):
    async with campus.serve() as server:
        await campus.ask_in_slack("stop")
        await campus.slack.wait_for("message", channel=campus.staff, text="are stopped")
        await campus.next_week(server)
    assert len(campus.digests()) == 1


@pytest.mark.parametrize("name", ["HIST 200 (2026/27)", "Stats & Data", "HIST200 [T1]"])
async def test_a_course_is_named_in_a_question_or_after_it(campus, teacher_says, name):
    other = campus.moodle.add_course("OTHER")
    campus.moodle.post("The labs are too long.", forum=campus.moodle.add_forum(other))
    table = f"[courses.'{name}']\nmoodle_course = {other}\nstaff_channel = '{campus.staff}'"
    async with campus.serve(others=table):
        assert "Which course?" in await teacher_says("why negative on labs?")
        reply = await teacher_says(name)
        assert "Why negative on labs?" in reply and "too long" in reply
        assert "too long" not in await teacher_says("why negative on labs in STAT101?")
        assert "too long" in await teacher_says(f"why negative on labs in {name}?")
