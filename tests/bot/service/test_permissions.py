"""Nobody is shown what Moodle would refuse them."""

import pytest

from bot.admin.checks import all_checks
from store.reading.course import CourseReader
from store.reading.holdings import holdings
from tests.standins.campus import campus_fixture  # noqa: F401
from tests.standins.moodle import COMMENT, COURSE, FEEDBACK, FORUM, RATING, SITE, TEACHER, TUTOR

QUESTION = "why negative?"
POST, ANSWER = "too long", "hard to read"


def answer_survey(site, **where):
    for _ in range(10):
        site.respond({RATING: 1, COMMENT: f"The slides are {ANSWER}."}, **where)


async def shown_to(campus, *teachers):
    """What each of these teachers is told in Moodle, and last what the staff channel is."""
    replies = [await campus.ask_in_moodle(QUESTION, by=teacher) for teacher in teachers]
    return [*replies, await campus.ask_in_slack(QUESTION)]


async def doctors_advice(campus):
    return {c.subject: c async for checks in all_checks(campus.home) for c in checks if c.problem}


def separate_groups(site):
    site.forums[FORUM].groups = site.feedbacks[FEEDBACK].groups = "separate"
    site.courses[COURSE].groups[TUTOR] = [1]
    site.post("The room is too cold.")
    site.post("The lectures are too fast.", group=1)
    site.post(f"The labs are {POST}.", group=2, by=7)
    answer_survey(site, group=2)


async def test_separate_groups_stay_separate(campus):
    separate_groups(campus.moodle)
    async with campus.serve():
        teacher, tutor, channel = await shown_to(campus, TEACHER, TUTOR)
        assert await campus.app.db.read(lambda s: CourseReader(s, "STAT101").questions()) == {}
    points = ("too cold", "too fast", "too long", "hard to read")
    assert all(point in teacher for point in points[2:]) and "leaves out" not in teacher
    assert [point for point in points if point in tutor] == ["too cold", "too fast"]
    assert [point for point in points if point in channel] == ["too cold"]
    assert "leaves out" in tutor and "leaves out" in channel
    note = (await doctors_advice(campus))["Moodle activity 51 “Talk” (course 2)"]
    assert note.advisory and "moodle.let_in" in note.problem


async def test_a_tutors_digest_has_nothing_of_another_group(campus):
    separate_groups(campus.moodle)
    async with campus.serve(staff_channel=None) as server:
        await campus.next_week(server)
    teacher, tutor = (" ".join(campus.moodle.sent(each)) for each in (TEACHER, TUTOR))
    assert ANSWER in teacher and "too fast" in tutor
    assert ANSWER not in tutor and POST not in tutor and "How good" not in tutor


@pytest.mark.parametrize(("groups", "table"), [("visible", ""), ("separate", "let_in = [51]")])
async def test_groups_that_are_visible_or_let_in_are_shown_to_all(campus, groups, table):
    campus.moodle.forums[FORUM].groups = groups
    campus.moodle.post(f"The labs are {POST}.", group=2)
    async with campus.serve(moodle_table=table):
        assert all(POST in reply for reply in await shown_to(campus, TUTOR))


async def test_a_change_of_groups_reaches_what_is_stored_at_the_next_sync(campus):
    campus.moodle.forums[FORUM].groups = "visible"
    campus.moodle.post(f"The labs are {POST}.", group=2)
    async with campus.serve() as server:
        campus.moodle.forums[FORUM].groups = "separate"
        await server.read("moodle")
        assert POST not in await campus.ask_in_moodle(QUESTION, by=TUTOR)
        campus.moodle.courses[COURSE].groups[TUTOR] = [2]
        await server.read("moodle")
        assert POST in await campus.ask_in_moodle(QUESTION, by=TUTOR)


@pytest.mark.parametrize("already_read", [False, True])
async def test_what_is_prohibited_to_teachers_is_shown_to_nobody(campus, already_read):
    site = campus.moodle
    site.post(f"The labs are {POST}.")
    answer_survey(site)
    if already_read:
        async with campus.serve():
            assert all(POST in reply and ANSWER in reply for reply in await shown_to(campus))
    site.forums[FORUM].prohibited = {"mod/forum:viewdiscussion": ["teacher"]}
    site.feedbacks[FEEDBACK].prohibited = {"mod/feedback:viewreports": ["editingteacher"]}
    async with campus.serve() as server:
        for reply in await shown_to(campus, TEACHER, TUTOR):
            assert POST not in reply and ANSWER not in reply
        advice = await doctors_advice(campus)
        assert "Permissions" in advice["Moodle activity 52 “Mid-term survey” (course 2)"].problem
        site.forums[FORUM].prohibited = site.feedbacks[FEEDBACK].prohibited = {}
        await server.read("moodle")
        await campus.app.pipeline.analyse_pending()
        assert all(POST in reply and ANSWER in reply for reply in await shown_to(campus, TUTOR))


