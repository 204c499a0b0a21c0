import asyncio
import json
import logging
import socket
from contextlib import nullcontext
from datetime import UTC, datetime

import aiohttp
import pytest
from aiohttp.abc import AbstractResolver
from yarl import URL

from connectors.slack import posting
from connectors.slack.admin.checks import check, check_app_token
from connectors.slack.admin.manifest import SCOPES, creation_link, manifest
from connectors.slack.client import SlackError
from connectors.slack.declaration import SlackKeys
from connectors.slack.workspace import Slack
from domain.errors import BackrowError
from domain.person import Person
from tests.standins import slack_fixtures
from tests.standins.slack import FakeSlack
from tests.standins.slack_fixtures import ANA, BEN, CLASS, STAFF, STAFF_ROOM, TEACHER

fake, slack = slack_fixtures.fake, slack_fixtures.slack

PNG = b"\x89PNG\r\n\x1a\n chart"
WORDS = {"type": "section", "text": {"type": "plain_text", "text": "This week"}}
COURSES = {"STAT101": SlackKeys(staff_channel=STAFF_ROOM, student_channels=[CLASS])}
SINCE = datetime.now(UTC)


async def test_callers_share_one_membership_request(fake, slack):
    answers = await asyncio.gather(*(slack.members(STAFF_ROOM) for _ in range(20)))
    assert {*answers, await slack.members(STAFF_ROOM)} == {STAFF}
    assert len(fake.called("conversations.members")) == 1


async def test_someone_removed_loses_access_within_a_minute(fake, slack, clock):
    assert await slack.members(STAFF_ROOM) == STAFF
    assert await slack.channels_of(Person("slack", TEACHER)) == {STAFF_ROOM}
    fake.channels[STAFF_ROOM].members.remove(TEACHER)
    await asyncio.sleep(59)
    fake.fail("conversations.members", "token_revoked")
    with pytest.raises(SlackError, match="SLACK_BOT_TOKEN"):
        await slack.members(STAFF_ROOM)
    assert not await slack.members(STAFF_ROOM)
    assert not await slack.channels_of(Person("slack", TEACHER))


async def test_a_crowd_over_the_limit_waits_its_turn_and_holds_up_no_other_method(
    fake, slack, clock
):
    people = [Person("slack", fake.add_user("A Student")) for _ in range(600)]
    crowd = asyncio.gather(*map(slack.channels_of, people))
    await asyncio.sleep(5)
    assert await slack.members(STAFF_ROOM) == STAFF and clock.seconds < 30
    assert await crowd == [frozenset()] * 600
    assert 11 * 60 <= clock.seconds < 13 * 60


async def test_a_limit_that_never_lifts_is_an_error(fake, slack, clock):
    fake.fail("conversations.members", 429, retry_after=30, times=1000)
    with pytest.raises(SlackError, match="limiting requests"):
        await slack.members(STAFF_ROOM)


async def test_five_hundred_courses_cost_one_call(fake, slack):
    fake.page_size = 999
    rooms = {fake.add_channel(f"staff-{n}", [BEN], private=True) for n in range(500)}
    assert await slack.channels_of(Person("slack", BEN)) == rooms
    assert len(fake.calls) == 1


async def test_a_shared_channel_is_not_private(fake, slack):
    shared = fake.add_channel("partners", [TEACHER], private=True, shared=True)
    assert [await slack.is_private(c) for c in (STAFF_ROOM, CLASS, shared)] == [True, False, False]
    assert await slack.channels_of(Person("slack", TEACHER)) == {STAFF_ROOM}


async def test_no_way_of_sending_lets_a_link_be_previewed(fake, slack):
    teacher, long = Person("slack", TEACHER), "é" * 5000
    await slack.update(STAFF_ROOM, await slack.post(STAFF_ROOM, long, [WORDS]), long, [WORDS])
    await slack.private.whisper(teacher, STAFF_ROOM, "Hello", [WORDS], None)
    url = fake.new_response_url(TEACHER, STAFF_ROOM)
    await slack.private.respond(url, "Hello", [WORDS], None, replace=False)
    calls = [args for method, args in fake.calls if method.startswith("chat.")]
    sent = [*calls, fake.sent("response")[0].body]
    assert [(one["unfurl_links"], one["unfurl_media"]) for one in sent] == [(False, False)] * 4


