"""Which of a course's teachers Moodle would show an activity to, or one group's part of it.

The web services tell a teacher's capabilities in a course, and not in an activity. But the account
is refused whatever is prohibited to a role that it holds. So what it can read is shown to the
teachers whose every role it holds, and to no others.
"""

from connectors.moodle.activities import Activity
from connectors.moodle.client import Record, options
from connectors.moodle.people import Participants, Teacher, person_of
from domain.person import OPERATOR, Audience

GROUP_MODE, CONTENTS = "core_group_get_activity_groupmode", "core_course_get_contents"
SEPARATE_GROUPS = 1
VIEW = {"forum": "mod/forum:viewdiscussion", "feedback": "mod/feedback:viewreports"}
ALL_GROUPS = "moodle/site:accessallgroups"
ANSWERS = "mod/forum:viewqandawithoutposting"
HIDDEN = "moodle/course:viewhiddenactivities"
RESTRICTED = "moodle/course:ignoreavailabilityrestrictions"


class Access:
    """One look at who may see what in a course."""

    def __init__(self, people: Participants) -> None:
        self._people, self._client, self._settings = people, people.client, people.settings
        self._separate: dict[int, bool] = {}
        self._modules: dict[int, Record] | None = None

    async def unheld_roles(self) -> set[str]:
        """Names the teachers' roles whose prohibitions the account would not notice."""
        roles = {role for teacher in await self._people.teachers() for role in teacher.roles}
        return roles - await self._people.account_roles() - set(self._settings.trusted_roles)

    async def stands_for_teachers(self) -> bool:
        """Tells whether what the account is refused may be what its teachers are refused."""
        return bool(await self._people.account_roles() or self._settings.trusted_roles)

    async def audience(self, activity: Activity, group: int | None = None) -> Audience:
        """Says who may see a forum's discussions for everyone, or those of one `group`.

        A Feedback is never split by group, as that would tell which group an answer is from.
        """
        if activity.cmid in self._settings.let_in:
            return None
        teachers, unheld = await self._people.teachers(), await self.unheld_roles()
        readers = {teacher for teacher in teachers if not teacher.roles & unheld}
        for capability in await self._needs(activity) if readers else []:
            if (holders := await self._people.teachers_who(capability)) is not None:
                readers &= holders
        if (group or activity.module == "feedback") and await self.separates_groups(activity):
            see_all = await self._people.teachers_who(ALL_GROUPS) or frozenset()
            # Never None: nothing tells which groups the members of a staff room may see.
            return _only({each for each in readers if each in see_all or group in each.groups})
        return None if readers == teachers else _only(readers)

    async def separates_groups(self, activity: Activity) -> bool:
        """Tells whether an activity has separate groups. It has, if Moodle cannot be asked."""
        if GROUP_MODE not in (await self._client.account()).functions:
            return True
        if activity.cmid not in self._separate:
            answer = await self._client.call(GROUP_MODE, cmid=activity.cmid)
            self._separate[activity.cmid] = answer["groupmode"] == SEPARATE_GROUPS
        return self._separate[activity.cmid]

    async def on_course_page(self) -> dict[int, Record]:
        """Gives the modules of the course's page by their ids, or none if it cannot be read."""
        if self._modules is None:
            sections = []
            if CONTENTS in (await self._client.account()).functions:
                sections = await self._client.call(
                    CONTENTS, courseid=self._people.course_id, options=options(excludecontents=True)
                )
            self._modules = {
                module["id"]: module | {"section": section}
                for section in sections
                for module in section["modules"]
            }
        return self._modules

    async def _needs(self, activity: Activity) -> list[str]:
        """Lists the capabilities that a teacher needs to open an activity."""
        needs = [VIEW[activity.module]]
        if activity.record.get("type") == "qanda":
            needs.append(ANSWERS)
        teachers = await self._people.teachers()
        for capability, is_in_the_way in ((HIDDEN, _is_hidden), (RESTRICTED, _is_restricted)):
            # The course's page is slow to make, and teachers seldom lack these.
            if await self._people.teachers_who(capability) not in (teachers, None):
                module = (await self.on_course_page()).get(activity.cmid)
                if module is None or is_in_the_way(module):
                    needs.append(capability)
        return needs


def _is_hidden(module: Record) -> bool:
    return not module["visible"]


def _is_restricted(module: Record) -> bool:
    return any(each.get("availabilityinfo") for each in (module, module["section"]))


def _only(teachers: set[Teacher]) -> Audience:
    return frozenset({OPERATOR, *(person_of(teacher.id) for teacher in teachers)})
