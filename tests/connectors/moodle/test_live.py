"""Against a real Moodle, set up as docs/moodle.md says. Opt-in, by the variables below."""

import os
import uuid
from datetime import UTC, datetime
from unittest.mock import patch

import pytest

from connectors.moodle.admin.checks import check
from connectors.moodle.site import Moodle
from connectors.platform.interfaces import Outgoing
from domain.person import Person
from tests.standins.moodle_reader import Reader

URL = os.environ.get("BACKROW_TEST_MOODLE_URL")
TOKEN = os.environ.get("BACKROW_TEST_MOODLE_TOKEN")
USER = os.environ.get("BACKROW_TEST_MOODLE_USER")

pytestmark = pytest.mark.skipif(not (URL and TOKEN), reason="no real Moodle is named")


@pytest.fixture
async def moodle():
    async with Moodle(URL, TOKEN) as moodle:
        yield moodle


@pytest.fixture
async def course_ids(moodle):
    courses = await moodle.courses()
    assert courses, "The account can read no course."
    return [course.id for course in courses[:3]]


async def test_doctor_finds_no_fault(moodle, course_ids):
    checks = await check(moodle, course_ids)
    assert [each for each in checks if each.problem and not each.advisory] == []


async def test_teachers_are_found_both_ways(moodle, course_ids):
    teacher = min(await moodle.staff(course_ids[0]))
    assert course_ids[0] in await moodle.courses_taught_by(teacher, course_ids)


async def test_reading_again_changes_nothing_and_is_cheap(moodle, course_ids):
    readers = [await Reader(moodle, id).sync(full=True) for id in course_ids]
    assert any(reader.posts or reader.answers for reader in readers), "Nobody has written yet."
    for reader in readers:
        before = dict(reader.posts), dict(reader.responses)
        with patch.object(moodle.client, "dated_call", wraps=moodle.client.dated_call) as call:
            await reader.sync()
        assert not [each for each in call.call_args_list if "discussion" in each.args[0]]
        await reader.sync(full=True)
        assert (reader.posts, reader.responses) == before


@pytest.mark.skipif(not USER, reason="nobody is named to receive a message")
async def test_a_message_is_sent_once(moodle):
    key = str(uuid.uuid4())
    message = Outgoing("A test of Backrow.\n<b>This</b> is not bold :-)")
    with patch.object(moodle.client, "call_once", wraps=moodle.client.call_once) as send:
        for _ in range(2):
            await moodle.messenger.send_once(Person.parse(USER), key, message, datetime.now(UTC))
    assert send.call_count == 1
