from datetime import timedelta

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.standins.campus import campus_fixture as campus_fixture
from tests.standins.moodle import COURSE, STUDENTS, TEACHER

SAID = ["The lectures are too fast.", "The labs are very clear.", "When is the exam?"]


async def digest_of_a_busy_week(campus):
    for number, student in enumerate(STUDENTS):
        campus.moodle.post(SAID[number % 3], by=student, at=campus.now - timedelta(1))
    trusted = "trusted_roles = ['editingteacher', 'teacher']"
    async with campus.serve("", trusted, staff_channel=None) as server:
        await campus.next_week(server)
    sent = [chat.body for chat in campus.moodle.chats if chat.recipient == TEACHER]
    [html] = [body for body in sent if "quiet week" not in body]
    return LexborHTMLParser(html).body


async def test_it_is_one_short_message_with_bold_and_links_and_no_address_or_asterisk(campus):
    digest = await digest_of_a_busy_week(campus)
    text = digest.text()
    assert len(text) < 500 and "3 of 8 comments raise a problem" in text
    assert not any(stray in text for stray in ("*", "http", "Slack", "page"))
    assert any("too fast" in bold.text() for bold in digest.css("div[style*=border-left] b"))
    links = [link.attributes["href"] for link in digest.css("a")]
    assert len(links) == 2 and all("/mod/forum/discuss.php" in link for link in links)


@pytest.mark.parametrize(
    ("access", "site_wide", "is_invited"),
    [("enrolled", False, True), ("category", False, False), ("category", True, True)],
)
async def test_it_invites_a_reply_where_moodle_would_deliver_one(
    campus, access, site_wide, is_invited
):
    campus.moodle.courses[COURSE].access = access
    campus.moodle.has_site_wide_messaging = site_wide
    assert ("You can reply" in (await digest_of_a_busy_week(campus)).text()) == is_invited


async def test_an_answer_in_moodle_points_to_the_page_and_not_to_slack(campus):
    campus.moodle.post(SAID[0])
    async with campus.serve():
        answer = await campus.ask_in_moodle("report")
    assert "Say “open”" in answer and "Slack" not in answer
