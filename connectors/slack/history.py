"""Reads a channel's history and threads.

A reply does not move its parent, so a scan goes through parents, newest first, and opens the
threads that changed. A frequent scan covers the last week's, since events bring the rest. After a
break, and once a day, it covers them all. The cursor holds, under `slack/CHANNEL/`:

    read        when the last finished scan began
    read all    when the last finished scan of all the parents began
    scan        when an unfinished scan began, and the message that it had reached
    thread/TS   a thread's latest reply and number of replies, when it was last read
"""

from collections.abc import AsyncIterator, Mapping
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

from slack_sdk.web.async_client import AsyncWebClient

from connectors.slack.client import SlackError, every, explained
from connectors.slack.messages import Channel, Json, deleted_ts, moment, post_key, to_post
from domain.batch import Batch, Listing

_PAGE = 999
# A message may show in history a moment after its own time.
_OVERLAP = timedelta(minutes=1)
_BREAK, _DAY, _WEEK = timedelta(hours=1), timedelta(days=1), timedelta(weeks=1)
_EVER = datetime.fromtimestamp(0, UTC)


class History:
    """One read of one channel."""

    def __init__(
        self,
        client: AsyncWebClient,
        channel: Channel,
        cursor: Mapping[str, str],
        since: datetime | None,
    ) -> None:
        self._client = client
        self._channel = channel
        self._prefix = post_key(channel.id, "")
        self._cursor = dict(cursor)
        self._since = since or _EVER
        self._doing = f"read Slack channel {channel.id}"

    async def read(self, *, full: bool) -> AsyncIterator[Batch]:
        """Finishes any scan that was cut short, and then scans for what is new."""
        if unfinished := self._saved("scan"):
            began, reached = unfinished.split()
            async for batch in self._scan(datetime.fromisoformat(began), reached, full=False):
                yield batch
        async for batch in self._scan(await self._now(), None, full=full):
            yield batch

    async def _scan(
        self, began: datetime, before: str | None, *, full: bool
    ) -> AsyncIterator[Batch]:
        known_until = self._saved_time("read") - _OVERLAP
        oldest = None if full else self._oldest_to_scan(began)
        # Given `oldest` alone, Slack may start from the old end.
        latest = before or _as_ts(began + _DAY)
        keys: set[str] = set()
        messages: list[Json] = []
        reached, limited, whole = None, False, full
        async for page, hides_older in self._pages(oldest, latest):
            limited |= hides_older
            for message in page:
                reached, marks = message["ts"], {}
                if full or deleted_ts(message) or _touched(message) >= known_until:
                    messages.append(message)
                if self._should_open(message, full):
                    replies = await self._replies(reached)
                    whole &= replies is not None
                    if replies:
                        messages += replies
                        marks[f"thread/{reached}"] = _thread_mark(message)
                # Progress is saved after each request that brought something.
                if marks or (messages and message is page[-1]):
                    # A reply that was also sent to the channel is met twice.
                    unseen = [m for m in messages if self._prefix + m["ts"] not in keys]
                    batch = self._batch(unseen, marks | {"scan": f"{began:%FT%T.%fZ} {reached}"})
                    keys.update(post.key for post in batch.posts)
                    messages = []
                    yield batch
        since = self._visible_since(reached, began) if limited else self._since
        listing = Listing(self._prefix, frozenset(keys), since, until=began)
        stamps = dict.fromkeys(["read"] if oldest else ["read", "read all"], began.isoformat())
        done = self._batch([], stamps | {"scan": ""})
        yield replace(done, listings=[listing] if whole and since < began else [])

    def _batch(self, messages: list[Json], progress: dict[str, str]) -> Batch:
        cursor = {self._prefix + name: value for name, value in progress.items()}
        self._cursor |= cursor
        recent = {m["ts"]: m for m in messages if moment(m["ts"]) >= self._since}.values()
        return Batch(
            posts=[post for message in recent if (post := to_post(message, self._channel))],
            deleted=[self._prefix + ts for message in recent if (ts := deleted_ts(message))],
            cursor=cursor,
        )

    def _saved(self, name: str) -> str:
        return self._cursor.get(self._prefix + name, "")

    def _saved_time(self, name: str) -> datetime:
        return datetime.fromisoformat(saved) if (saved := self._saved(name)) else _EVER

    def _oldest_to_scan(self, began: datetime) -> str | None:
        """Gives the `ts` at which a frequent scan stops, or None if it is time to scan them all."""
        if began - self._saved_time("read") > _BREAK or began - self._saved_time("read all") > _DAY:
            return None
        return _as_ts(began - _WEEK)

    def _should_open(self, message: Json, full: bool) -> bool:
        if not message.get("reply_count") or moment(message["latest_reply"]) < self._since:
            return False
        return full or self._saved(f"thread/{message['ts']}") != _thread_mark(message)

    def _visible_since(self, oldest: str | None, began: datetime) -> datetime:
        """The free plan hides old messages, and with an old parent even its recent replies."""
        if oldest is None:
            return began
        threads = f"{self._prefix}thread/"
        hidden_replies = [
            moment(mark.split()[0]) + timedelta(microseconds=1)
            for name, mark in self._cursor.items()
            if name.startswith(threads) and moment(name.removeprefix(threads)) < moment(oldest)
        ]
        return max(self._since, moment(oldest), *hidden_replies)

    async def _now(self) -> datetime:
        """Our time, or Slack's if ours is ahead: messages yet to come must be later than this."""
        ours = datetime.now(UTC)
        with explained(self._doing):
            answer = await self._client.auth_test()
        theirs = parsedate_to_datetime(answer.headers["Date"])
        return ours if ours < theirs + timedelta(seconds=1) else theirs

    async def _pages(
        self, oldest: str | None, latest: str
    ) -> AsyncIterator[tuple[list[Json], bool]]:
        with explained(self._doing):
            async for page in await self._client.conversations_history(
                channel=self._channel.id, oldest=oldest, latest=latest, limit=_PAGE
            ):
                yield page["messages"], bool(page.get("is_limited"))

    async def _replies(self, ts: str) -> list[Json] | None:
        """None if the thread has gone since its parent was listed."""
        try:
            with explained(self._doing):
                page = await self._client.conversations_replies(
                    channel=self._channel.id, ts=ts, limit=_PAGE
                )
                return await every("messages", page)
        except SlackError as error:
            if error.code == "thread_not_found":
                return None
            raise


def _as_ts(when: datetime) -> str:
    return f"{when.timestamp():.6f}"


def _touched(message: Json) -> datetime:
    return moment(message.get("edited", message)["ts"])


def _thread_mark(parent: Json) -> str:
    return f"{parent['latest_reply']} {parent['reply_count']}"
