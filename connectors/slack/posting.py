"""Posts messages and sends files."""

import asyncio
import hashlib
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, timedelta
from typing import Any

from async_lru import alru_cache
from slack_sdk.web.async_client import AsyncWebClient

from connectors.slack.client import SlackError, explained
from connectors.slack.markup import escape
from connectors.slack.members import Members
from connectors.slack.messages import Json, moment
from domain.person import Person

# Seconds between tries while Slack is still processing an uploaded image.
IMAGE_WAITS = (0.5, 1.0, 2.0, 4.0)
_CLOCK_SKEW = timedelta(minutes=10)

# Slack refuses an update whose text is longer.
_LONGEST_UPDATE_BYTES = 4_000

Blocks = Sequence[Json]


def content(text: str, blocks: Blocks | None) -> dict[str, Any]:
    """Gives a message's fields, such that it pings nobody and previews no link.

    The preview of a quote's link would show its writer's name and their unmasked words.
    """
    return {
        "text": escape(text),
        "blocks": [dict(block) for block in blocks or []] or None,
        "mrkdwn": False,
        "unfurl_links": False,
        "unfurl_media": False,
    }


class Poster:
    """Sends lasting messages. `to` is a channel's id, or a person for a direct message."""

    def __init__(self, client: AsyncWebClient, directory: Members) -> None:
        self._client = client
        self._directory = directory
        self._conversation = alru_cache(maxsize=1024)(self._open)
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def post(
        self,
        to: Person | str,
        text: str,
        blocks: Blocks | None = None,
        thread_ts: str | None = None,
    ) -> str:
        """Posts plain `text`, which pings nobody, and returns the message's `ts`."""
        return await self._send(await self._conversation(to), text, blocks, thread_ts=thread_ts)

    async def post_once(
        self, to: Person | str, key: str, text: str, blocks: Blocks | None, since: datetime
    ) -> str:
        """Posts unless `key` was posted there after `since`. After a failure, call it again."""
        channel = await self._conversation(to)
        # Hashed, as anyone in the workspace can read a message's metadata.
        mark = f"backrow-{hashlib.sha256(key.encode()).hexdigest()[:32]}"
        metadata = {"event_type": "backrow_post", "event_payload": {"key": mark}}
        async with self._turns[channel]:
            return await self._find(channel, mark, since) or await self._send(
                channel, text, _marked(blocks or [], mark), metadata=metadata
            )

    async def update(self, channel: str, ts: str, text: str, blocks: Blocks) -> None:
        """Rewrites a message that the bot has posted."""

        async def send(shown: Blocks | None) -> str:
            with explained(f"update a message in Slack channel {channel}"):
                fields = content(text, shown)
                fitting = fields["text"].encode()[:_LONGEST_UPDATE_BYTES]
                fields["text"] = fitting.decode(errors="ignore")
                # A preview is an attachment, and an empty list removes any.
                await self._client.chat_update(channel=channel, ts=ts, attachments=[], **fields)
            return ts

        await _once_images_are_ready(send, blocks)

    async def upload_image(self, png: bytes) -> str:
        """Uploads an image that is shared with nobody, and gives its id for an image block."""
        with explained("upload an image to Slack"):
            answer = await self._client.files_upload_v2(content=png, filename="chart.png")
        return answer["file"]["id"]

    async def send_file(self, to: Person | str, name: str, data: bytes) -> None:
        """Uploads a file to a channel or a person."""
        channel = await self._conversation(to)
        with explained("send a file to Slack"):
            await self._client.files_upload_v2(content=data, filename=name, channel=channel)

    async def _open(self, to: Person | str) -> str:
        if isinstance(to, str):
            return to
        with explained("open a direct message in Slack"):
            return (await self._client.conversations_open(users=to.id))["channel"]["id"]

    async def _send(self, channel: str, text: str, blocks: Blocks | None, **more: Any) -> str:
        async def send(shown: Blocks | None) -> str:
            with explained(f"post to Slack channel {channel}"):
                answer = await self._client.chat_postMessage(
                    channel=channel, **content(text, shown), **more
                )
            return answer["ts"]

        return await _once_images_are_ready(send, blocks)

    async def _find(self, channel: str, mark: str, since: datetime) -> str | None:
        bot = (await self._directory.identity())["bot_id"]
        with explained(f"read Slack channel {channel}"):
            async for page in await self._client.conversations_history(
                channel=channel, include_all_metadata=True, limit=200
            ):
                for message in page["messages"]:
                    if moment(message["ts"]) < since - _CLOCK_SKEW:
                        return None
                    if message.get("bot_id") == bot and mark in _marks(message):
                        return message["ts"]
        return None


async def _once_images_are_ready(
    send: Callable[[Blocks | None], Awaitable[str]], blocks: Blocks | None
) -> str:
    """Or without them, if they never are."""
    without_images = [block for block in blocks or [] if "slack_file" not in block]
    if len(without_images) < len(blocks or []):
        for wait in (0, *IMAGE_WAITS):
            await asyncio.sleep(wait)
            try:
                return await send(blocks)
            except SlackError as error:
                if error.code != "invalid_blocks":
                    raise
    return await send(without_images)


def _marked(blocks: Blocks, mark: str) -> Blocks:
    """Repeats the mark as a block's id, since Slack does not promise to keep metadata."""
    for place, block in enumerate(blocks):
        if "block_id" not in block and "slack_file" not in block:
            return [*blocks[:place], {**block, "block_id": mark}, *blocks[place + 1 :]]
    return blocks


def _marks(message: Json) -> list[str | None]:
    payload = message.get("metadata", {}).get("event_payload", {})
    return [payload.get("key"), *(block.get("block_id") for block in message.get("blocks", []))]
