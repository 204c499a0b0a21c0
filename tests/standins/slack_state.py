"""What the Slack stand-in holds: people, channels, messages and all that the bot has shown."""

import asyncio
import itertools
import time
from collections import defaultdict
from dataclasses import dataclass, field

from tests.standins.slack_blocks import walk

BOT_TOKEN = "xoxb-stand-in"
APP_TOKEN = "xapp-stand-in"
BOT = "UBACKROW"
BOT_ID = "BBACKROW"
TEAM = "T0001"


class Refusal(Exception):
    """Becomes Slack's `ok: false`."""

    def __init__(self, error, **details):
        super().__init__(error)
        self.body = {"ok": False, "error": error, **details}


@dataclass
class Conversation:
    id: str
    name: str
    members: set
    kind: str = "channel"  # or "group" (private) or "im", as events call them
    shared: bool = False
    archived: bool = False
    # Only its admins may post.
    restricted: bool = False
    messages: dict = field(default_factory=dict)

    @property
    def scope(self):
        return {"channel": "channels", "group": "groups", "im": "im"}[self.kind]

    def info(self):
        return {
            "id": self.id,
            "name": self.name,
            "is_private": self.kind == "group",
            "is_im": self.kind == "im",
            "is_member": BOT in self.members,
            "is_ext_shared": self.shared,
            "is_archived": self.archived,
            "properties": {"posting_restricted_to": {"type": ["admin"]}} if self.restricted else {},
        }

    def threads(self):
        """The replies to each parent, by its `ts`, oldest first."""
        threads = defaultdict(list)
        for ts in sorted(ts for ts, m in self.messages.items() if m.get("thread_ts", ts) != ts):
            threads[self.messages[ts]["thread_ts"]].append(self.messages[ts])
        return threads

    def replies(self, ts):
        return self.threads()[ts]

    def shown(self, messages):
        """Copies of the messages, in which a parent sums up its thread."""
        threads, copies = self.threads(), [dict(message) for message in messages]
        for copy in copies:
            if replies := threads[copy["ts"]]:
                summary = {"reply_count": len(replies), "latest_reply": replies[-1]["ts"]}
                copy |= summary | {"thread_ts": copy["ts"]}
        return copies


@dataclass(eq=False)
class Shown:
    """Something that the bot showed.

    `kind` is `message`, `ephemeral`, `response` (by `response_url` or in a command's ack),
    `modal`, `home` or `file`. `user` is the only one who sees it, or None if the channel does.
    """

    kind: str
    body: dict
    channel: str | None = None
    user: str | None = None
    data: bytes = field(default=b"", repr=False)

    @property
    def blocks(self):
        return self.body.get("blocks") or []

    @property
    def ts(self):
        return self.body.get("ts")

    @property
    def text(self):
        """Every word in it, a line for each piece."""
        pieces = (part.get(key) for part in walk(self.body) for key in ("text", "initial_value"))
        return "\n".join(piece for piece in pieces if isinstance(piece, str))

    @property
    def buttons(self):
        return [part["text"]["text"] for part in walk(self.blocks) if part.get("type") == "button"]


class Workspace:
    def __init__(self):
        self.clock = time.time
        self.users = {BOT: {"id": BOT, "name": "backrow", "real_name": "Backrow", "is_bot": True}}
        self.channels = {}
        self.files = {}
        self.shown = []
        self._numbers = itertools.count(1)
        self._stamps = set()

    def seconds(self):
        """The clock of rate limits and triggers."""
        return asyncio.get_running_loop().time()

    def new_id(self, prefix):
        return f"{prefix}{next(self._numbers):06}"

    def new_ts(self, at=None):
        micros = int((at.timestamp() if at else self.clock()) * 1e6)
        while micros in self._stamps:
            micros += 1
        self._stamps.add(micros)
        return f"{micros // 10**6}.{micros % 10**6:06}"

    def add_user(self, name, id=None, **fields):
        id = id or self.new_id("U")
        profile = {"real_name": name, "display_name": ""}
        self.users[id] = {"id": id, "real_name": name, "profile": profile, **fields}
        return id

    def add_channel(self, name, members=(), *, private=False, shared=False, bot=True, id=None):
        """Change who is in it through `channels[id].members`."""
        id = id or self.new_id("C")
        everyone = {*members, BOT} if bot else set(members)
        self.channels[id] = Conversation(
            id, name, everyone, "group" if private else "channel", shared
        )
        return id

    def dm_channel(self, user):
        id = f"D{user[1:]}"
        self.channels.setdefault(id, Conversation(id, "directmessage", {user, BOT}, "im"))
        return id

    def add_message(self, user, channel, text, *, at=None, **fields):
        """Writes history with no event, as if the bot were down. Returns the `ts`."""
        ts = self.new_ts(at)
        message = {"type": "message", "user": user, "text": text, "ts": ts, **fields}
        self.channels[channel].messages[ts] = {k: v for k, v in message.items() if v is not None}
        return ts

    def sent(self, kind=None, *, channel=None, user=None, text=""):
        """What the bot has shown, oldest first. `text` is looked for in any letter case."""
        return [
            item
            for item in self.shown
            if kind in (None, item.kind)
            and channel in (None, item.channel)
            and user in (None, item.user)
            and text.lower() in item.text.lower()
        ]

    def seen_by(self, user):
        """All that the bot has shown which this user could read."""
        return [
            item
            for item in self.shown
            if item.user == user
            or (item.user is None and user in self.channels[item.channel].members)
            or (item.user is None and self.channels[item.channel].kind == "channel")
        ]
