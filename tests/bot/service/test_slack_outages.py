"""Slack as it fails: a channel that takes no notice, a dead socket, and time spent down."""

import asyncio
from datetime import timedelta

import aiohttp
import pytest

from bot.admin.checks import all_checks
from bot.app import open_app
from bot.service.digests import send_due_digests
from bot.service.health import monitoring
from bot.service.sync import sync
from tests.standins.campus import campus_fixture as campus_fixture
from tests.standins.campus import day_of

COLD = "The room is too cold."


async def texts(campus):
    query = "SELECT text FROM comments ORDER BY id"
    return await campus.app.db.read(lambda store: [text for (text,) in store.execute(query)])


async def health(campus):
    async with monitoring(campus.app) as address, aiohttp.ClientSession(address) as client:
        answer = await client.get("/health")
        return answer.status, await answer.text()


@pytest.fixture
def slow_duties(campus, monkeypatch):
    monkeypatch.setattr("bot.service.schedule.DUTIES_SECONDS", 600)
    monkeypatch.setattr("bot.service.schedule.INBOX_SECONDS", 600)


async def test_a_channel_is_not_read_until_its_notice_is_up(campus):
    slack, student = campus.slack, campus.students[0]
    other = slack.add_channel("labs", [student])
    slack.add_message(student, other, "The labs are great fun.")
    slack.add_message(student, campus.chat, COLD)
    slack.channels[campus.chat].restricted = True
    admin = f"admin = 'slack:{campus.admin}'"
    async with campus.serve(admin, student_channels=[campus.chat, other]) as server:
        await slack.say(student, campus.chat, "The lectures are too fast.")
        campus.now += timedelta(hours=1)
        await server.read("slack", full=True)
        await server.attend_to_duties()
        assert await texts(campus) == ["The labs are great fun."]
        (told,) = slack.sent(user=campus.admin)
        assert "until its notice is up" in told.text and "Posting permissions" in told.text

        slack.channels[campus.chat].restricted = False
        await server.read("slack")
        assert len(await texts(campus)) == 3
    assert len(slack.sent(channel=campus.chat, text="Backrow reads")) == 1


@pytest.mark.parametrize(
    ("state", "why"),
    [("restricted", "Posting permissions"), ("archived", "archived"), ("shared", "opt out")],
)
async def test_sync_leaves_and_doctor_fails_a_channel_whose_students_cannot_be_told(
    campus, state, why
):
    campus.slack.add_message(campus.students[0], campus.chat, COLD)
    setattr(campus.slack.channels[campus.chat], state, True)
    campus.configure(student_channels=[campus.chat])
    async with open_app(campus.home) as campus.app:
        await sync(campus.app)
        assert await texts(campus) == []
    checks = {c.subject: c async for group in all_checks(campus.home) for c in group}
    check = checks[f"STAT101: student channel {campus.chat}"]
    assert why in check.problem and not check.advisory
    assert campus.chat in checks["STAT101: last read of Slack"].problem


@pytest.mark.parametrize("fault", ["link_disabled", "revoked", "firewall"])
async def test_a_dead_socket_fails_the_health_check_and_the_admin_is_told_once(
    campus, clock, slow_duties, fault
):
    slack = campus.slack
    async with campus.serve(f"admin = 'slack:{campus.admin}'"):
        await slack.connected()
        if fault == "firewall":
            slack.fail("socket", 503, times=10_000)
        else:
            slack.fail("apps.connections.open", "invalid_auth", times=10_000)
        if fault == "link_disabled":
            await slack.refresh_socket(fault)
        else:
            slack.drop_socket()
        await asyncio.sleep(90)
        status, problems = await health(campus)
        assert status == 503 and "no live connection" in problems
        assert ("SLACK_APP_TOKEN" in problems) == (fault != "firewall")

        await slack.dm(campus.students[0], "opt out")
        await asyncio.sleep(700)
        assert slack.sent(user=campus.students[0], text="erased")
        slack.recover()
        await asyncio.sleep(30)
        assert slack.sockets and (await health(campus))[0] == 200
    assert ["no live connection" in told.text for told in slack.sent(user=campus.admin)] == [True]


