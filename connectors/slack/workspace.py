"""One Slack workspace, as the rest of Backrow uses it."""

from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack
from datetime import datetime
from typing import Self

import aiohttp

from connectors.slack.client import explained, make_client
from connectors.slack.download import download
from connectors.slack.history import History
from connectors.slack.members import Members
from connectors.slack.messages import Json, deleted_ts, post_key, to_post
from connectors.slack.posting import Poster
from connectors.slack.private import Private
from domain.batch import Batch
from domain.person import Person


class Slack:
    """One workspace.

    Use it with `async with`. Its methods raise `SlackError`; `client` raises the SDK's own.
    """

    def __init__(self, bot_token: str, api_url: str) -> None:
        self.client = make_client(bot_token, api_url)
        self.directory = Members(self.client)
        self.private = Private(self.client)
        self._exit = AsyncExitStack()
        poster = Poster(self.client, self.directory)
        self.post = poster.post
        self.post_once = poster.post_once
        self.update = poster.update
        self.upload_image = poster.upload_image
        self.send_file = poster.send_file

    async def __aenter__(self) -> Self:
        session = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=self.client.timeout))
        self.client.session = await self._exit.enter_async_context(session)
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._exit.aclose()

    async def read(
        self,
        channel: str,
        staff: frozenset[Person],
        cursor: Mapping[str, str],
        *,
        full: bool,
        since: datetime | None = None,
    ) -> AsyncIterator[Batch]:
        """Yields what is new in a channel, and with `full` also every edit and deletion."""
        place = await self.directory.channel(channel, staff)
        async for batch in History(self.client, place, cursor, since).read(full=full):
            yield await self.directory.with_names(batch, place)

    async def event_batch(self, event: Json, staff: frozenset[Person]) -> Batch:
        """Gives what a live `message` event changes. A direct message changes nothing."""
        if event.get("channel_type") in ("im", "mpim"):
            return Batch()
        if ts := deleted_ts(event):
            return Batch(deleted=[post_key(event["channel"], ts)])
        place = await self.directory.channel(event["channel"], staff)
        post = to_post(event.get("message", event), place)
        before = to_post(event.get("previous_message") or {}, place)
        if post is None:
            return Batch(deleted=[before.key] if before else [])
        # Slack also reports a link's preview and a thread's new reply as changes.
        if before and before.text == post.text:
            return Batch()
        return await self.directory.with_names(Batch(posts=[post]), place)

    async def members(self, channel: str) -> frozenset[Person]:
        """Lists everyone in the channel but the bot, as they were less than a minute ago."""
        return await self.directory.members(channel)

    async def staff_in(self, staff_channel: str | None) -> frozenset[Person]:
        """Lists those whose messages are no feedback: the members of a private staff channel."""
        if staff_channel and await self.is_private(staff_channel):
            return await self.members(staff_channel)
        return frozenset()

    async def channels_of(self, person: Person) -> frozenset[str]:
        """Lists the channels that `person` shares with the bot for which `is_private` holds."""
        return await self.directory.channels_of(person)

    async def is_private(self, channel: str) -> bool:
        """Tells whether a channel is private, and shared with no other organisation."""
        return await self.directory.is_private(channel)

    async def file(self, id: str) -> Json:
        """Fetches a file's details."""
        with explained("find the file in Slack"):
            return (await self.client.files_info(file=id))["file"]

    async def download(self, file: Json, limit: int) -> bytes:
        """Fetches the bytes of one of a message's `files`, and refuses more than `limit`."""
        return await download(self.client, file, limit)
