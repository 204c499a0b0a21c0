"""Finds the direct messages that the bot has not answered, since Slack keeps no missed event."""

from collections.abc import Iterable

from slack_sdk.web.async_client import AsyncWebClient

from connectors.slack.client import every, explained
from connectors.slack.messages import Json, is_by_a_person

_LATEST = 100
_DOING = "read Backrow's direct messages"


async def direct_channels(client: AsyncWebClient) -> list[str]:
    """Lists the bot's direct conversations."""
    with explained(_DOING):
        page = await client.users_conversations(types="im", limit=999)
        return [channel["id"] for channel in await every("channels", page)]


async def unanswered(client: AsyncWebClient, channel: str) -> list[Json]:
    """Lists the latest messages of a direct conversation that got no reply, oldest first."""
    with explained(_DOING):
        latest = (await client.conversations_history(channel=channel, limit=_LATEST))["messages"]
        # A reply that was also sent to the conversation is answered in its thread.
        parents = [m for m in reversed(latest) if m.get("thread_ts", m["ts"]) == m["ts"]]
        waiting = _without_reply(parents)
        for ts in (parent["ts"] for parent in parents if parent.get("reply_count")):
            thread = await every(
                "messages", await client.conversations_replies(channel=channel, ts=ts)
            )
            waiting += _without_reply(reply for reply in thread if reply["ts"] != ts)
    return sorted(waiting, key=lambda message: message["ts"])


def _without_reply(messages: Iterable[Json]) -> list[Json]:
    """The bot replies to every message, so each of its own settles the latest that waits."""
    waiting: list[Json] = []
    for message in messages:
        if is_by_a_person(message):
            waiting.append(message)
        elif message.get("bot_id") and waiting:
            waiting.pop()
    return waiting
