"""Nothing is lost or sent twice, whatever fails."""

import asyncio
import math
import random
import resource
import sqlite3
import sys
from datetime import timedelta
from functools import partial

import pytest

from bot.slack import connection
from connectors.moodle.site import Moodle
from connectors.slack.limits import QueueingClient
from domain.errors import BackrowError
from store.reading.holdings import holdings
from store.reading.source_health import failures
from tests.standins.campus import AT_RISK, campus_fixture, day_of, eventually  # noqa: F401
from tests.standins.moodle import STUDENTS, TEACHER
from tests.standins.process import serve_process
from tests.standins.slack_api import RATES
from tests.standins.week import Week, count_steps, crash_and_recover

OFTEN = "sync_minutes = 0.005"
FULL = "Check the disk's free space"


@pytest.fixture
def no_pauses(monkeypatch):
    """Between retries, which would each cost up to seconds."""
    monkeypatch.setattr("slack_sdk.http_retry.builtin_async_handlers.random.random", lambda: 0)
    pause = "slack_sdk.http_retry.async_handler.default_interval_calculator.backoff_factor"
    monkeypatch.setattr(pause, 0)
    monkeypatch.setattr("connectors.moodle.client.BACKOFF", lambda state: 0)
    monkeypatch.setattr(connection, "PING_SECONDS", 0.2)


async def stored(campus, count):
    async with asyncio.timeout(20):
        while (await campus.app.db.read(holdings))[0].comments != count:
            await asyncio.sleep(0.02)


async def test_a_kill_in_each_stage_loses_and_doubles_nothing(tmp_path):
    chance, steps = random.Random(6), await count_steps(tmp_path / "undisturbed")
    points = [(stage, chance.randint(1, count)) for stage, count in steps.items()]
    left = await asyncio.gather(*(crash_and_recover(tmp_path / at[0], at) for at in points))
    assert left == [{}] * 3


async def test_sigterm_stops_a_backfill_cleanly_and_a_second_serve_is_refused(home):
    async with Week(home) as week:
        week.moodle.fail("hang", "mod_feedback_get_responses_analysis")
        with serve_process(home) as first:
            await eventually(lambda: week.moodle.calls["mod_feedback_get_responses_analysis"])
            with serve_process(home) as second:
                assert await second.exit_code() == 1
            assert "Another `backrow serve`" in second.log
            assert await first.stop(seconds=5) == 0
        assert ("Could not" in first.log, "problem" in first.log) == (False, False), first.log
        assert week.digests() == []
        await week.finish()
        assert week.faults() == {}


@pytest.mark.skipif(sys.platform != "linux", reason="fills the disk with prlimit")
async def test_a_disk_that_fills_while_serving_loses_and_doubles_nothing(home):
    async with Week(home) as week:
        week.configure(OFTEN)
        with serve_process(home) as process:

            def leave_room(size):
                limits = size, resource.RLIM_INFINITY
                resource.prlimit(process.child.pid, resource.RLIMIT_FSIZE, limits)

            def fill():
                leave_room(30_000)  # for the log
                noticed.append(process.log.count(FULL))

            def is_done_after_clearing_room():
                if noticed and process.log.count(FULL) > noticed[-1] + 1:
                    leave_room(resource.RLIM_INFINITY)
                return week.is_done()

            noticed = []
            for method in ("conversations.replies", "chat.postMessage"):
                week.slack.after(method, fill)
            await eventually(is_done_after_clearing_room)
            assert FULL in process.log
            assert await process.stop() == 0
        assert week.faults() == {}


async def test_a_digest_waits_for_a_read_that_a_full_disk_cut_short(campus, monkeypatch):
    def full(*_, **__):
        raise sqlite3.OperationalError("database or disk is full")

    async with campus.serve(digest=day_of(campus.now + timedelta(1))) as server:
        campus.moodle.post("The lectures are too fast.", at=campus.now)
        with monkeypatch.context() as disk:
            for write in ("bot.service.pipeline.ingest", "bot.service.sync.record_sync"):
                disk.setattr(write, full)
            for work in (partial(server.read, "moodle"), server.send_findings):
                with pytest.raises(sqlite3.OperationalError):
                    await work()
        campus.now += timedelta(1)
        await server.send_findings()
    assert "too fast" in campus.digests()[-1].text


