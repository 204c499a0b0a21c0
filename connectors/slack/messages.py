"""Slack's messages as posts, the same from history, a live event or an export."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from connectors.slack.markup import to_text
from domain.batch import Post
from domain.person import Person, Room

Json = Mapping[str, Any]

_WRITTEN_BY_PEOPLE = {None, "thread_broadcast", "file_share", "me_message"}
_SYSTEM_USERS = {"USLACKBOT", "USLACK"}


@dataclass(frozen=True)
class Channel:
    """Where messages were written. One that mentions any of `bots` is a question to a bot."""

    id: str
    name: str
    workspace_url: str
    staff: frozenset[Person] = frozenset()
    bots: frozenset[Person] = frozenset()


def to_post(message: Json, channel: Channel) -> Post | None:
    """Turns a message into a post, if a person wrote it to others in words of their own."""
    if why_left_out(message, channel):
        return None
    ts, author = message["ts"], person(message["user"])
    thread_ts = message.get("thread_ts") or ts
    url = f"{channel.workspace_url.rstrip('/')}/archives/{channel.id}/p{ts.replace('.', '')}"
    return Post(
        key=post_key(channel.id, ts),
        source="chat",
        text=to_text(message["text"]),
        author=author,
        created=moment(ts),
        edited=moment(message["edited"]["ts"]) if "ts" in message.get("edited", {}) else None,
        thread=post_key(channel.id, thread_ts),
        by_staff=author in channel.staff,
        place=f"#{channel.name}",
        url=url if thread_ts == ts else f"{url}?thread_ts={thread_ts}&cid={channel.id}",
        listable=True,
    )


def why_left_out(message: Json, channel: Channel) -> str | None:
    """Says why a message makes no post, in words that can follow "left out, as"."""
    mrkdwn = message.get("text") or ""
    if not is_by_a_person(message):
        return "written by an app or by Slack, such as that someone has joined"
    if channel.bots & {person(user) for user in re.findall(r"<@(\w+)", mrkdwn)}:
        return "addressed to a bot"
    return None if to_text(mrkdwn) else "without words of its own, such as a file or a quotation"


def is_by_a_person(message: Json) -> bool:
    """Tells whether a person wrote the message, and no bot or Slack itself."""
    return (
        message.get("subtype") in _WRITTEN_BY_PEOPLE
        and not message.get("bot_id")
        and message.get("user") not in (None, *_SYSTEM_USERS)
    )


def deleted_ts(message: Json) -> str | None:
    """Finds the message that this one reports as deleted. A parent leaves a tombstone."""
    current = message.get("message", message)
    return current["ts"] if current.get("subtype") == "tombstone" else message.get("deleted_ts")


def post_key(channel: str, ts: str) -> str:
    """Gives the key of a channel's message."""
    return f"slack/{channel}/{ts}"


def person(user: str) -> Person:
    """Gives the person who has this member id."""
    return Person("slack", user)


def room(channel: str) -> Room:
    """Gives the channel with this id, as a place to send a message to."""
    return Room("slack", channel)


def moment(ts: str) -> datetime:
    """Gives the time that a message's `ts` stands for."""
    return datetime.fromtimestamp(float(ts), UTC)


def names_of(user: Json) -> frozenset[str]:
    """Lists what classmates may call a user. A handle such as "stats_fan" is no name to mask."""
    if user.get("is_bot") or user.get("id") in _SYSTEM_USERS:
        return frozenset()
    profile = user.get("profile") or {}
    shown = profile.get("display_name") or ""
    names = (user.get("real_name"), profile.get("real_name"), shown if shown.istitle() else None)
    return frozenset(name for name in names if name)
