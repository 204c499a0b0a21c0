"""Who is in a course, and whether the account sees all of them."""

from dataclasses import dataclass
from typing import Any

from connectors.moodle.client import Client, Record, options
from connectors.moodle.errors import MoodleError, Refusal, allow
from domain.person import Person, Recipient

NO_SUCH_GROUP = 2**31 - 1
# When Moodle hides students, it still lists the odd one who teaches another course.
SUSPICIOUSLY_FEW = 5


def person_of(user_id: int | str) -> Person:
    """Gives the person who has this id in Moodle."""
    return Person("moodle", str(user_id))


def user_id_of(person: Recipient) -> int:
    """Gives a person's id in Moodle, and refuses anyone who has none."""
    if person.platform != "moodle" or not person.id.isdecimal() or int(person.id) == 0:
        raise MoodleError(f'"{person}" is not a Moodle user. Write the user\'s id as "moodle:3".')
    return int(person.id)


@dataclass(frozen=True)
class Enrolment:
    """`staff` is everyone whose words are not feedback: teachers, managers and the bot."""

    teachers: frozenset[int]
    staff: frozenset[int]
    student_names: frozenset[str]
    staff_names: frozenset[str]


class Participants:
    """One course's people. Each question is put to Moodle when first asked, and only once."""

    def __init__(self, client: Client, course_id: int, teacher_roles: frozenset[str]) -> None:
        self.client = client
        self.course_id = course_id
        self._teacher_roles = teacher_roles
        self._roster: Enrolment | None = None
        self._sees_all_groups: bool | None = None

    async def roster(self) -> Enrolment:
        """Gives the course's staff, and everyone's names."""
        self._roster = self._roster or await self._read_roster()
        return self._roster

    async def teachers(self) -> frozenset[int]:
        """Leaves out suspended and expired enrolments, if the account may tell them apart."""
        try:
            return (await self._read_roster(onlyactive=True)).teachers
        except Refusal as refusal:
            if refusal.code != "nopermissions":
                raise
        return (await self.roster()).teachers

    async def sees_all_groups(self) -> bool:
        """Tells whether the account may see every group of the course."""
        if self._sees_all_groups is None:
            self._sees_all_groups = await self.may_list(groupid=NO_SUCH_GROUP)
        return self._sees_all_groups

    async def may_list(self, **filters: Any) -> bool:
        """Tells whether the account may list users by these filters, which tests a capability."""
        try:
            await self._users(limitnumber=1, **filters)
        except Refusal as refusal:
            if refusal.code != "nopermissions":
                raise
            return False
        return True

    async def _read_roster(self, **filters: Any) -> Enrolment:
        users = await self._users(**filters)
        if not users:
            raise MoodleError(
                "Moodle lists nobody in the course, so staff cannot be told from "
                f"students. If it has participants: {allow('moodle/site:accessallgroups')} "
                "Allow moodle/user:viewdetails too."
            )
        bot = (await self.client.account()).id
        names = {user["id"]: user["fullname"] for user in users if user["id"] != bot}
        staff = _holding(users, self._teacher_roles | {"manager"}) - {bot}
        students = names.keys() - staff
        if len(students) < SUSPICIOUSLY_FEW and await self._hides_some(len(users), filters):
            raise MoodleError(
                "Moodle hides the course's students, so their names cannot be "
                f"masked. {allow('moodle/user:viewdetails')}"
            )
        return Enrolment(
            teachers=_holding(users, self._teacher_roles) - {bot},
            staff=staff | {bot},
            student_names=frozenset(names[user] for user in students),
            staff_names=frozenset(names[user] for user in staff),
        )

    async def _hides_some(self, listed: int, filters: Record) -> bool:
        # Moodle pages before it hides, so in one order or the other a hidden user pushes a
        # listed one past the end of the list.
        for direction in ("ASC", "DESC"):
            if await self._users(limitfrom=listed, sortdirection=direction, **filters):
                return True
        return False

    async def _users(self, **filters: Any) -> list[Record]:
        return await self.client.call(
            "core_enrol_get_enrolled_users",
            courseid=self.course_id,
            options=options(userfields="id,fullname,roles", **filters),
        )


def _holding(users: list[Record], roles: frozenset[str]) -> frozenset[int]:
    return frozenset(
        user["id"]
        for user in users
        if any(role["shortname"] in roles for role in user.get("roles", ()))
    )