async def test_posted_text_pings_nobody_and_unfurls_nothing(fake, slack):
    ts = await slack.post(CLASS, "<!channel> & @here", thread_ts="1700000000.000100")
    assert fake.called("chat.postMessage") == [
        {
            "channel": CLASS,
            "text": "&lt;!channel&gt; &amp; @here",
            "thread_ts": "1700000000.000100",
            "mrkdwn": False,
            "unfurl_links": False,
            "unfurl_media": False,
        }
    ]
    assert fake.sent()[0].ts == ts


@pytest.mark.parametrize("fault", ["lose_reply", "drop", 500, "internal_error"])
async def test_a_post_in_doubt_is_not_repeated(fake, slack, fault):
    fake.fail("chat.postMessage", fault)
    with pytest.raises(SlackError):
        await slack.post(STAFF_ROOM, "Digest")
    assert len(fake.called("chat.postMessage")) == 1


@pytest.mark.parametrize("to", [STAFF_ROOM, Person("slack", TEACHER)])
@pytest.mark.parametrize("fault", ["lose_reply", "drop", 503])
async def test_post_once_survives_a_fault_and_a_restart(fake, slack, to, fault):
    fake.fail("chat.postMessage", fault)
    with pytest.raises(SlackError):
        await slack.post_once(to, "week 3", "Digest", None, SINCE)
    fake.page_size = 2
    for _ in range(5):
        await slack.post(to, "Chatter")
    async with Slack(fake.bot_token, fake.api_url) as restarted:
        ts = await restarted.post_once(to, "week 3", "Digest", None, SINCE)
    assert [digest.ts for digest in fake.sent(text="Digest")] == [ts]


async def test_post_once_tells_keys_apart_even_in_a_rush_or_without_metadata(fake, slack):
    fake.fail("chat.postMessage", 429)
    await asyncio.gather(*(slack.post_once(STAFF_ROOM, k, k, [WORDS], SINCE) for k in "aaba"))
    for message in fake.channels[STAFF_ROOM].messages.values():
        del message["metadata"]
    await slack.post_once(STAFF_ROOM, "a", "a", [WORDS], SINCE)
    assert [shown.body["text"] for shown in fake.sent()] == ["a", "b"]


async def test_post_once_does_not_post_when_it_cannot_look(fake, slack):
    fake.scopes.remove("groups:history")
    with pytest.raises(SlackError, match="Add the bot scope groups:history"):
        await slack.post_once(STAFF_ROOM, "week 3", "Digest", None, SINCE)
    assert not fake.sent()


@pytest.mark.parametrize(("delay", "kinds"), [(2, ["image", "section"]), (99, ["section"])])
async def test_a_chart_is_waited_for_and_then_done_without(fake, slack, monkeypatch, delay, kinds):
    monkeypatch.setattr(posting, "IMAGE_WAITS", (0, 0, 0))
    fake.image_delay = delay
    file = {"id": await slack.upload_image(PNG)}
    blocks = [{"type": "image", "slack_file": file, "alt_text": "Mood"}, WORDS]
    await slack.post_once(STAFF_ROOM, "week 3", "Digest", blocks, SINCE)
    [digest] = fake.sent()
    assert [block["type"] for block in digest.blocks] == kinds


async def test_a_file_goes_to_one_person(fake, slack):
    await slack.send_file(Person("slack", TEACHER), "report.html", b"<p>")
    [file] = fake.seen_by(TEACHER)
    assert (file.body["name"], file.data) == ("report.html", b"<p>")
    assert not fake.seen_by(ANA)


async def test_a_download_stops_at_its_limit_whatever_size_was_stated(fake, slack):
    file = await fake.send_file(TEACHER, "survey.csv", b"a,b\n1,2\n")
    assert await slack.download(file, 8) == b"a,b\n1,2\n"
    for stated in (8, 1):
        with pytest.raises(BackrowError, match="over the limit"):
            await slack.download(file | {"size": stated}, 7)
    assert len(fake.downloads) == 2


async def test_the_sign_in_page_is_not_taken_for_the_file(fake, slack):
    fake.scopes.remove("files:read")
    with pytest.raises(SlackError, match="files:read"):
        await slack.download(await fake.send_file(TEACHER, "survey.csv", b"a"), 100)


class Loopback(AbstractResolver):
    """Takes every host to be this machine."""

    async def resolve(self, host, port=0, family=socket.AF_INET):
        place = {"hostname": host, "host": "127.0.0.1", "port": port}
        return [place | {"family": socket.AF_INET, "proto": 0, "flags": 0}]

    async def close(self):
        """It holds nothing."""


