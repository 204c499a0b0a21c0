from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
import tenacity

from connectors.moodle.declaration import MoodleSettings
from connectors.moodle.site import Moodle, MoodleCourse
from connectors.platform.interfaces import Incoming, Outgoing, Undeliverable
from domain.errors import BackrowError
from domain.person import Person
from tests.standins.moodle import COURSE, NAMES, TEACHER, TUTOR
from tests.standins.moodle_fixtures import *  # noqa: F403

SEND = "core_message_send_instant_messages"
USERS = "core_enrol_get_enrolled_users"


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr("connectors.moodle.client.BACKOFF", tenacity.wait_none())


@pytest.mark.parametrize("how", [429, 502, "drop", "hang"])
async def test_reads_are_retried(site, how):
    site.fail(how, "core_message_get_messages", times=2)
    site.message_bot("hello")
    async with Moodle(site.url, site.token, timeout=0.3 if how == "hang" else 9) as moodle:
        assert len(await moodle.messenger.inbox()) == 1


@pytest.mark.parametrize(
    ("how", "fix", "requests"),
    [
        ("invalidtoken", "Manage tokens", 1),
        ("accessexception", "webservice/rest:use", 1),
        ("somethingnew", "error log", 1),
        (403, "Enable web services", 1),
        (404, "moodle.url", 1),
        (500, "Try later", 4),
        ("drop", "can be reached", 4),
        ((503, {"Retry-After": "300"}, "<html>"), "maintenance", 1),
        ((303, {"Location": "/webservice/rest/server.php"}, ""), "wwwroot", 1),
        ((200, {}, "<html>Log in"), "front page", 1),
    ],
)
async def test_an_error_gives_the_fix_and_no_secret(site, moodle, how, fix, requests):
    site.fail(how, times=9)
    with pytest.raises(BackrowError, match=fix) as raised:
        await moodle.courses()
    assert site.token not in str(raised.value)
    assert len(site.requests) == requests


@pytest.mark.parametrize(
    "url", ["", "moodle", "ftp://127.0.0.1", "http://a:hush@127.0.0.1", "http://["]
)
def test_a_bad_address_is_refused(url):
    with pytest.raises(BackrowError, match=r"moodle\.url") as raised:
        Moodle(url, "token")
    assert "hush" not in str(raised.value)


async def test_courses_come_by_enrolment_or_category(site, moodle):
    zone = ZoneInfo("Asia/Tokyo")
    midnight = int(datetime(2027, 4, 5, tzinfo=zone).timestamp())
    by_category = site.add_course("CAT", access="category", starts=midnight)
    site.add_course("GUEST", access="guest")
    site.add_course("FOREIGN", access=None)
    site.add_course("HIDDEN", hidden=True)
    assert await moodle.courses(zone) == [
        MoodleCourse(COURSE, "STAT101", "Statistics & Chance", None, None),
        MoodleCourse(by_category, "CAT", "A course", date(2027, 4, 5), None),
    ]


async def test_enrolment_needs_no_list_of_all_courses(site, moodle):
    site.functions.remove("core_course_get_courses_by_field")
    assert [course.id for course in await moodle.courses()] == [COURSE]


async def test_500_courses_take_a_few_requests(site, moodle):
    ids = [site.add_course(f"C{n}", roles={6: "student"}, access="category") for n in range(500)]
    site.courses[ids[7]].roles[TUTOR] = "teacher"
    site.courses[ids[8]].roles[TUTOR] = "student"
    assert len(await moodle.courses()) == 501
    assert await moodle.courses_taught_by(Person("moodle", str(TUTOR)), ids) == [ids[7]]
    assert len(site.requests) <= 10


async def test_staff_are_cached_briefly_and_never_served_stale(site, moodle, monkeypatch):
    assert (
        await moodle.staff(COURSE)
        == await moodle.staff(COURSE)
        == {Person("moodle", "3"), Person("moodle", "4")}
    )
    assert site.calls[USERS] == 1
    monkeypatch.setattr("connectors.moodle.site.STAFF_CACHE_SECONDS", 0)
    course = site.add_course("NEXT")
    await moodle.staff(course)
    site.courses[course].suspended.add(TUTOR)
    assert await moodle.staff(course) == {Person("moodle", "3")}
    site.fail(500, USERS, times=99)
    with pytest.raises(BackrowError):
        await moodle.staff(course)
    assert await moodle.courses_taught_by(Person("moodle", "3"), [course]) == []


