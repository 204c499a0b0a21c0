"""`backrow doctor` for Moodle. It reads only, and looks for what Moodle leaves out in silence."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from dataclasses import replace

from connectors.html import html_to_text
from connectors.moodle.access import CONTENTS, GROUP_MODE, Access
from connectors.moodle.activities import Activity, count_responses, list_activities
from connectors.moodle.admin.permissions import (
    closed_to_teachers,
    permission_checks,
    site_wide_checks,
)
from connectors.moodle.client import Account, Client, Record
from connectors.moodle.errors import NOT_PERMITTED, SERVICES, MoodleError, Refusal, allow
from connectors.moodle.messenger import UNREACHABLE
from connectors.moodle.people import TEACHING, Participants
from connectors.moodle.site import MEMBER_INFO, PREFERENCES, Moodle
from connectors.platform.settings import is_unencrypted
from domain.check import Check, some

FORUM_ACCESS = "mod_forum_get_forum_access_information"
READING = (
    "core_course_get_updates_since",
    "core_enrol_get_enrolled_users",
    "core_enrol_get_users_courses",
    "core_webservice_get_site_info",
    "mod_feedback_get_feedbacks_by_courses",
    "mod_feedback_get_items",
    "mod_feedback_get_responses_analysis",
    "mod_forum_get_discussion_posts",
    "mod_forum_get_forum_discussions",
    "mod_forum_get_forums_by_courses",
)
MESSAGING = (
    "core_message_get_messages",
    "core_message_mark_message_read",
    "core_message_send_instant_messages",
)
CHECKING = (CONTENTS, FORUM_ACCESS, MEMBER_INFO)
NO_REPLIES = (
    "Moodle lets people write only to someone in their courses, so teachers cannot reply to a "
    'digest, nor students opt out. Enrol the account, or tick "Allow site-wide messaging" under '
    f"Site administration > General > Messaging and add {PREFERENCES} to its service."
)


async def check(moodle: Moodle, course_ids: Iterable[int]) -> list[Check]:
    """Checks the site: one line for each subject that is well, and for each distinct problem."""
    try:
        account = await moodle.client.account(fresh=True)
    except MoodleError as error:
        return [Check("Moodle connection", str(error))]
    checks = [Check(f"Moodle connection ({account.release})"), *_set_up(moodle.client, account)]
    if not account.functions.issuperset(READING):
        return checks
    teachers: set[int] = set()
    activities: set[int] = set()
    ids = list(course_ids)
    found = await asyncio.gather(
        *(_course(moodle.participants(id), teachers, activities) for id in ids)
    )
    checks += _merged(dict(zip(ids, found, strict=True)))
    # A course that cannot be read has been named above.
    read = {id for id, each in zip(ids, found, strict=True) if each[0].problem is None}
    for site_checks in (site_wide_checks(moodle, activities), _messages(moodle, teachers, read)):
        checks += await _collect("Moodle account", site_checks)
    return checks


async def unreachable(moodle: Moodle, user_ids: Iterable[int]) -> list[int]:
    """Lists those whom a message would not reach, as far as Moodle says without sending one."""
    account, ids = await moodle.client.account(), sorted(user_ids)
    if not account.functions.issuperset(MESSAGING):
        return ids
    if MEMBER_INFO not in account.functions:
        return []
    members = []
    # PHP drops the fields of a form beyond `max_input_vars`.
    for start in range(0, len(ids), 500):
        members += await moodle.client.call(
            MEMBER_INFO,
            referenceuserid=account.id,
            userids=ids[start : start + 500],
            includeprivacyinfo=True,
        )
    return sorted(set(ids) - {member["id"] for member in members if member["canmessage"]})


def _set_up(client: Client, account: Account) -> list[Check]:
    checks = []
    purposes = {
        "reading": READING,
        "groups": (GROUP_MODE,),
        "messages": MESSAGING,
        "these checks": CHECKING,
    }
    for purpose, functions in purposes.items():
        missing = ", ".join(name for name in functions if name not in account.functions)
        problem = f"Add {missing} under {SERVICES} > External services > Functions."
        subject = f"Moodle functions for {purpose}"
        checks.append(_verdict(subject, not missing, problem, advisory=functions != READING))
    if account.is_admin:
        problem = "The token is a site administrator's. Give Backrow an account of its own."
        checks.append(Check("Moodle least privilege", problem, advisory=True))
    if is_unencrypted(str(client.url)):
        problem = "The token and students' words travel unencrypted. Use https in `moodle.url`."
        checks.append(Check("Moodle encryption", problem, advisory=True))
    return checks


async def _course(people: Participants, teachers: set[int], activities: set[int]) -> list[Check]:
    """Checks one course, and adds to the ids of the teachers and activities that were found."""
    client, access = people.client, Access(people)
    async with client.bulk:
        try:
            listed, _ = await list_activities(client, people.course_id)
        except MoodleError as error:
            return [Check("Moodle course access", str(error))]
        activities.update(each.cmid for each in listed)
        read = [each for each in listed if each.cmid not in people.settings.leave_out]
        checks = [Check("Moodle course access")]
        checks += await _collect("Moodle participants", _people(people, teachers))
        checks += await _collect("Moodle activities", _unlisted(access, listed))
        checks += await _collect("Moodle permissions", permission_checks(people, access, listed))
        for activity in read:
            if activity.module == "forum":
                checks += await _collect("Moodle forums", _forum(client, activity.record))
            else:
                checks += await _collect("Moodle feedback", _feedback(people, access, activity))
        return checks


async def _people(people: Participants, teachers: set[int]) -> AsyncIterator[Check]:
    found = await people.teachers()
    teachers.update(teacher.id for teacher in found)
    await people.roster()
    yield Check("Moodle participants")
    yield _verdict(
        "Moodle teachers",
        bool(found),
        "Nobody is enrolled in a teacher's role, so nobody can ask in Moodle. Enrol a teacher.",
        advisory=True,
    )
    yield _verdict(
        "Moodle groups",
        await people.sees_all_groups(),
        f"Groups' posts and responses are left out. {allow('moodle/site:accessallgroups')}",
    )
    yield _verdict(
        "Moodle capabilities",
        await people.may_list(withcapability=TEACHING),
        f"A teacher in a custom role counts as a student. {allow('moodle/role:review')}",
    )
    yield _verdict(
        "Moodle suspended teachers",
        await people.may_list(onlyactive=True),
        f"A suspended teacher still counts as staff. {allow('moodle/course:enrolreview')}",
        advisory=True,
    )


async def _unlisted(access: Access, listed: list[Activity]) -> AsyncIterator[Check]:
    """Compares the activities that can be read with those on the course page."""
    ids, modules = {each.cmid for each in listed}, {each.module for each in listed}
    unlisted = [
        module
        for module in (await access.on_course_page()).values()
        if module["modname"] in ("forum", "feedback") and module["id"] not in ids
    ]
    if await access.stands_for_teachers():
        for module in unlisted:
            yield closed_to_teachers(f"{module['id']} “{html_to_text(module['name'])}”")
        unlisted = []
    barred = [each for each in unlisted if each["modname"] == "forum" and each["uservisible"]]
    if barred or "forum" not in modules:
        problem = f"Not every forum is listed. {allow('mod/forum:viewdiscussion')}"
        yield Check("Moodle forums", problem, advisory=not barred)
    # Without the capability a feedback is not on the course page either.
    if "feedback" not in modules:
        problem = f"No Feedback activity is listed. If there is one: {allow('mod/feedback:view')}"
        yield Check("Moodle feedback", problem, advisory=True)
    yield _verdict(
        "Moodle restricted activities",
        len(unlisted) == len(barred),
        'A forum or feedback with "Restrict access" is left out. '
        + allow("moodle/course:ignoreavailabilityrestrictions"),
    )


async def _forum(client: Client, forum: Record) -> AsyncIterator[Check]:
    await client.call("mod_forum_get_forum_discussions", forumid=forum["id"], page=0, perpage=1)
    yield Check("Moodle forums")
    if FORUM_ACCESS in (await client.account()).functions:
        access = await client.call(FORUM_ACCESS, forumid=forum["id"])
        yield _verdict(
            "Moodle Q&A forums",
            access["canviewqandawithoutposting"],
            f"Answers in Q&A forums are left out. {allow('mod/forum:viewqandawithoutposting')}",
            advisory=forum["type"] != "qanda",
        )
        yield _verdict(
            "Moodle timed discussions",
            access["canviewhiddentimedposts"],
            f"Expired discussions are left out. {allow('mod/forum:viewhiddentimedposts')}",
            advisory=True,
        )


async def _feedback(
    people: Participants, access: Access, activity: Activity
) -> AsyncIterator[Check]:
    try:
        await count_responses(people.client, activity, people.course_id)
    except Refusal as refusal:
        if refusal.code not in NOT_PERMITTED or not await access.stands_for_teachers():
            raise
        yield closed_to_teachers(str(activity))
        return
    form = await people.client.call("mod_feedback_get_items", feedbackid=activity.record["id"])
    problem = f"Questions are left out. {allow('mod/feedback:viewreports')}"
    yield _verdict("Moodle feedback", bool(form["items"]) or not form["warnings"], problem)


async def _messages(
    moodle: Moodle, teachers: set[int], course_ids: set[int]
) -> AsyncIterator[Check]:
    account = await moodle.client.account()
    if not account.functions.issuperset(MESSAGING):
        return
    try:
        await moodle.messenger.inbox()
    except Refusal as refusal:
        yield Check("Moodle messages", str(refusal), advisory=refusal.code == "disabled")
        return
    refused = await unreachable(moodle, teachers)
    problem = f"Messages cannot reach some teachers (user {some(refused)}). {UNREACHABLE}"
    yield _verdict("Moodle messages", not refused, problem, advisory=True)
    if deaf := course_ids - await moodle.takes_replies(course_ids):
        yield Check(f"Moodle replies (course {some(sorted(deaf))})", NO_REPLIES, advisory=True)


async def _collect(subject: str, checks: AsyncIterator[Check]) -> list[Check]:
    """An error ends these checks, and is reported as one more."""
    found = []
    try:
        async for each in checks:
            found.append(each)
    except MoodleError as error:
        found.append(Check(subject, str(error)))
    return found


def _merged(by_course: dict[int, list[Check]]) -> list[Check]:
    """With 500 courses one wrong setting is still one line."""
    courses: dict[Check, set[int]] = {}
    for course_id, checks in by_course.items():
        for each in checks:
            courses.setdefault(each, set()).add(course_id)
    troubled = {each.subject for each in courses if each.problem}
    return [
        Check(f"{each.subject} (course {some(sorted(ids))})", each.problem, each.advisory)
        for each, ids in courses.items()
        if (each.problem or each.subject not in troubled)
        and not (each.advisory and replace(each, advisory=False) in courses)
    ]


def _verdict(subject: str, well: bool, problem: str, *, advisory: bool = False) -> Check:
    return Check(subject) if well else Check(subject, problem, advisory)
