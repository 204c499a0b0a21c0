"""Against recordings of a real Moodle 4.3. Opt-in: set BACKROW_SHARED."""

import json
from math import inf

import pytest

from connectors.moodle.admin.checks import check
from connectors.moodle.site import Moodle
from domain.person import Person
from tests.standins.course import score_of
from tests.standins.moodle import COURSE
from tests.standins.moodle_fixtures import *  # noqa: F403
from tests.standins.moodle_reader import Reader
from tests.standins.moodle_replay import ReplayMoodle, needs_recordings, recordings

pytestmark = needs_recordings

# A word of the fix, and the recordings whose explanation must hold it.
FIXES = {
    "Manage tokens": "bad_token expired_token_first_call expired_token_second_call",
    "Functions": "function_not_in_service with_debugging_on",
    "Enabled": "service_disabled",
    "Authorised users": "user_not_authorised",
    "IP restriction": "token_ip_restricted",
    "webservice/rest:use": "missing_rest_use",
    "enable REST": "rest_protocol_off",
    "Enable web services": "web_services_off",
    "maintenance mode": "maintenance_admin maintenance_cli",
    "wwwroot": "wrong_host",
    "with JSON": "json_request_body no_format_parameter",
    "parameters": "boolean_as_True missing_parameter unexpected_parameter",
    "does not exist": "deleted_discussion function_unknown unknown_course_users unknown_feedback "
    "unknown_forum silent_unknown_course_feedbacks",
    "Force password change": "force_password_change",
    "accept the site policy": "site_policy_not_agreed",
    "No login": "user_auth_nologin",
    "profile fields": "user_profile_incomplete",
    "Suspended account": "user_suspended",
    "viewhiddenactivities": "hidden_feedback hidden_forum hidden_forum_posts",
    "viewhiddencourses": "hidden_course_discussions hidden_course_users "
    "silent_hidden_course_feedbacks silent_hidden_course_forums",
    "enrol the account": "not_enrolled_users silent_not_enrolled_feedbacks "
    "silent_not_enrolled_forums silent_unknown_course_forums",
    "mod/feedback:viewreports": "missing_capability silent_items",
    "mod/feedback:view ": "silent_feedbacks",
    "mod/forum:viewdiscussion": "silent_forums",
    "moodle/user:viewdetails": "silent_users",
    "moodle/site:accessallgroups": "notingroup silent_groups silent_group_posts",
    "mod/forum:viewqandawithoutposting": "silent_qanda",
    "moodle/course:ignoreavailabilityrestrictions": "silent_restricted_activity",
}
FIX_OF = {name: fix for fix, names in FIXES.items() for name in names.split()}
# These replies look sound. Doctor finds their cause by other calls, so the cause is set up.
LOOK_SOUND = ("silent_groups", "silent_group_posts", "silent_qanda", "silent_restricted_activity")


def forum_counts(reader):
    """Discussions, students' posts and staff's posts."""
    posts = reader.posts.values()
    by_staff = sum(post.by_staff for post in posts)
    return len({post.thread for post in posts}), len(posts) - by_staff, by_staff


def survey_counts(reader):
    """By feedback: responses, those that are named, and text answers."""
    return {
        int(key.rpartition("/")[2]): (
            len(responses),
            sum(bool(each.author) for each in responses.values()),
            sum(len(each.texts) for each in responses.values()),
        )
        for key, responses in reader.responses.items()
    }


def rating_total(reader):
    rated = reader.surveys["moodle/feedback/1"].questions[0]
    responses = reader.responses["moodle/feedback/1"].values()
    return sum(score_of(rated, *each.choices[0]) for each in responses)


async def test_two_snapshots_give_the_known_counts():
    async with ReplayMoodle("snapshot1") as site, Moodle(site.url, site.token) as moodle:
        moodle.settings.let_in.append(site.site_feedback)
        assert [course.shortname for course in await moodle.courses()] == ["STAT101", "CS110"]
        assert await moodle.staff(2) == {Person("moodle", "3"), Person("moodle", "5")}
        stats, code = await Reader(moodle, 2).sync(), await Reader(moodle, 3).sync()
        assert (forum_counts(stats), forum_counts(code)) == ((10, 13, 6), (3, 4, 1))
        assert survey_counts(stats) == {1: (11, 0, 31), 2: (6, 3, 6), 6: (2, 0, 2)}
        assert survey_counts(code) == {3: (7, 7, 9), 4: (0, 0, 0), 6: (1, 0, 1)}
        assert rating_total(stats) == 35
        before = dict(stats.posts)

        site.load("snapshot2")
        assert "moodle/forum/2/5/29" in (await stats.sync()).posts
        await stats.sync(full=True)
        await code.sync(full=True)
        assert (forum_counts(stats), forum_counts(code)) == ((9, 12, 6), (3, 4, 1))
        assert survey_counts(stats) == {1: (11, 0, 33), 2: (6, 3, 6), 6: (2, 0, 2)}
        assert survey_counts(code) == {3: (7, 7, 8), 4: (0, 0, 0), 6: (1, 0, 1)}
        assert rating_total(stats) == 36
        changed = {key for key, post in before.items() if stats.posts.get(key) != post}
        assert {int(key.rpartition("/")[2]) for key in changed} == {4, 15, 20}


def test_every_recorded_failure_has_a_fix():
    assert FIX_OF.keys() == recordings("errors").keys()


@pytest.mark.parametrize("name", FIX_OF)
async def test_doctor_explains_a_recorded_failure(site, moodle, name):
    recorded = recordings("errors")[name]
    body = recorded["response"]
    site.add_forum(type="qanda", restricted=True)
    site.account_roles = {"backrow"}
    await check(moodle, [COURSE])
    if name in LOOK_SOUND:
        site.denied.add(FIX_OF[name])
    elif name.endswith("_forums") and name != "silent_forums":
        site.courses[COURSE].access = None
    else:
        # A failure of a function that doctor does not call is served for the connection check.
        function = recorded["function"] if recorded["function"] in site.calls else None
        headers = recorded.get("headers", {})
        reply = (
            recorded["http_status"],
            headers,
            body if isinstance(body, str) else json.dumps(body),
        )
        site.fail(reply, function, times=inf)
    assert any(FIX_OF[name] in (each.problem or "") for each in await check(moodle, [COURSE]))