async def test_staff_have_the_roles_that_the_site_gives_them(site):
    site.courses[COURSE].roles[TUTOR] = "lecturer"
    site.denied.add("moodle/course:enrolreview")
    settings = MoodleSettings(url=site.url, teacher_roles=["lecturer"])
    async with Moodle(site.url, site.token, settings) as moodle:
        assert await moodle.staff(COURSE) == {Person("moodle", str(TUTOR))}


@pytest.mark.parametrize("access", ["enrolled", "category"])
async def test_a_roster_without_students_is_told_from_one_that_hides_them(site, moodle, access):
    alone = site.add_course("NEW", roles={TEACHER: "editingteacher"}, access=access)
    taught = site.add_course("OLD", access=access)
    site.denied.add("moodle/user:viewdetails")
    assert (await moodle.participants(alone).roster()).staff_names == {NAMES[TEACHER]}
    with pytest.raises(BackrowError, match="moodle/user:viewdetails"):
        await moodle.participants(taught).roster()


async def test_users_who_are_listed_without_roles_are_not_taken_for_students(site, reader):
    site.post("Bring a calculator.", by=TUTOR)
    site.denied.add("moodle/user:viewdetails")
    site.lists_hidden_users = True
    with pytest.raises(BackrowError, match="moodle/user:viewdetails"):
        await reader.sync()
    assert not reader.posts


async def test_without_the_right_to_ask_staff_are_those_in_moodles_own_roles(site, moodle):
    site.denied.add("moodle/role:review")
    site.courses[COURSE].roles[6] = "manager"
    assert await moodle.staff(COURSE) == {Person("moodle", "3"), Person("moodle", "4")}


async def send(moodle, person, key, text):
    """Each line is a message."""
    message = Outgoing(text, [{"html": line} for line in text.splitlines()])
    await moodle.messenger.send_once(person, key, message, datetime.now(UTC))


async def test_a_refused_message_is_an_error_that_names_nobody(site, moodle):
    site.contacts_only.add(TEACHER)
    with pytest.raises(Undeliverable, match="messageanyuser") as raised:
        await send(moodle, Person("moodle", "3"), "key", "Hello")
    assert NAMES[TEACHER] not in str(raised.value)
    with pytest.raises(Undeliverable):
        await send(moodle, Person("moodle", "404"), "week 1", "Hello")
    with pytest.raises(BackrowError, match="not a Moodle user"):
        await send(moodle, Person("slack", "U1"), "key", "Hello")


@pytest.mark.parametrize("how", ["lose_reply", "drop", 500])
async def test_send_once_survives_a_lost_reply(site, moodle, how):
    text = "a" * 3000 + "\n" + "b" * 3000
    site.fail(how, SEND)
    with pytest.raises(BackrowError):
        await send(moodle, Person("moodle", "3"), "week 1", text)
    for _ in range(2):
        await send(moodle, Person("moodle", "3"), "week 1", text)
        site.chats[0].read = True
    assert site.sent() == text.split()
    await send(moodle, Person("moodle", "3"), "week 2", text)
    await send(moodle, Person("moodle", "4"), "week 1", text)
    assert (len(site.sent()), len(site.sent(TUTOR))) == (4, 2)


async def test_a_message_stays_in_the_inbox_until_it_is_marked_read(site, moodle):
    first = site.message_bot("Is a < b & c?\nWhy")
    second = site.message_bot("<p>stop &amp; erase</p>", by=7, format=1)
    assert await moodle.messenger.inbox() == await moodle.messenger.inbox() != []
    assert (await moodle.messenger.inbox())[0] == Incoming(
        first, Person("moodle", "3"), "Is a < b & c?\nWhy"
    )
    site.fail("lose_reply", "core_message_mark_message_read")
    await moodle.messenger.mark_read(Incoming(first, Person("moodle", "3"), ""))
    assert await moodle.messenger.inbox() == [
        Incoming(second, Person("moodle", "7"), "stop & erase")
    ]