@pytest.mark.parametrize("trusted", [False, True])
async def test_an_account_without_the_teachers_roles_shows_them_nothing(campus, trusted):
    campus.moodle.account_roles = {"backrow"}
    campus.moodle.post(f"The labs are {POST}.")
    table = "trusted_roles = ['editingteacher', 'teacher']" if trusted else ""
    async with campus.serve(moodle_table=table):
        assert [POST in reply for reply in await shown_to(campus, TEACHER)] == [trusted] * 2
    failed = [check for check in (await doctors_advice(campus)).values() if not check.advisory]
    assert ["editingteacher, teacher" in check.problem for check in failed] == [True] * (
        not trusted
    )


async def test_a_custom_role_is_staff_by_its_capabilities(campus):
    site = campus.moodle
    site.courses[COURSE].roles[TUTOR], site.archetypes["lecturer"] = "lecturer", "editingteacher"
    site.account_roles.add("lecturer")
    site.post(
        "I know that the room is too cold.", by=TUTOR, reply_to=site.post(f"The labs are {POST}.")
    )
    async with campus.serve():
        reply = await campus.ask_in_moodle(QUESTION, by=TUTOR)
    assert POST in reply and "too cold" not in reply


@pytest.mark.parametrize(
    ("capability", "activity"),
    [
        ("mod/forum:viewdiscussion", {}),
        ("mod/forum:viewqandawithoutposting", {"type": "qanda"}),
        ("moodle/course:viewhiddenactivities", {"hidden": True}),
        ("moodle/course:ignoreavailabilityrestrictions", {"restricted": True}),
    ],
)
async def test_a_role_that_lacks_a_capability_is_not_shown_what_needs_it(
    campus, capability, activity
):
    site = campus.moodle
    site.sees_hidden, site.role_lacks["teacher"] = True, [capability]
    site.post(f"The labs are {POST}.", forum=site.add_forum(**activity))
    answer_survey(site)
    async with campus.serve():
        replies = await shown_to(campus, TEACHER, TUTOR)
    assert [POST in reply for reply in replies] == [True, False, False]
    assert all(ANSWER in reply for reply in replies)


@pytest.mark.parametrize("let_in", [False, True])
async def test_a_site_level_feedback_is_read_only_if_it_is_let_in(campus, let_in):
    site = campus.moodle
    survey = site.add_feedback(course=SITE)
    answer_survey(site, feedback=survey, course=COURSE)
    async with campus.serve(moodle_table=f"let_in = [{site.feedbacks[survey].cmid}]" * let_in):
        assert [ANSWER in reply for reply in await shown_to(campus, TEACHER)] == [let_in] * 2


async def test_an_activity_that_the_admin_leaves_out_leaves_the_store(campus):
    campus.moodle.post(f"The labs are {POST}.")
    answer_survey(campus.moodle)
    stored = []
    for table in ("", "leave_out = [51]", "leave_out = [52]", ""):
        async with campus.serve(moodle_table=table):
            stored += [held.comments for held in await campus.app.db.read(holdings)]
    assert stored == [11, 10, 1, 11]


async def test_what_an_earlier_release_stored_gets_its_audience_at_the_next_sync(campus):
    def as_released(store):
        store.execute("UPDATE courses SET origin = NULL")
        store.execute("UPDATE comments SET audience = NULL")
        store.execute("UPDATE surveys SET audience = NULL")
        store.execute("DELETE FROM cursors WHERE name GLOB 'moodle/*/moodle/*'")

    site = campus.moodle
    separate_groups(site)
    survey = site.add_feedback(course=SITE)
    answer_survey(site, feedback=survey, course=COURSE)
    async with campus.serve(moodle_table=f"let_in = [{site.feedbacks[survey].cmid}]"):
        await campus.app.db.write(as_released)
    async with campus.serve():
        [held] = await campus.app.db.read(holdings)
        for reply in await shown_to(campus, TUTOR):
            assert "too cold" in reply and POST not in reply and ANSWER not in reply
    assert held.comments == 23