@pytest.mark.parametrize("fault", [429, 503, "lose_reply", "time-out"])
async def test_a_week_is_done_once_though_every_kind_of_call_fails(
    campus, home, fault, no_pauses, monkeypatch
):
    async with Week(home) as week:
        week.configure(OFTEN)
        if fault == "time-out":
            monkeypatch.setattr("connectors.moodle.connection.Moodle", partial(Moodle, timeout=0.5))
            impatient = partial(QueueingClient, timeout=0.5)
            monkeypatch.setattr("connectors.slack.client.QueueingClient", impatient)
            for method in ("conversations.replies", "chat.postMessage"):
                week.slack.after(method, lambda: asyncio.sleep(1))
            for function in ("mod_feedback_get_items", "core_message_send_instant_messages"):
                week.moodle.fail("hang", function)
        else:
            for method in RATES:
                week.slack.fail(method, fault, times=3 if method == "chat.postMessage" else 1)
            for function in week.moodle.functions:
                week.moodle.fail(fault, function)
        async with week.running():
            await eventually(week.is_done)
        assert week.faults() == {}


async def test_what_is_said_while_the_socket_is_down_is_read_on_its_return(campus, no_pauses):
    slack, student = campus.slack, campus.students[0]
    async with campus.serve(student_channels=[campus.chat]):
        await slack.say(student, campus.chat, "The labs are too long.")
        await stored(campus, 1)
        slack.fail("socket", 503)
        slack.drop_socket()
        await slack.say(student, campus.chat, "The room is too cold.")
        await stored(campus, 2)


async def test_an_alert_that_could_not_be_posted_is_posted_later(campus):
    moodle = campus.moodle
    moodle.post("Hello", at=campus.now - timedelta(40))
    async with campus.serve() as server:
        campus.slack.fail("chat.postMessage", 503)
        for student in STUDENTS:
            moodle.post("The recording cuts out.", by=student, at=campus.now)
        await server.read("moodle")
        for _ in range(3):
            await server.send_findings()
    assert len(campus.slack.sent("message", text="have just raised this")) == 1


async def test_the_admin_hears_once_of_a_concern_that_cannot_be_delivered(campus):
    campus.moodle.post(AT_RISK)
    campus.moodle.fail("nopermissions", "core_message_send_instant_messages", times=math.inf)
    contact = 20
    campus.moodle.names[contact] = "Una Welfare"
    top = f"contact = 'moodle:{contact}'\nadmin = 'slack:{campus.admin}'"
    async with campus.serve(top) as server:
        await server.attend_to_duties()
        await server.attend_to_duties()
        (told,) = campus.slack.sent(text="has not reached the contact")
        assert told in campus.slack.seen_by(campus.admin) and AT_RISK not in told.text
        campus.moodle.faults.clear()
        await server.attend_to_duties()
    assert [AT_RISK in message for message in campus.moodle.sent(contact)] == [True]


async def test_serve_starts_while_slack_is_down_and_joins_it_later(campus, no_pauses):
    moodle, slack = campus.moodle, campus.slack
    moodle.post("The lectures are too fast.")
    slack.add_message(campus.students[0], campus.chat, "The recording cuts out.")
    for method in RATES:
        slack.fail(method, 503, times=10_000)
    async with campus.serve(student_channels=[campus.chat]):
        moodle.message_bot("why negative?")
        await eventually(lambda: "too fast" in "".join(moodle.sent(TEACHER)))
        slack.recover()
        await slack.connected()
        await stored(campus, 2)
        await slack.command(campus.teacher, campus.staff, "why negative?")
        await slack.wait_for(text="Why negative?")
        await eventually(campus.digests)
    assert len(campus.digests()) == 1


@pytest.mark.parametrize("fault", [503, "hang"])
async def test_serve_starts_while_moodle_is_down_and_reads_it_later(campus, fault, monkeypatch):
    monkeypatch.setattr("bot.slack.connection.PATIENCE_SECONDS", 0.5)
    campus.moodle.post("The lectures are too fast.")
    campus.slack.add_message(campus.students[0], campus.chat, "The recording cuts out.")
    campus.moodle.fail(fault, times=1 if fault == "hang" else math.inf)
    async with campus.serve(OFTEN, student_channels=[campus.chat]) as server:
        await campus.slack.connected()
        await campus.slack.command(campus.teacher, campus.staff, "why negative?")
        await campus.slack.wait_for("response", text="cuts out")
        campus.moodle.faults.clear()
        await stored(campus, 2)
        await server.read("moodle")
        assert await campus.app.db.read(failures) == []


@pytest.mark.parametrize("variable", ["SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"])
async def test_a_wrong_token_is_refused_by_name(campus, variable, monkeypatch):
    monkeypatch.setenv(variable, "mistyped-secret")
    with pytest.raises(BackrowError, match=variable) as refusal:
        async with campus.serve():
            pass
    assert "mistyped" not in str(refusal.value)
