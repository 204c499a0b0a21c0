"""Reads the ZIP that a Slack workspace exports."""

import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import NamedTuple
from unicodedata import normalize
from zipfile import BadZipFile, ZipFile, ZipInfo

from connectors.slack.messages import (
    Channel,
    Json,
    deleted_ts,
    names_of,
    person,
    post_key,
    to_post,
    why_left_out,
)
from domain.batch import Batch, Post
from domain.errors import BackrowError

MAX_UNPACKED_MB = 1000
MAX_MEMBER_MB = 100
_FEW_VALUES, _MOST_VALUES = 1_000, 4_000_000
# An export does not say where its workspace is. Slack finds it from the channel's id.
_ANY_WORKSPACE = "https://slack.com/"
_UTF8_FLAG = 0x800

Folder = dict[str, ZipInfo]


class Export(NamedTuple):
    """An export's batch, and what is not in it."""

    batch: Batch
    # How many of the chosen channels' messages made no post, by the reason.
    left_out: Counter[str]
    unread_channels: list[str]


def read_export(zip_file: ZipFile, channels: Collection[str] = ()) -> Export:
    """Reads the `channels` given by name or id, or else every public one. No direct message."""
    try:
        return _read(zip_file, channels)
    except (
        *(BadZipFile, zlib.error, EOFError, RuntimeError),
        *(ValueError, LookupError, TypeError, AttributeError, OverflowError),
    ):
        # The cause may quote a message, so it is left behind.
        raise BackrowError(
            "This Slack export is damaged or encrypted. Download it from Slack again."
        ) from None


def _read(zip_file: ZipFile, wanted: Collection[str]) -> Export:
    folders = _folders(zip_file)
    root = _root(folders)

    def listed(name: str) -> list[Json]:
        return _load(zip_file, folders[root][name]) if name in folders[root] else []

    public, private = listed("channels.json"), listed("groups.json")
    chosen = _choose(public, private, wanted)
    days = [
        (channel, member)
        for channel in chosen
        for name, member in sorted(folders[root / normalize("NFC", channel["name"])].items())
        if name[0].isdigit() and name.endswith(".json")
    ]
    _limit([member for _, member in days])

    users = {person(user["id"]): user for user in listed("org_users.json") + listed("users.json")}
    staff = frozenset(who for who, u in users.items() if u.get("is_admin") or u.get("is_owner"))
    bots = frozenset(who for who, user in users.items() if user.get("is_bot"))
    posts: dict[str, Post] = {}
    deleted, left_out = set(), Counter[str]()
    for listing, member in days:
        channel = Channel(listing["id"], listing["name"], _ANY_WORKSPACE, staff, bots)
        for message in _load(zip_file, member):
            if ts := deleted_ts(message):
                deleted.add(post_key(channel.id, ts))
                left_out["deleted"] += 1
            elif reason := why_left_out(message, channel):
                left_out[reason] += 1
            elif post := to_post(message, channel):
                left_out["another copy of a message"] += post.key in posts
                posts[post.key] = post
                users.setdefault(person(message["user"]), {"profile": message.get("user_profile")})
    left_out["deleted"] += len(deleted & posts.keys())
    batch = Batch(
        posts=[post for key, post in posts.items() if key not in deleted],
        deleted=sorted(deleted),
        student_names=frozenset(n for who in users.keys() - staff for n in names_of(users[who])),
        staff_names=frozenset(n for who in staff for n in names_of(users[who])),
    )
    unread = sorted(channel["name"] for channel in public + private if channel not in chosen)
    return Export(batch, +left_out, unread)


def _folders(zip_file: ZipFile) -> defaultdict[PurePosixPath, Folder]:
    folders: defaultdict[PurePosixPath, Folder] = defaultdict(dict)
    for member in zip_file.infolist():
        name = member.filename
        if not member.flag_bits & _UTF8_FLAG:
            # Slack writes UTF-8 names without saying so, and zipfile then reads them as cp437.
            name = name.encode("cp437").decode(errors="replace")
        path = PurePosixPath(normalize("NFC", name))
        folders[path.parent][path.name] = member
    return folders


def _root(folders: dict[PurePosixPath, Folder]) -> PurePosixPath:
    """An export that was unpacked and zipped again sits inside a folder."""
    for path, folder in folders.items():
        if "channels.json" in folder:
            _limit(list(folder.values()))
            return path
    raise BackrowError(
        "This ZIP has no channels.json, so it is not a Slack export. "
        "Use the file from Slack's Import/Export Data page."
    )


def _choose(public: list[Json], private: list[Json], wanted: Collection[str]) -> list[Json]:
    known = {label: c for c in private + public for label in (c["id"], c["name"])}
    names = [name.removeprefix("#") for name in wanted]
    if missing := [name for name in names if name not in known]:
        raise BackrowError(
            f"This Slack export has no channel {', '.join(missing)}. "
            f"Its channels are: {', '.join(sorted(c['name'] for c in public + private))}."
        )
    return list({known[name]["id"]: known[name] for name in names}.values()) or public


def _limit(members: list[ZipInfo]) -> None:
    sizes = [member.file_size / 1e6 for member in members]
    if sum(sizes) > MAX_UNPACKED_MB or max(sizes, default=0) > MAX_MEMBER_MB:
        raise BackrowError(
            f"This Slack export unpacks to more than {MAX_UNPACKED_MB} MB, or {MAX_MEMBER_MB} MB "
            "in one file. Choose fewer channels, or export a shorter period."
        )


def _load(zip_file: ZipFile, member: ZipInfo) -> list[Json]:
    with zip_file.open(member) as file:
        # With no size given, zipfile unpacks all there is before it cuts to the stated size.
        data = file.read(member.file_size)
    # Each value takes some hundred bytes of memory, and a real one is far longer than "{},".
    values = data.count(b",") + data.count(b"{") + data.count(b"[")
    if values > min(_MOST_VALUES, max(_FEW_VALUES, len(data) // 6)):
        raise BackrowError(
            "A file in this Slack export holds far more entries than Slack writes. "
            "Download it from Slack again."
        )
    return json.loads(data)
