"""The lines of `backrow doctor` that say what is kept from whom, and how to let it in."""

from collections.abc import AsyncIterator, Set

from connectors.moodle.access import ALL_GROUPS, Access
from connectors.moodle.activities import Activity, list_site_feedback
from connectors.moodle.errors import Refusal
from connectors.moodle.people import TEACHER_ROLES, Participants
from connectors.moodle.site import Moodle
from domain.check import Check, some

ROLES = "Moodle teachers' roles"
LET_IN = "add its number to `moodle.let_in`"


async def permission_checks(
    people: Participants, access: Access, activities: list[Activity]
) -> AsyncIterator[Check]:
    """Checks that teachers' prohibitions would be noticed, and names what some are not shown."""
    settings, teachers = people.settings, await people.teachers()
    if unheld := await access.unheld_roles():
        yield Check(
            ROLES,
            f"Nothing from Moodle is shown to teachers in the role {some(sorted(unheld))}, nor in "
            "a staff channel, since Backrow cannot tell what is prohibited to them. Give its "
            "account that role too. If it has it on a category, which Moodle does not show, or "
            "nothing is prohibited to that role, add it to `moodle.trusted_roles`.",
        )
        return
    taught_in = TEACHER_ROLES.union(*(teacher.roles for teacher in teachers))
    if others := await people.account_roles() - taught_in:
        problem = (
            f"The account also has the role {some(sorted(others))}. If that allows forums or "
            'Feedback, it outweighs a "Prevent" on a teacher\'s role. Take it from the account.'
        )
        yield Check(ROLES, problem, advisory=True)
    else:
        yield Check(ROLES)
    for activity in activities:
        subject = f"Moodle activity {activity}"
        if activity.cmid in settings.leave_out:
            yield Check(subject, "It is left out by `moodle.leave_out`.", advisory=True)
        elif activity.cmid not in settings.let_in and await access.separates_groups(activity):
            problem = (
                f"It has separate groups. Teachers with {ALL_GROUPS} are shown all of it, other "
                "teachers their own groups' discussions, and a staff channel nothing of any "
                f"group. To show it to all the course's staff, {LET_IN}."
            )
            yield Check(subject, problem, advisory=True)
        elif await access.audience(activity) is not None:
            problem = (
                "Some teachers' roles may not open it, so it is shown neither to them nor in a "
                f"staff channel. To show it to all the course's staff, {LET_IN}."
            )
            yield Check(subject, problem, advisory=True)


def closed_to_teachers(activity: str) -> Check:
    """Words that an activity is left out because Moodle refuses it to the account."""
    problem = (
        "It is left out, since Moodle refuses it to a role that Backrow's account has. To let it "
        "in, lift that under the activity's More > Permissions."
    )
    return Check(f"Moodle activity {activity}", problem, advisory=True)


async def site_wide_checks(moodle: Moodle, in_courses: Set[int]) -> AsyncIterator[Check]:
    """Says which site-level Feedback is read, and which numbers in the config fit nothing."""
    on_site, settings = await list_site_feedback(moodle.client), moodle.settings
    known = in_courses | {activity.cmid for activity in on_site}
    for key, numbers in (("leave_out", settings.leave_out), ("let_in", settings.let_in)):
        if unknown := sorted(set(numbers) - known):
            problem = (
                "No forum or Feedback in sight has that number. Give the one after `id=` in the "
                "activity's address, which ends in view.php?id=NUMBER."
            )
            yield Check(f"moodle.{key} ({some(unknown)})", problem, advisory=True)
    for activity in on_site:
        subject = f"Moodle site-level feedback {activity}"
        if activity.cmid not in moodle.settings.let_in:
            problem = (
                "It is left out, since a course's teachers have no role in it. To show them their "
                f"own course's responses, assign Backrow's account a teacher's role in it and "
                f"{LET_IN}."
            )
            yield Check(subject, problem, advisory=True)
            continue
        try:
            await moodle.client.call(
                "mod_feedback_get_responses_analysis", feedbackid=activity.record["id"], perpage=1
            )
        except Refusal:
            yield Check(
                subject, "It cannot be read. Assign Backrow's account a teacher's role in it."
            )
        else:
            yield Check(subject)
