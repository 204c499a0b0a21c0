from datetime import UTC, datetime

import pytest

from domain.batch import Post
from domain.errors import BackrowError
from domain.person import Person
from tests.standins.moodle import BOT, COURSE, FORUM, NAMES, STUDENTS, TEACHER, TUTOR
from tests.standins.moodle_fixtures import *  # noqa: F403

POSTS = "mod_forum_get_discussion_posts"


async def test_a_post_is_keyed_by_its_discussion_and_not_by_the_first_post(site, reader):
    at = datetime(2027, 2, 1, 9, tzinfo=UTC)
    first = site.post("<p>Too <b>fast</b></p>", at=at)
    await reader.sync()
    thread = f"moodle/forum/{FORUM}/{first.discussion}"
    link = f"{site.url}/mod/forum/discuss.php?d={first.discussion}#p{first.id}"
    assert list(reader.posts.values()) == [
        Post(
            f"{thread}/{first.id}",
            "forum",
            "Too fast",
            Person("moodle", "6"),
            at,
            thread,
            False,
            "forum",
            link,
            identity=("moodle post", str(first.id)),
            listable=True,
        )
    ]
    assert all(key.startswith("moodle") for key in reader.cursor)


@pytest.mark.parametrize(
    ("subject", "body", "text"),
    [
        ("Labs & marks", "Both are late.", "Labs & marks\n\nBoth are late."),
        ("Lectures too fast", "The lecture is far too fast.", "The lecture is far too fast."),
        ("Quick question", "Is it graded?", "Is it graded?"),
        ("No sound on the video", "<img src=x>", "No sound on the video"),
    ],
)
async def test_a_subject_is_kept_where_it_adds_something(site, reader, subject, body, text):
    first = site.post(body, subject=subject)
    reply = site.post("<blockquote>Both are late.</blockquote>Same", reply_to=first)
    await reader.sync()
    assert (reader.posts[first.key].text, reader.posts[reply.key].text) == (text, "Same")


async def test_staff_are_told_from_students_and_from_those_who_left(site, reader):
    site.names |= {40: "Pia Lefthand", 41: "Dean Unenrolled"}
    first = site.post("student")
    for text, author in (("teacher", TEACHER), ("tutor", TUTOR), ("bot", BOT), ("left", 40)):
        site.post(text, by=author, reply_to=first)
    site.post("notice", by=41, forum=site.add_forum(type="news"))
    site.post("the forum's description", by=41, forum=site.add_forum(type="single"))
    await reader.sync()
    assert {p.text for p in reader.posts.values() if not p.by_staff} == {"student", "left"}
    assert len(reader.posts) == 7
    batch = next(batch for batch in reader.batches if len(batch.posts) > 1)
    assert batch.student_names == {NAMES[id] for id in STUDENTS} | {"Pia Lefthand"}
    assert batch.staff_names == {NAMES[TEACHER], NAMES[TUTOR]}


async def test_a_teacher_who_has_left_is_still_no_student(site, reader):
    site.post("Bring a calculator.", by=TUTOR)
    await reader.sync()
    del site.courses[COURSE].roles[TUTOR]
    assert [post.by_staff for post in (await reader.sync(full=True)).posts.values()] == [True]
    site.courses[COURSE].roles[TUTOR] = "student"
    assert [post.by_staff for post in (await reader.sync(full=True)).posts.values()] == [False]


async def test_private_erased_and_empty_posts_are_not_read(site, reader):
    first = site.post("open")
    site.post("between us", reply_to=first, private=True)
    site.post("<blockquote>open</blockquote>", reply_to=first)
    later_erased = site.post("mine", reply_to=first)
    assert (await reader.sync()).texts == ["mine", "open"]
    later_erased.erased = True
    assert (await reader.sync(full=True)).texts == ["open"]


async def test_a_sync_with_nothing_new_reads_no_text_again(site, reader):
    site.post("old")
    site.respond({1: "old"})
    await reader.sync()
    site.requests.clear()
    await reader.sync()
    assert len(site.requests) == 6
    assert not any(batch.posts or batch.surveys for batch in reader.batches)