async def test_a_socket_that_is_refreshed_troubles_nobody(campus, clock, slow_duties):
    async with campus.serve(f"admin = 'slack:{campus.admin}'"):
        await campus.slack.connected()
        campus.slack.fail("socket", 503, times=2)
        await campus.slack.refresh_socket()
        await asyncio.sleep(120)
        assert (await health(campus))[0] == 200
    assert not campus.slack.sent(user=campus.admin)


async def test_an_opt_out_sent_while_down_is_honoured_before_the_next_digest(campus):
    slack, (ana, ben, cy, *_) = campus.slack, campus.students
    for student in (ana, ben):
        slack.add_message(student, campus.chat, COLD, at=campus.now - timedelta(1))
    slack.add_message(cy, campus.chat, "The labs are too long.", at=campus.now - timedelta(1))
    campus.configure(student_channels=[campus.chat], digest=day_of(campus.now))
    async with open_app(campus.home) as app:
        assert await sync(app) == 3

    await slack.dm(ana, "opt out")
    await slack.dm(ana, "did that work?")
    earlier = slack.add_message(slack.bot, slack.dm_channel(ben), "Hello", bot_id="BBACKROW")
    await slack.dm(ben, "Opt out", thread_ts=earlier)
    await slack.dm(campus.teacher, "pulse")
    slack.fail("conversations.replies", 429, retry_after=1)
    for _ in range(2):
        async with campus.running():
            assert await texts(campus) == ["The labs are too long."]
    (digest,) = campus.digests()
    assert "too long" in digest.text and "too cold" not in digest.text
    assert [len(slack.sent(user=who)) for who in (ana, ben, campus.teacher)] == [2, 1, 1]
    assert slack.sent(user=campus.teacher, text="send it again")
    assert not slack.sent(text="Three questions")


async def test_an_opt_out_sent_during_a_break_is_honoured_though_slack_fails_at_first(
    campus, clock, slow_duties
):
    slack, student = campus.slack, campus.students[0]
    slack.add_message(student, campus.chat, COLD)
    async with campus.serve(student_channels=[campus.chat]):
        slack.drop_socket()
        await slack.dm(student, "opt out")
        slack.fail("conversations.history", 503, times=8)
        await asyncio.sleep(700)
        assert slack.sent(user=student, text="erased")
        assert await texts(campus) == []


async def test_the_admin_is_told_of_an_app_that_cannot_list_its_direct_messages(campus):
    campus.slack.scopes.remove("im:read")
    async with campus.serve(f"admin = 'slack:{campus.admin}'"):
        (told,) = campus.slack.sent(user=campus.admin)
    assert "opt-out" in told.text and "im:read" in told.text


async def test_a_start_reads_each_direct_conversation_once(campus, clock, slow_duties):
    channel = campus.slack.dm_channel(campus.students[0])
    async with campus.serve():
        await asyncio.sleep(60)
    assert [call["channel"] for call in campus.slack.called("conversations.history")].count(
        channel
    ) == 1


async def test_a_digest_includes_a_channel_that_is_first_read_just_before_it(campus):
    slack = campus.slack
    slack.add_message(campus.students[0], campus.chat, COLD, at=campus.now - timedelta(1))
    slack.channels[campus.chat].restricted = True
    campus.configure(student_channels=[campus.chat], digest=day_of(campus.now))
    async with open_app(campus.home, lambda: campus.now) as app:
        await sync(app)
        slack.channels[campus.chat].restricted = False
        await sync(app)
        await send_due_digests(app, {"STAT101"})
    (digest,) = campus.digests()
    assert "too cold" in digest.text
