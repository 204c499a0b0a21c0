"""The whole job, through the real clients, against both stand-ins."""

import asyncio
from datetime import datetime, timedelta

import pytest

from store.reading.holdings import holdings
from tests.standins.campus import AT_RISK, LONDON, campus_fixture, day_of, eventually  # noqa: F401
from tests.standins.moodle import COMMENT, RATING, STUDENTS, TEACHER


async def test_the_whole_job(campus):
    moodle, slack = campus.moodle, campus.slack
    tomorrow = campus.now + timedelta(1)
    for student in STUDENTS[:3]:
        moodle.post(f"The lectures are too fast in week {student}.", by=student)
    for number in range(10):
        moodle.respond({RATING: 2, COMMENT: f"The slides are hard to read, row {number}."})
    slack.add_message(campus.students[0], campus.chat, "The recording cuts out.")
    course = {"student_channels": [campus.chat], "digest": day_of(tomorrow)}

    async with campus.serve(starts=str(campus.now.date()), **course) as server:
        await slack.connected()
        await slack.say(campus.students[1], campus.chat, "Today's recording cuts out too.")
        async with asyncio.timeout(20):
            while (await campus.app.db.read(holdings))[0].comments < 15:
                await asyncio.sleep(0.02)
        await campus.app.pipeline.analyse_pending()

        await slack.command(campus.teacher, campus.staff, "why negative on lectures?")
        answer = await slack.wait_for(text="Why negative on lectures?")
        assert "10 of 10 comments on lectures raise a problem" in answer.text
        for expected in ("slides are hard to read", "in week ", "The recording "):
            assert expected in answer.text

        await slack.command(campus.students[2], campus.chat, "why negative on lectures?")
        await slack.wait_for(user=campus.students[2])
        assert campus.digests() == []

        campus.now = tomorrow
        await slack.wait_for("message", channel=campus.staff, text="Weekly digest")
        await server.send_findings()
    async with campus.serve(**course):
        (digest,) = campus.digests()
    assert "Classes go too fast" in digest.text
    assert not [shown for shown in slack.seen_by(campus.students[2]) if "fast" in shown.text]


@pytest.mark.parametrize("fault", ["lose_reply", 503])
async def test_a_digest_is_posted_once_through_a_fault(campus, fault):
    campus.slack.fail("chat.postMessage", fault)
    async with campus.serve() as server:
        await server.send_findings()
        await server.send_findings()
    assert len(campus.digests()) == 1


@pytest.mark.parametrize("change", ["2026-03-29", "2026-10-25"])
async def test_one_digest_a_week_across_a_change_of_the_clocks(campus, change):
    midnight = datetime.fromisoformat(change).replace(tzinfo=LONDON).timestamp()
    campus.now = datetime.fromtimestamp(midnight, LONDON)
    async with campus.serve(digest="sun 01:30") as server:
        for minutes in range(0, 240, 20):
            campus.now = datetime.fromtimestamp(midnight + 60 * minutes, LONDON)
            await server.send_findings()
    assert len(campus.digests()) == 2  # last week's, which was missed, and this week's


async def test_digests_stop_when_the_course_ends(campus):
    async with campus.serve(ends=str(campus.now.date() - timedelta(15))):
        assert campus.digests() == []


async def test_nothing_is_posted_to_a_staff_channel_that_students_can_read(campus):
    campus.staff = campus.slack.add_channel("open-to-all", [campus.teacher])
    async with campus.serve():
        assert campus.slack.sent(channel=campus.staff) == []


async def test_the_admin_hears_once_of_a_digest_that_cannot_be_sent(campus):
    campus.staff = campus.slack.add_channel("open-to-all", [campus.teacher])
    async with campus.serve(f"admin = 'slack:{campus.admin}'") as server:
        for _ in range(40):
            await server.send_findings()
    assert len(campus.slack.sent(text="The digest of STAT101 has not been sent")) == 1


async def test_a_risk_goes_once_to_the_contact_even_from_a_held_survey(campus):
    campus.moodle.respond({COMMENT: AT_RISK})
    async with campus.serve(f"contact = 'slack:{campus.contact}'") as server:
        await server.attend_to_duties()
        await server.attend_to_duties()
    (sent,) = campus.slack.sent(text="kill myself")
    assert sent in campus.slack.seen_by(campus.contact)
    assert sent not in campus.slack.seen_by(campus.teacher)


@pytest.mark.parametrize("teacher_is_contact", [False, True])
async def test_with_no_fit_contact_the_admin_hears_only_that_one_waits(campus, teacher_is_contact):
    campus.moodle.post(AT_RISK)
    contact = f"contact = 'slack:{campus.teacher}'" * teacher_is_contact
    async with campus.serve(f"admin = 'slack:{campus.admin}'\n{contact}") as server:
        await server.attend_to_duties()
    assert campus.slack.sent(text="kill myself") == []
    assert (
        len([shown for shown in campus.slack.seen_by(campus.admin) if "waiting" in shown.text]) == 1
    )


@pytest.mark.parametrize("system", ["slack", "moodle"])
async def test_a_contact_who_teaches_in_the_other_system_gets_nothing(campus, system):
    campus.moodle.post(AT_RISK)
    namesake = campus.slack.add_user(campus.moodle.names[TEACHER])
    campus.moodle.names[STUDENTS[0]] = "Ada Quill"  # who is in the staff channel
    contact = {"slack": namesake, "moodle": STUDENTS[0]}[system]
    people = f"admin = 'slack:{campus.admin}'\ncontact = '{system}:{contact}'"
    async with campus.serve(people) as server:
        await server.attend_to_duties()
    assert campus.slack.sent(text="is waiting")
    assert campus.slack.sent(text="kill myself") == []


async def test_the_admin_hears_once_of_a_failing_source_and_digests_say_so(campus):
    campus.moodle.fail("accessexception", times=float("inf"))
    async with campus.serve(f"admin = 'slack:{campus.admin}'") as server:
        for _ in range(3):
            campus.now += timedelta(minutes=40)
            await server.read("moodle")
            await server.attend_to_duties()
    assert len(campus.slack.sent(text="Moodle cannot be read for STAT101")) == 1
    assert "stale" in campus.digests()[0].text


async def test_a_teacher_with_no_slack_is_served_in_moodle_and_a_student_can_opt_out(campus):
    moodle, student = campus.moodle, STUDENTS[0]
    moodle.post("The lectures are too fast.", by=student)
    async with campus.serve(staff_channel=None) as server:
        assert "Weekly digest" in moodle.sent(TEACHER)[0]
        moodle.message_bot("why negative on lectures?")
        moodle.message_bot("why negative on lectures?", by=student)
        moodle.message_bot("opt out", by=student)
        await eventually(lambda: len(moodle.sent(student)) == 2)
        await server.read("moodle", full=True)
        assert (await campus.app.db.read(holdings))[0].comments == 0
    assert "Classes go too fast" in moodle.sent(TEACHER)[1]
    assert "too fast" not in " ".join(moodle.sent(student))


async def test_every_course_in_sight_is_followed_with_its_dates(campus):
    starts = campus.now - timedelta(30)
    other = campus.moodle.add_course("CS110", starts=int(starts.timestamp()))
    campus.moodle.post("The labs are too long.", forum=campus.moodle.add_forum(other))
    async with campus.serve(moodle_table="all_courses = true"):
        assert campus.app.courses["CS110"].starts == starts.date()
        stored = await campus.app.db.read(holdings)
    assert [(held.course, held.comments) for held in stored] == [("CS110", 1), ("STAT101", 0)]
