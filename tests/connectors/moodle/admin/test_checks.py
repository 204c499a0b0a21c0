import pytest

from connectors.moodle.admin.checks import CHECKING, MESSAGING, READING, check
from connectors.moodle.admin.permissions import ROLES
from tests.standins.moodle import COURSE, SITE, TUTOR
from tests.standins.moodle_fixtures import *  # noqa: F403


async def problems(moodle, course_ids=(COURSE,)):
    return [each for each in await check(moodle, course_ids) if each.problem]


async def test_a_sound_site_has_no_problem_and_is_left_unchanged(site, moodle):
    moodle.settings.let_in.append(site.feedbacks[site.add_feedback(course=SITE)].cmid)
    checks = await check(moodle, [COURSE])
    assert len(checks) > 10
    assert [each for each in checks if each.problem] == []
    assert all("_get_" in function for function in site.calls)


@pytest.mark.parametrize(
    ("capability", "advisory"),
    [
        ("mod/forum:viewdiscussion", False),
        ("mod/forum:viewqandawithoutposting", False),
        ("moodle/site:accessallgroups", False),
        ("mod/feedback:viewreports", False),
        ("moodle/course:viewparticipants", False),
        ("moodle/user:viewdetails", False),
        ("moodle/course:ignoreavailabilityrestrictions", False),
        ("moodle/role:review", False),
        ("mod/feedback:view", True),
        ("mod/forum:viewhiddentimedposts", True),
        ("moodle/course:enrolreview", True),
    ],
)
async def test_each_missing_capability_is_named(site, moodle, capability, advisory):
    site.add_forum(type="qanda", restricted="restrictions" in capability)
    site.denied.add(capability)
    site.account_roles = {"backrow"}
    found = [each for each in await problems(moodle) if ROLES not in each.subject]
    assert all(f"Allow {capability} " in each.problem for each in found)
    assert all(each.advisory for each in found) == advisory
    assert found


@pytest.mark.parametrize("function", sorted({*READING, *MESSAGING, *CHECKING}))
async def test_each_missing_function_is_named(site, moodle, function):
    site.functions.remove(function)
    [found] = await problems(moodle)
    assert function in found.problem
    assert found.advisory == (function not in READING)


async def test_a_role_on_a_category_takes_replies_only_with_site_wide_messaging(site, moodle):
    async def notes():
        return [each.subject for each in await problems(moodle) if "replies" in each.subject]

    site.courses[COURSE].access = "category"
    assert await notes() == ["Moodle replies (course 2)"]
    site.has_site_wide_messaging = True
    assert await notes() == []


async def test_one_setting_is_one_line_however_many_courses(site, moodle):
    ids = [site.add_course(f"C{number}", hidden=True) for number in range(30)]
    [found] = await problems(moodle, [COURSE, *ids])
    assert found.subject.endswith("11, 12 and 20 more)")
    assert "viewhiddencourses" in found.problem


async def test_a_blocked_account_is_not_blamed_on_the_course(site, moodle):
    site.courses[COURSE].access = None
    site.fail("sitepolicynotagreed", "core_course_get_updates_since")
    [found] = await problems(moodle)
    assert "accept the site policy" in found.problem


async def test_a_number_that_is_no_activitys_is_named(moodle):
    moodle.settings.leave_out.extend([51, 7])
    left_out, unknown = await problems(moodle)
    assert "51 “Talk”" in left_out.subject and unknown.subject == "moodle.leave_out (7)"


async def test_a_role_that_could_outweigh_a_prevent_is_named(site, moodle):
    site.account_roles.add("backrow")
    [found] = await problems(moodle)
    assert found.advisory and "role backrow" in found.problem


async def test_what_is_optional_is_advice(site, moodle):
    site.contacts_only.add(TUTOR)
    site.add_feedback(course=SITE)
    survey, messages = await problems(moodle)
    assert survey.advisory and "moodle.let_in" in survey.problem
    assert messages.advisory and f"user {TUTOR}" in messages.problem
