"""Who is in the workspace and its channels. Callers who ask together share one request."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from async_lru import alru_cache
from slack_sdk.web.async_client import AsyncWebClient

from connectors.slack.client import SlackError, every, explained
from connectors.slack.messages import Channel, Json, names_of, person
from domain.batch import Batch
from domain.person import Person

# How long someone removed from a channel keeps their access.
ACCESS_CACHE_SECONDS = 45
# How long someone who has just joined a channel may be taken for a stranger.
_NEWCOMER_SECONDS = 2
_NAMES_CACHE_SECONDS = 3600
_PRIVATE, _ANY = "private_channel", "public_channel,private_channel"
SHARED = (
    "It is shared with another organisation, whose people have no way to opt out. Stop sharing "
    "it, or take it out of student_channels."
)


class Names(NamedTuple):
    """The names to mask, and those to keep."""

    students: frozenset[str]
    staff: frozenset[str]


class Members:
    """Looks up people and channels, and keeps the answers for as long as is safe."""

    def __init__(self, client: AsyncWebClient) -> None:
        self._client = client
        briefly = alru_cache(maxsize=None, ttl=ACCESS_CACHE_SECONDS)
        hourly = alru_cache(maxsize=None, ttl=_NAMES_CACHE_SECONDS)
        self.identity = alru_cache(self._identity)
        self.members = briefly(self._members)
        self.channels_of = briefly(self._channels_of)
        self.joined_by = briefly(self._joined_by)
        self._joined = briefly(self._fetch_joined)
        self._members_just_now = alru_cache(maxsize=None, ttl=_NEWCOMER_SECONDS)(self._members)
        self._everyone = hourly(self._fetch_everyone)
        self._newcomer = hourly(self._fetch_names)

    async def info(self, channel: str) -> Json:
        """Gives a channel's details. One listing serves all the channels that the bot is in."""
        if found := (await self._joined()).get(channel):
            return found
        with explained(f"look up Slack channel {channel}"):
            return (await self._client.conversations_info(channel=channel))["channel"]

    async def is_private(self, channel: str) -> bool:
        """Tells whether only invited people of this organisation can read the channel."""
        return private(await self.info(channel))

    async def is_member(self, who: Person, channels: Sequence[str]) -> bool:
        """Tells whether someone is in any of the channels, even if they have only just joined."""
        for members in (self.members, self._members_just_now):
            for channel in channels:
                if who in await members(channel):
                    return True
        return False

    async def channel(self, channel: str, staff: frozenset[Person]) -> Channel:
        """Gives what must be known of a channel to turn its messages into posts."""
        identity, info = await self.identity(), await self.info(channel)
        bots = frozenset({person(identity["user_id"])})
        return Channel(channel, info["name"], identity["url"], staff, bots)

    async def with_names(self, batch: Batch, channel: Channel) -> Batch:
        """Adds the names that the batch's texts may hold: members', authors' and staff's."""
        if not batch.posts:
            return batch
        authors = {post.author for post in batch.posts if post.author}
        names = await self.names([channel.id], channel.staff, authors)
        return replace(batch, student_names=names.students, staff_names=names.staff)

    async def names(
        self, channels: Iterable[str], staff: frozenset[Person], others: Iterable[Person] = ()
    ) -> Names:
        """Gives the names of the students, who are the members and `others`, and of the staff."""
        people = set(others)
        for channel in channels:
            people |= await self.members(channel)
        in_slack = (who for who in staff if who.platform == "slack")
        return Names(await self.names_of(people - staff), await self.names_of(in_slack))

    async def names_of(self, people: Iterable[Person]) -> frozenset[str]:
        """Gives every name that these people go by."""
        known = await self._everyone()
        names: set[str] = set()
        for who in people:
            names |= known[who] if who in known else await self._newcomer(who)
        return frozenset(names)

    async def user(self, who: Person) -> Json | None:
        """Fetches someone's details, or None if the workspace shows no such person."""
        try:
            with explained("look up someone in Slack"):
                return (await self._client.users_info(user=who.id))["user"]
        except SlackError as error:
            if error.code in ("user_not_found", "user_not_visible"):
                return None
            raise

    async def _identity(self) -> Json:
        with explained("sign in to Slack"):
            answer = await self._client.auth_test()
        return {field: answer.get(field) for field in ("user_id", "bot_id", "url")}

    async def _members(self, channel: str) -> frozenset[Person]:
        bot = (await self.identity())["user_id"]
        with explained(f"list the members of Slack channel {channel}"):
            page = await self._client.conversations_members(channel=channel, limit=1000)
            return frozenset(person(user) for user in await every("members", page) if user != bot)

    async def _channels_of(self, who: Person) -> frozenset[str]:
        return frozenset(c["id"] for c in await self._channels(who, _PRIVATE) if private(c))

    async def _joined_by(self, who: Person) -> frozenset[str]:
        return frozenset(info["id"] for info in await self._channels(who, _ANY))

    async def _fetch_joined(self) -> dict[str, Json]:
        return {info["id"]: info for info in await self._channels(None, _ANY)}

    async def _channels(self, who: Person | None, types: str) -> list[Json]:
        """Lists the channels that someone shares with the bot, or with None all of the bot's."""
        with explained("list someone's Slack channels" if who else "list Backrow's Slack channels"):
            page = await self._client.users_conversations(
                user=who.id if who else None, types=types, limit=999
            )
            return await every("channels", page)

    async def _fetch_everyone(self) -> dict[Person, frozenset[str]]:
        with explained("list the Slack workspace's people"):
            return {
                person(user["id"]): names_of(user)
                async for page in await self._client.users_list(limit=1000)
                for user in page["members"]
            }

    async def _fetch_names(self, who: Person) -> frozenset[str]:
        return names_of(await self.user(who) or {})


def private(info: Json) -> bool:
    """Tells whether only invited people of this organisation can read the channel."""
    return bool(info.get("is_private")) and not shared(info)


def shared(info: Json) -> bool:
    """Tells whether another organisation is in the channel, or is invited to it."""
    return bool(info.get("is_ext_shared") or info.get("is_pending_ext_shared"))