@pytest.mark.parametrize("clock_error", [-7200, 7200])
async def test_a_sync_reads_only_the_discussion_that_changed(site, reader, clock_error):
    site.now += clock_error
    site.post("rules", pinned=True, at=datetime(2020, 1, 1, tzinfo=UTC))
    first = site.post("first")
    await reader.sync()
    site.post("reply", reply_to=first)
    site.requests.clear()
    assert (await reader.sync()).texts == ["first", "reply", "rules"]
    assert site.calls[POSTS] == 1


async def test_a_full_read_finds_the_edits_and_deletions_that_are_not_announced(site, reader):
    kept, doomed = site.post("kept"), site.post("doomed")
    site.post("its reply", reply_to=doomed)
    reply = site.post("reply", reply_to=kept)
    other = site.add_forum()
    site.post("whole forum", forum=other)
    await reader.sync()
    kept.html = "edited"
    site.delete(doomed)
    site.delete(reply)
    assert len((await reader.sync()).posts) == 5
    del site.forums[other]
    assert (await reader.sync(full=True)).texts == ["edited"]
    site.requests.clear()
    await reader.sync(full=True)
    assert site.calls[POSTS] == site.calls["mod_forum_get_forum_discussions"] == 1


async def test_a_moved_discussion_is_kept_once(site, reader):
    post = site.post("wrong forum")
    await reader.sync()
    post.forum = site.add_forum()
    assert list((await reader.sync(full=True)).posts) == [post.key]


@pytest.mark.parametrize(
    ("capability", "complaint"),
    [
        ("mod/forum:viewdiscussion", False),
        ("mod/forum:viewqandawithoutposting", True),
        ("moodle/course:viewparticipants", True),
        ("moodle/user:viewdetails", True),
        ("mod/feedback:viewreports", True),
        ("moodle/site:accessallgroups", False),
        ("mod/forum:viewhiddentimedposts", False),
        ("mod/feedback:view", False),
        ("moodle/course:ignoreavailabilityrestrictions", False),
    ],
)
async def test_losing_a_capability_deletes_nothing(site, reader, capability, complaint):
    site.account_roles = {"backrow"}
    site.post("answer", reply_to=site.post("ask", by=TUTOR, forum=site.add_forum(type="qanda")))
    site.post("group", group=1)
    site.post("timed", expired=True)
    site.post("restricted", forum=site.add_forum(restricted=True))
    grouped = site.add_feedback(groups="visible")
    for group in (1, 2):
        site.respond({1: f"group {group}"}, feedback=grouped, group=group)
    await reader.sync()
    before = dict(reader.posts), reader.answers
    site.denied.add(capability)
    if complaint:
        with pytest.raises(BackrowError, match=capability):
            await reader.sync(full=True)
    else:
        await reader.sync(full=True)
    assert (reader.posts, reader.answers) == before


async def test_hiding_deletes_nothing(site, reader):
    site.post("post")
    site.respond({1: "answer"})
    await reader.sync()
    site.forums[FORUM].hidden = site.feedbacks[1].hidden = True
    await reader.sync(full=True)
    site.courses[COURSE].hidden = True
    for full in (False, True):
        with pytest.raises(BackrowError, match="viewhiddencourses"):
            await reader.sync(full=full)
    assert (reader.texts, reader.answers) == (["post"], ["answer"])


async def test_a_failure_stops_nothing_else_and_is_made_up_later(site, reader):
    await reader.sync()
    broken = site.post("broken")
    site.post("same forum")
    site.post("other forum", forum=site.add_forum())
    site.respond({1: "answer"})
    site.fail(500, POSTS, times=4, discussionid=broken.discussion)
    with pytest.raises(BackrowError, match=f"course {COURSE}, forum {FORUM}: .*HTTP 500"):
        await reader.sync()
    assert (reader.texts, reader.answers) == (["other forum", "same forum"], ["answer"])
    assert "broken" in (await reader.sync()).texts


async def test_an_interrupted_backfill_resumes(site, moodle, reader):
    for number in range(50):
        site.post(f"post {number}")
    reader.apply(await anext(moodle.read(COURSE, {}, full=True)))
    site.requests.clear()
    assert len((await reader.sync()).posts) == 50
    # And one to see that the course was not reset.
    assert site.calls[POSTS] == 10 + 1
