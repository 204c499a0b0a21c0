"""Who is in a course, who teaches it, and whether the account sees all of them."""

from collections.abc import Hashable, MutableMapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from connectors.moodle.client import Client, Record, options
from connectors.moodle.declaration import MoodleSettings
from connectors.moodle.errors import MoodleError, Refusal, allow
from domain.person import Person, Recipient

NO_SUCH_GROUP = 2**31 - 1
# When Moodle hides students, it still lists the odd one who teaches another course.
SUSPICIOUSLY_FEW = 5
# Both of Moodle's archetypes of a teacher have it, and no student.
TEACHING = "moodle/grade:viewall"
# Moodle's own roles. They say who teaches where the account may not ask about capabilities.
TEACHER_ROLES = frozenset({"editingteacher", "teacher"})
OTHER_ROLES = frozenset({"manager", "student"})
HIDES_PEOPLE = (
    "Moodle hides some of the course's people, so staff cannot be told from students, nor names "
    f"masked. {allow('moodle/user:viewdetails')}"
)


def person_of(user_id: int | str) -> Person:
    """Gives the person who has this id in Moodle."""
    return Person("moodle", str(user_id))


def user_id_of(person: Recipient) -> int:
    """Gives a person's id in Moodle, and refuses anyone who has none."""
    if person.platform != "moodle" or not person.id.isdecimal() or int(person.id) == 0:
        raise MoodleError(f'"{person}" is not a Moodle user. Write the user\'s id as "moodle:3".')
    return int(person.id)


@dataclass(frozen=True)
class Teacher:
    """A teacher, with the short names of their roles and the ids of their groups."""

    id: int
    roles: frozenset[str]
    groups: frozenset[int]


@dataclass(frozen=True)
class Enrolment:
    """`staff` is everyone whose words are not feedback: teachers, managers and the bot."""

    everyone: frozenset[int]
    staff: frozenset[int]
    student_names: frozenset[str]
    staff_names: frozenset[str]


# The teachers who have a capability, by the course, the capability and all of its teachers.
Holders = MutableMapping[tuple[int, str, frozenset[Teacher]], frozenset[Teacher] | None]


