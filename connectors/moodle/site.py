"""A Moodle site, as the rest of Backrow sees it."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo
from html import unescape
from typing import Self

from cachetools import TTLCache

from connectors.moodle import runs
from connectors.moodle.access import Access
from connectors.moodle.activities import list_activities
from connectors.moodle.client import Client, Record
from connectors.moodle.declaration import MoodleSettings
from connectors.moodle.errors import GONE, MoodleError, Refusal
from connectors.moodle.messenger import MoodleMessenger
from connectors.moodle.people import Holders, Participants, person_of, user_id_of
from connectors.moodle.sync import CourseRead
from domain.batch import Batch, NewRun
from domain.person import Person

STAFF_CACHE_SECONDS = 45
# Moodle is slow to list who has a capability that every student has.
CAPABILITY_CACHE_SECONDS = 3600
ALL_COURSES = "core_course_get_courses_by_field"
MEMBER_INFO = "core_message_get_member_info"
PREFERENCES, ANYONE_ON_THE_SITE = "core_message_get_user_message_preferences", 2


@dataclass(frozen=True)
class MoodleCourse:
    """A course as Moodle lists it."""

    id: int
    shortname: str
    fullname: str
    starts: date | None
    ends: date | None
    is_hidden: bool = False


class Moodle:
    """One site, for `async with`."""

    def __init__(
        self, url: str, token: str, settings: MoodleSettings | None = None, *, timeout: float = 120
    ) -> None:
        self.client = Client(url, token, timeout)
        self.messenger = MoodleMessenger(self.client)
        self.settings = settings or MoodleSettings.model_construct(url=url)
        self._holders: Holders = TTLCache(20_000, CAPABILITY_CACHE_SECONDS)
        self._staff: dict[int, tuple[float, frozenset[Person]]] = {}

    async def __aenter__(self) -> Self:
        self.client.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.client.close()

    def participants(self, course_id: int) -> Participants:
        """Starts a fresh look at a course's people."""
        return Participants(self.client, course_id, self.settings, self._holders)

    async def courses(self, timezone: tzinfo = UTC) -> list[MoodleCourse]:
        """Lists every course that the account has a role in, and hidden ones if it may see them."""
        account = await self.client.account()
        found = await self.enrolments(account.id)
        if ALL_COURSES in account.functions:
            for course in (await self.client.call(ALL_COURSES))["courses"]:
                id = course["id"]
                # Dates come only with a course that the account can enter, if only as a guest.
                if id in found or id == account.site_id or "startdate" not in course:
                    continue
                admits_guests = "guest" in course["enrollmentmethods"]
                if not admits_guests or await self.participants(id).may_list():
                    found[id] = course
        return [_course(found[id], timezone) for id in sorted(found)]

    def read(
        self, course_id: int, cursor: Mapping[str, str], *, full: bool, starts: date | None = None
    ) -> AsyncIterator[Batch]:
        """Yields what is new since `cursor`, and with `full` also what was edited or deleted.

        An activity that fails stops no other, and its error is raised after the last batch.
        """
        if full:
            for key in [key for key in self._holders if key[0] == course_id]:
                self._holders.pop(key, None)
        return CourseRead(self.participants(course_id), cursor, full=full).batches(starts)

    async def read_end(self, course_id: int, cursor: Mapping[str, str]) -> Batch | None:
        """Gives the batch that ends a run, if a course that is not read was deleted or reset."""
        if not (known := runs.known_activities(cursor)):
            return None
        try:
            await self.participants(course_id).may_list()
        except Refusal as refusal:
            return runs.removal(known, cursor, NewRun()) if refusal.code in GONE else None
        activities, _ = await list_activities(self.client, course_id)
        return await runs.reset(self.client, {each.key: each for each in activities}, cursor)

    async def staff(self, course_id: int) -> frozenset[Person]:
        """Lists the course's teachers. Raises when they cannot be checked."""
        now = time.monotonic()
        expires, staff = self._staff.get(course_id, (now, frozenset()))
        if now >= expires:
            teachers = await self.participants(course_id).teachers()
            staff = frozenset(person_of(teacher.id) for teacher in teachers)
            self._staff[course_id] = (now + STAFF_CACHE_SECONDS, staff)
        return staff

    async def names_of(self, people: Iterable[Person]) -> frozenset[str]:
        """Gives these people's full names."""
        members = await self.client.call(
            MEMBER_INFO,
            referenceuserid=(await self.client.account()).id,
            userids=[user_id_of(person) for person in people],
        )
        return frozenset(unescape(member["fullname"]) for member in members)

    async def courses_taught_by(self, person: Person, course_ids: Iterable[int]) -> list[int]:
        """Checks only the courses that the person is in. One that cannot be checked is a no."""
        enrolled = await self.enrolments(user_id_of(person))

        async def teaches(course_id: int) -> bool:
            try:
                return person in await self.staff(course_id)
            except MoodleError:
                return False

        candidates = [id for id in course_ids if id in enrolled]
        answers = await asyncio.gather(*(teaches(id) for id in candidates))
        return [id for id, taught in zip(candidates, answers, strict=True) if taught]

    async def takes_replies(self, course_ids: Iterable[int]) -> set[int]:
        """Picks the courses whose people are known to be allowed to write to the account."""
        account = await self.client.account()
        if PREFERENCES in account.functions:
            preferences = await self.client.call(PREFERENCES, userid=account.id)
            if preferences["blocknoncontacts"] == ANYONE_ON_THE_SITE:
                return set(course_ids)
        return set(course_ids) & (await self.enrolments(account.id)).keys()

    async def tool_address(self, course_id: int, activity_id: int) -> str | None:
        """Gives the address of an External tool activity, if the course's page has it."""
        for module in (await Access(self.participants(course_id)).on_course_page()).values():
            if module["modname"] == "lti" and module["instance"] == activity_id:
                return str((self.client.url / "mod/lti/view.php").with_query(id=module["id"]))
        return None

    async def enrolments(self, user_id: int) -> dict[int, Record]:
        """Gives the courses that a user is enrolled in, by their ids."""
        courses = await self.client.call(
            "core_enrol_get_users_courses", userid=user_id, returnusercount=False
        )
        return {course["id"]: course for course in courses}


def _course(record: Record, timezone: tzinfo) -> MoodleCourse:
    starts, ends = (
        datetime.fromtimestamp(stamp, timezone).date() if stamp else None
        for stamp in (record["startdate"], record["enddate"])
    )
    shortname, fullname = unescape(record["shortname"]), unescape(record["fullname"])
    return MoodleCourse(record["id"], shortname, fullname, starts, ends, not record["visible"])
