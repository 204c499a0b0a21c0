"""Connects to Slack, and offers it as a source, a directory and a messenger."""

from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime, time, tzinfo

from connectors.platform.declaration import Connection, Installation
from connectors.platform.interfaces import Directory, Messenger, Outgoing, Source
from connectors.slack.admin.checkup import SlackCheckup
from connectors.slack.declaration import (
    APP_TOKEN,
    BOT_TOKEN,
    SlackKeys,
    SlackSettings,
    student_channels,
)
from connectors.slack.messages import room
from connectors.slack.workspace import Slack
from domain.batch import Batch
from domain.errors import BackrowError
from domain.person import Person, Recipient, Room


@asynccontextmanager
async def connect(settings: SlackSettings, installation: Installation) -> AsyncIterator[Connection]:
    """Opens the workspace that the bot token belongs to."""
    async with Slack(installation.secret(BOT_TOKEN), settings.api_url) as slack:
        yield Connection(
            api=slack,
            source=SlackSource(slack, installation.timezone),
            directory=SlackDirectory(slack, installation.followed),
            messenger=SlackMessenger(slack),
            checkup=SlackCheckup(slack, installation.find_secret(APP_TOKEN)),
        )


class SlackSource(Source[SlackKeys]):
    """Reads a course's student channels."""

    def __init__(self, slack: Slack, timezone: tzinfo) -> None:
        self._slack, self._timezone = slack, timezone

    async def read(
        self, course: SlackKeys, cursor: Mapping[str, str], *, full: bool
    ) -> AsyncIterator[Batch]:
        staff = await self._slack.staff_in(course.staff_channel)
        since = datetime.combine(course.starts, time.min, self._timezone) if course.starts else None
        failures = []
        for channel in course.student_channels:
            try:
                async for batch in self._slack.read(channel, staff, cursor, full=full, since=since):
                    yield within_run(batch, course, self._timezone)
            except Exception as error:
                failures.append(error)
        if failures:
            raise failures[0]


def within_run(batch: Batch, course: SlackKeys, timezone: tzinfo) -> Batch:
    """Keeps the posts of the course's own days, since a channel may serve one run after another."""
    posts = []
    for post in batch.posts:
        assert post.created, "every message has a time"
        day = post.created.astimezone(timezone).date()
        if course.is_running(day, day):
            posts.append(post)
    return replace(batch, posts=posts)


class SlackDirectory(Directory[SlackKeys]):
    """Takes a course's staff to be the members of its private staff channel."""

    def __init__(self, slack: Slack, followed: Callable[[], Mapping[str, SlackKeys]]) -> None:
        self._slack, self._followed = slack, followed

    async def staff(self, course: SlackKeys) -> frozenset[Person]:
        if not course.staff_channel:
            return frozenset()
        return await self._slack.members(course.staff_channel)

    async def courses_of(self, person: Person, courses: Mapping[str, SlackKeys]) -> list[str]:
        channels = await self._slack.channels_of(person) - student_channels(self._followed())
        return [name for name, course in courses.items() if course.staff_channel in channels]

    async def courses_taken(self, person: Person, courses: Mapping[str, SlackKeys]) -> list[str]:
        channels = await self._slack.directory.joined_by(person)
        return [name for name, course in courses.items() if channels & {*course.student_channels}]

    async def names_of(self, people: Iterable[Person]) -> frozenset[str]:
        return await self._slack.directory.names_of(people)

    async def staff_room(self, name: str, course: SlackKeys) -> Room | None:
        if not (channel := course.staff_channel):
            return None
        if channel in student_channels(self._followed()) or not await self._slack.is_private(
            channel
        ):
            raise BackrowError(
                f"Nothing is posted to {channel}, since students may be able to read it. Give "
                f"{name} a staff_channel that is private, and is no student channel."
            )
        return room(channel)


class SlackMessenger(Messenger):
    """Posts to a channel or a person. It has no inbox, as Slack pushes what is said to the bot."""

    def __init__(self, slack: Slack) -> None:
        self._slack = slack

    async def send_once(
        self, to: Recipient, key: str, message: Outgoing, first_try: datetime
    ) -> None:
        place = to.id if isinstance(to, Room) else to
        await self._slack.post_once(place, key, message.text, message.blocks, first_try)