class Participants:
    """One course's people. Each question is put to Moodle when first asked, and only once."""

    def __init__(
        self, client: Client, course_id: int, settings: MoodleSettings, holders: Holders
    ) -> None:
        self.client, self.course_id, self.settings = client, course_id, settings
        # Those known to have been staff. They still are once they have left the course.
        self.former_staff: set[int] = set()
        self._holders = holders
        self._answers: dict[Hashable, list[Record] | None] = {}
        self._roster: Enrolment | None = None

    async def roster(self) -> Enrolment:
        """Gives the course's staff, and everyone's names."""
        self._roster = self._roster or await self._read_roster()
        return self._roster

    async def is_staff(self, user_id: int | None) -> bool:
        """Tells whether someone is on the course's staff, or was when they left it."""
        roster = await self.roster()
        return user_id in (roster.staff if user_id in roster.everyone else self.former_staff)

    async def teachers(self) -> frozenset[Teacher]:
        """Leaves out suspended and expired enrolments, if the account may tell them apart."""
        bot = (await self.client.account()).id
        teaching = await self._teaching(active=True)
        return frozenset(_teacher(user) for user in teaching if user["id"] != bot)

    async def account_roles(self) -> frozenset[str]:
        """Names the account's roles in the course, if it is enrolled with a teacher's."""
        bot = (await self.client.account()).id
        own = [user for user in await self._teaching(active=True) if user["id"] == bot]
        return _roles(own[0]) if own else frozenset()

    async def teachers_who(self, capability: str) -> frozenset[Teacher] | None:
        """Lists the teachers who have a capability in the course. None if Moodle will not say."""
        teachers = await self.teachers()
        if (key := (self.course_id, capability, teachers)) in self._holders:
            return self._holders[key]
        users = await self._users_if_allowed(withcapability=capability)
        ids = {user["id"] for user in users or ()}
        found = None if users is None else frozenset(each for each in teachers if each.id in ids)
        self._holders[key] = found
        return found

    async def sees_all_groups(self) -> bool:
        """Tells whether the account may see every group of the course."""
        return await self.may_list(groupid=NO_SUCH_GROUP)

    async def may_list(self, **filters: Any) -> bool:
        """Tells whether the account may list users by these filters, which tests a capability."""
        return await self._users_if_allowed(limitnumber=1, **filters) is not None

    async def _teaching(self, *, active: bool) -> list[Record]:
        """Lists those who teach, by the most exact question that the account may ask."""
        named = self.settings.teacher_roles
        by_capability = [{"withcapability": TEACHING}, {}] if named is None else [{}]
        by_status = [{"onlyactive": True}, {}] if active else [{}]
        for who, status in product(by_capability, by_status):
            ask = self._users_if_allowed if who or status else self._users
            if (users := await ask(**who, **status)) is not None:
                break
        assert users is not None, "the last question raises if it is refused"
        if who:
            return [user for user in users if _roles(user) - OTHER_ROLES]
        roles = TEACHER_ROLES if named is None else set(named)
        return [user for user in users if _roles(user) & roles]

    async def _read_roster(self) -> Enrolment:
        users = await self._users()
        if not users:
            raise MoodleError(
                "Moodle lists nobody in the course, so staff cannot be told from "
                f"students. If it has participants: {allow('moodle/site:accessallgroups')} "
                "Allow moodle/user:viewdetails too."
            )
        bot = (await self.client.account()).id
        names = {user["id"]: user["fullname"] for user in users if user["id"] != bot}
        # Whoever may be sent findings or not, none of these is a student.
        staff = {user["id"] for user in await self._users_if_allowed(withcapability=TEACHING) or ()}
        staff &= {user["id"] for user in users if _roles(user) != {"student"}}
        named = {*TEACHER_ROLES, "manager", *(self.settings.teacher_roles or ())}
        staff |= {user["id"] for user in users if _roles(user) & named}
        students = names.keys() - staff
        if len(students) < SUSPICIOUSLY_FEW and await self._hides_some(len(users)):
            raise MoodleError(HIDES_PEOPLE)
        self.former_staff = (self.former_staff | staff | {bot}) - students
        return Enrolment(
            everyone=frozenset(names),
            staff=frozenset(staff | {bot}),
            student_names=frozenset(names[user] for user in students),
            staff_names=frozenset(names[user] for user in staff - {bot}),
        )

    async def _hides_some(self, listed: int) -> bool:
        # Moodle pages before it hides, so in one order or the other a hidden user pushes a
        # listed one past the end of the list.
        for direction in ("ASC", "DESC"):
            if await self._users(limitfrom=listed, sortdirection=direction):
                return True
        return False

    async def _users_if_allowed(self, **filters: Any) -> list[Record] | None:
        key = tuple(filters.items())
        try:
            return self._answers[key] if key in self._answers else await self._users(**filters)
        except Refusal as refusal:
            if refusal.code != "nopermissions":
                raise
        self._answers[key] = None
        return None

    async def _users(self, **filters: Any) -> list[Record]:
        if (users := self._answers.get(key := tuple(filters.items()))) is None:
            users = await self.client.call(
                "core_enrol_get_enrolled_users",
                courseid=self.course_id,
                options=options(userfields="id,fullname,roles,groups", **filters),
            )
            # Later Moodles list a user whom they hide, and leave out the roles.
            if any("roles" not in user for user in users):
                raise MoodleError(HIDES_PEOPLE)
            self._answers[key] = users
        return users


def _roles(user: Record) -> frozenset[str]:
    return frozenset(role["shortname"] for role in user["roles"])


def _teacher(user: Record) -> Teacher:
    groups = frozenset(group["id"] for group in user.get("groups", ()))
    return Teacher(user["id"], _roles(user), groups)
