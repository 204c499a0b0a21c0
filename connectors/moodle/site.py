"""A Moodle site, as the rest of Backrow sees it."""

import asyncio
import hashlib
import time
from collections.abc import AsyncIterator, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo
from html import unescape
from typing import Self

from connectors.html import html_to_text
from connectors.moodle.client import Client, Record
from connectors.moodle.errors import MoodleError, Refusal
from connectors.moodle.markup import to_messages
from connectors.moodle.people import TEACHER_ROLES, Participants, person_of, user_id_of
from connectors.moodle.sync import read_course
from domain.batch import Batch

STAFF_CACHE_SECONDS = 45
ALL_COURSES = "core_course_get_courses_by_field"
MEMBER_INFO = "core_message_get_member_info"
HTML_FORMAT = 1
UNREAD, READ_OR_UNREAD = 0, 2
MESSAGES_SEARCHED = 200
UNREACHABLE = (
    "They accept messages from contacts only, share no course with Backrow's account, or no "
    "longer exist. Allow moodle/site:messageanyuser and moodle/site:sendmessage in the "
    "account's System role."
)


class Undeliverable(MoodleError):
    """Moodle will not pass messages to this person, so trying again does not help."""

    def __init__(self, person: str) -> None:
        super().__init__(f"Moodle would not deliver a message to {person}. {UNREACHABLE}")


@dataclass(frozen=True)
class MoodleCourse:
    id: int
    shortname: str
    fullname: str
    starts: date | None
    ends: date | None


@dataclass(frozen=True)
class Message:
    """Anyone can write to the bot, students too."""

    id: int
    sender: str
    text: str


class Moodle:
    """An async context manager. `teacher_roles` are the short names of the roles that teach."""

    def __init__(
        self,
        url: str,
        token: str,
        *,
        teacher_roles: Iterable[str] = TEACHER_ROLES,
        timeout: float = 120,
    ) -> None:
        self.client = Client(url, token, timeout)
        self._teacher_roles = frozenset(teacher_roles)
        self._staff: dict[int, tuple[float, frozenset[str]]] = {}

    async def __aenter__(self) -> Self:
        self.client.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.client.close()

    def participants(self, course_id: int) -> Participants:
        return Participants(self.client, course_id, self._teacher_roles)

    async def courses(self, timezone: tzinfo = UTC) -> list[MoodleCourse]:
        """Every course that the account can read, by enrolment or by a role on a category."""
        account = await self.client.account()
        found = await self._enrolments(account.id)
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
        self, course_id: int, cursor: Mapping[str, str], *, full: bool
    ) -> AsyncIterator[Batch]:
        """What is new since `cursor`; with `full`, also what was edited or deleted.

        An activity that fails stops no other, and its error is raised after the last batch.
        """
        return read_course(self.participants(course_id), dict(cursor), full=full)

    async def staff(self, course_id: int) -> frozenset[str]:
        """The course's teachers. Raises when they cannot be checked."""
        now = time.monotonic()
        expires, staff = self._staff.get(course_id, (now, frozenset()))
        if now >= expires:
            staff = frozenset(map(person_of, await self.participants(course_id).teachers()))
            self._staff[course_id] = (now + STAFF_CACHE_SECONDS, staff)
        return staff

    async def names_of(self, people: Iterable[str]) -> frozenset[str]:
        members = await self.client.call(
            MEMBER_INFO,
            referenceuserid=(await self.client.account()).id,
            userids=[user_id_of(person) for person in people],
        )
        return frozenset(unescape(member["fullname"]) for member in members)

    async def courses_taught_by(self, person: str, course_ids: Iterable[int]) -> list[int]:
        """Checks only the courses that the person is in. One that cannot be checked is a no."""
        enrolled = await self._enrolments(user_id_of(person))

        async def teaches(course_id: int) -> bool:
            try:
                return person in await self.staff(course_id)
            except MoodleError:
                return False

        candidates = [id for id in course_ids if id in enrolled]
        answers = await asyncio.gather(*map(teaches, candidates))
        return [id for id, taught in zip(candidates, answers, strict=True) if taught]

    async def send(self, person: str, text: str) -> None:
        """Never repeats a failed call, which may have been delivered. `send_once` can."""
        for html in to_messages(text):
            await self._send(person, html)

    async def send_once(self, person: str, key: str, text: str) -> None:
        """Sends those parts of the text that the conversation does not yet hold under `key`."""
        sent = await self._sent_to(person)
        digest = hashlib.sha256(key.encode()).hexdigest()[:24]
        for part, html in enumerate(to_messages(text)):
            mark = f"<!-- backrow {digest} {part} -->"
            if not any(mark in message["smallmessage"] for message in sent):
                await self._send(person, html + mark)

    async def inbox(self) -> list[Message]:
        """Unread messages, oldest first. Each comes again until it is marked read."""
        answer = await self.client.call(
            "core_message_get_messages",
            useridto=(await self.client.account()).id,
            useridfrom=0,
            type="conversations",
            read=UNREAD,
            newestfirst=False,
        )
        return [_message(record) for record in sorted(answer["messages"], key=lambda m: m["id"])]

    async def mark_read(self, message_id: int) -> None:
        try:
            await self.client.call("core_message_mark_message_read", messageid=message_id)
        except Refusal as refusal:
            # Moodle looks among the unread only, and a lost reply makes this call come twice.
            if refusal.code != "invalidrecordunknown":
                raise

    async def _enrolments(self, user_id: int) -> dict[int, Record]:
        courses = await self.client.call(
            "core_enrol_get_users_courses", userid=user_id, returnusercount=False
        )
        return {course["id"]: course for course in courses}

    async def _sent_to(self, person: str) -> list[Record]:
        try:
            answer = await self.client.call(
                "core_message_get_messages",
                useridto=user_id_of(person),
                useridfrom=(await self.client.account()).id,
                type="conversations",
                read=READ_OR_UNREAD,
                newestfirst=True,
                limitnum=MESSAGES_SEARCHED,
            )
        except Refusal as refusal:
            if refusal.code == "invaliduser":
                raise Undeliverable(person) from None
            raise
        return answer["messages"]

    async def _send(self, person: str, html: str) -> None:
        # One to a call: a refused recipient fails a whole batch, though the rest is delivered.
        message = {"touserid": user_id_of(person), "text": html, "textformat": HTML_FORMAT}
        [result] = await self.client.call_once(
            "core_message_send_instant_messages", messages=[message]
        )
        if result["msgid"] == -1:
            raise Undeliverable(person)


def _course(record: Record, timezone: tzinfo) -> MoodleCourse:
    starts, ends = (
        datetime.fromtimestamp(stamp, timezone).date() if stamp else None
        for stamp in (record["startdate"], record["enddate"])
    )
    names = unescape(record["shortname"]), unescape(record["fullname"])
    return MoodleCourse(record["id"], *names, starts, ends)


def _message(record: Record) -> Message:
    is_html = record["fullmessageformat"] == HTML_FORMAT
    text = html_to_text(record["smallmessage"]) if is_html else record["fullmessage"]
    return Message(record["id"], person_of(record["useridfrom"]), text)