@pytest.mark.parametrize(
    ("place", "refusal"),
    [
        ("files-origin.slack.test:{}", None),
        ("school.slack.test:{}/signin", "files:read"),
        ("notslack.test:{}", "not Slack's"),
        ("slack.test.other.test:{}", "not Slack's"),
    ],
)
async def test_a_redirect_is_followed_to_slacks_own_files_alone(fake, place, refusal):
    port = URL(fake.url).port
    fake.url, fake.redirect_files_to = (
        f"http://files.slack.test:{port}",
        f"http://{place.format(port)}",
    )
    file = await fake.send_file(TEACHER, "survey.csv", b"a,b")
    slack = Slack(fake.bot_token, f"http://slack.test:{port}/api/")
    connector = aiohttp.TCPConnector(resolver=Loopback())
    async with aiohttp.ClientSession(connector=connector) as slack.client.session:
        with pytest.raises(SlackError, match=refusal) if refusal else nullcontext():
            assert await slack.download(file, 100) == b"a,b"
    assert len(fake.downloads) == (1 if refusal else 2)


async def test_the_token_goes_to_no_other_server(slack):
    async with FakeSlack() as other:
        file = await other.send_file(other.add_user("Someone"), "survey.csv", b"a")
        for linked in (file, {}):
            with pytest.raises(BackrowError, match="not stored in Slack"):
                await slack.download(linked, 100)
        assert not other.downloads


async def test_debug_logs_hold_no_text_or_token(fake, slack, caplog):
    caplog.set_level(logging.DEBUG)
    await slack.post(CLASS, "SECRET")
    assert "SECRET" not in caplog.text and fake.bot_token not in caplog.text


async def problems(slack, app_token, courses=COURSES):
    return {c.subject: c.problem for c in await check(slack, app_token, courses) if c.problem}


async def test_doctor_passes_the_app_that_the_manifest_makes(fake, slack):
    checks = await check(slack, fake.app_token, COURSES)
    assert [c.problem for c in checks] == [None] * (2 + len(SCOPES) + 2)


async def test_doctor_names_each_missing_scope(fake, slack):
    for scope in SCOPES:
        fake.scopes = SCOPES.keys() - {scope}
        assert f"scope {scope} " in (await problems(slack, fake.app_token))[f"Slack scope {scope}"]


async def test_doctor_explains_swapped_tokens_without_showing_them(fake):
    async with Slack(fake.app_token, fake.api_url) as slack:
        found = await problems(slack, fake.bot_token)
    assert "SLACK_BOT_TOKEN" in found["Slack bot token"]
    assert "SLACK_APP_TOKEN" in found["Slack app token"]
    assert "stand-in" not in str(found)


async def test_doctor_finds_unsafe_and_unreadable_channels(fake, slack):
    public = fake.add_channel("open-staff")
    shared = fake.add_channel("partners", private=True, shared=True)
    uninvited = fake.add_channel("labs", bot=False)
    courses = {
        "A": SlackKeys(staff_channel=public, student_channels=[uninvited]),
        "B": SlackKeys(staff_channel=STAFF_ROOM, student_channels=["CTYPO"]),
        "C": SlackKeys(staff_channel=shared, student_channels=[STAFF_ROOM]),
        "D": SlackKeys(staff_channel=None, student_channels=[]),
    }
    expected = {
        f"A: staff channel {public}": "is public",
        f"A: student channel {uninvited}": "/invite",
        f"B: staff channel {STAFF_ROOM}": "also a student channel",
        "B: student channel CTYPO": "channel's id",
        f"C: staff channel {shared}": "another organisation",
    }
    found = await problems(slack, fake.app_token, courses)
    assert found.keys() == expected.keys()
    assert all(words in found[subject] for subject, words in expected.items())


@pytest.mark.parametrize("token", [None, "xapp-wrong"])
async def test_a_bad_app_token_is_caught_before_connecting(slack, token):
    with pytest.raises(BackrowError, match="connections:write"):
        await check_app_token(slack, token)


def test_the_creation_link_carries_a_manifest_that_allows_direct_messages():
    app = json.loads(URL(creation_link()).query["manifest_json"])
    assert app == manifest()
    assert app["features"]["app_home"]["messages_tab_read_only_enabled"] is False
    assert len(app["display_information"]["description"]) <= 140
