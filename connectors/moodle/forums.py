"""Forums, as batches of posts.

Missing access looks like deletion in every list that Moodle gives. So the cursor remembers each
forum's discussions, and one that leaves the list is deleted only if asking for it by id shows
that it is gone.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from html import unescape

from connectors.html import html_to_text
from connectors.moodle.client import Client, Record
from connectors.moodle.errors import DISCUSSION_GONE, MoodleError, Refusal, allow
from connectors.moodle.people import Participants, person_of
from connectors.subject_lines import with_subject
from domain.batch import Batch, Listing, Post

PREFIX = "moodle/forum/"
# Before a forum's key, it names the cursor of its discussions' groups.
GROUPS = "moodle/groups/"
DISCUSSIONS_PER_BATCH = 40
OPENED_BY_STAFF = ("news", "single")


@dataclass(frozen=True)
class Discussion:
    """What one read showed. `whole` is false when Moodle kept posts back."""

    id: str
    posts: list[Record] = field(default_factory=list)
    whole: bool = False
    failure: MoodleError | None = None


async def list_forums(client: Client, course_id: int) -> list[Record]:
    """Lists the course's forums that the account can see."""
    return await client.call("mod_forum_get_forums_by_courses", courseids=[course_id])


async def read_forum(
    people: Participants, forum: Record, cursor: Mapping[str, str], *, full: bool
) -> AsyncIterator[Batch]:
    """Yields the discussions that changed since `cursor`, or with `full` all of them."""
    key = f"{PREFIX}{forum['id']}"
    stamps = stamps_of(key, cursor)
    answer = await people.client.call("mod_forum_get_forum_discussions", forumid=forum["id"])
    # A discussion's `id` is that of its first post.
    listed = {str(summary["discussion"]): summary for summary in answer["discussions"]}
    due = [id for id, summary in listed.items() if full or stamps.get(id) != _stamp(summary)]
    due += sorted(stamps.keys() - listed.keys())
    groups: dict[str, int | None] = dict.fromkeys(stamps)
    groups |= {id: max(summary["groupid"], 0) for id, summary in listed.items()}

    def saved() -> dict[str, str]:
        known = {id: groups[id] for id in stamps}
        return {key: json.dumps(stamps), GROUPS + key: json.dumps(known)}

    if not due:
        yield Batch(cursor=saved())
    failures: list[MoodleError] = []
    for start in range(0, len(due), DISCUSSIONS_PER_BATCH):
        ids = due[start : start + DISCUSSIONS_PER_BATCH]
        discussions = await asyncio.gather(
            *(_read_discussion(people.client, forum, id, listed.get(id)) for id in ids)
        )
        for discussion in discussions:
            if discussion.posts and discussion.failure:
                groups[discussion.id] = None  # what was read of it before is now refused
            if discussion.id in listed:
                stamps[discussion.id] = _stamp(listed[discussion.id]) if discussion.whole else ""
            elif discussion.whole:
                del stamps[discussion.id]
        yield await _batch(people, forum, discussions, saved())
        failures += [discussion.failure for discussion in discussions if discussion.failure]
        if all(discussion.failure and not discussion.posts for discussion in discussions):
            break
    if failures:
        raise failures[0]


def stamps_of(key: str, cursor: Mapping[str, str]) -> dict[str, str]:
    """Gives a forum's known discussions, each with its stamp: empty if it was not read whole."""
    return json.loads(cursor.get(key) or "{}")


def groups_of(key: str, cursor: Mapping[str, str]) -> dict[str, int | None]:
    """Gives each known discussion's group: 0 for everyone, and None if it is out of sight."""
    return json.loads(cursor.get(GROUPS + key) or "{}")


def count_posts(key: str, cursor: Mapping[str, str]) -> int:
    """Counts the posts that a forum is known to have had, and none for any other activity."""
    stamps = stamps_of(key, cursor) if key.startswith(PREFIX) else {}
    return sum(1 + int(stamp.rpartition("/")[2] or 0) for stamp in stamps.values())


async def posts_of(client: Client, discussion: str) -> Record:
    """Asks for one discussion's posts."""
    async with client.bulk:
        return await client.call(
            "mod_forum_get_discussion_posts",
            discussionid=discussion,
            sortby="id",
            sortdirection="ASC",
        )


def _stamp(summary: Record) -> str:
    return f"{summary['timemodified']}/{summary['numreplies']}"


async def _read_discussion(
    client: Client, forum: Record, id: str, summary: Record | None
) -> Discussion:
    try:
        answer = await posts_of(client, id)
    except MoodleError as error:
        if summary is None and isinstance(error, Refusal):
            return Discussion(id, whole=error.code in DISCUSSION_GONE)
        return Discussion(id, failure=error)
    if summary is None:
        moved = answer["forumid"] != forum["id"]
        return Discussion(id, whole=moved)
    posts = [post for post in answer["posts"] if post["isdeleted"] or post["capabilities"]["view"]]
    whole = len(posts) > summary["numreplies"]
    if not whole and forum["type"] == "qanda":
        advice = allow("mod/forum:viewqandawithoutposting")
        return Discussion(id, posts, failure=MoodleError(f"Moodle hides its answers. {advice}"))
    return Discussion(id, posts, whole)


async def _batch(
    people: Participants, forum: Record, discussions: list[Discussion], cursor: dict[str, str]
) -> Batch:
    posts: list[Post] = []
    listings: list[Listing] = []
    authors: set[str] = set()
    for discussion in discussions:
        thread = f"{PREFIX}{forum['id']}/{discussion.id}"
        found = []
        for record in discussion.posts:
            if record["isdeleted"] or record["isprivatereply"]:
                continue
            author = record["author"]
            announces = forum["type"] in OPENED_BY_STAFF and not record["hasparent"]
            by_staff = await people.is_staff(author["id"]) or announces
            if announces:
                people.former_staff.add(author["id"])
            # Someone who has left the course is on no roster, yet classmates still name them.
            if not by_staff and not author["isdeleted"]:
                authors.add(author["fullname"])
            post = _post(record, thread, by_staff)
            if post.text or by_staff:
                found.append(post)
        posts += found
        if discussion.whole:
            listings.append(Listing(f"{thread}/", frozenset(post.key for post in found)))
    if not posts:
        return Batch(listings=listings, cursor=cursor)
    roster = await people.roster()
    return Batch(
        posts=posts,
        listings=listings,
        cursor=cursor,
        student_names=roster.student_names | authors,
        staff_names=roster.staff_names,
    )


def _post(record: Record, thread: str, by_staff: bool) -> Post:
    text = html_to_text(record["message"])
    if not record["hasparent"]:
        text = with_subject(unescape(record["subject"]).strip(), text)
    return Post(
        key=f"{thread}/{record['id']}",
        source="forum",
        text=text,
        author=person_of(record["author"]["id"]),
        created=datetime.fromtimestamp(record["timecreated"], UTC),
        thread=thread,
        by_staff=by_staff,
        place="forum",
        url=record["urls"]["view"],
        identity=post_identity(record["id"]),
        listable=True,
    )


def post_identity(post_id: int | str) -> tuple[str, str]:
    """Identifies a post by its id, which it keeps in a forum's export and in another forum."""
    return "moodle post", str(post_id)
