"""Notices that a course was reset, moved to a new term or deleted. Moodle announces none of it."""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta

from connectors.moodle import feedback, forums
from connectors.moodle.activities import Activity
from connectors.moodle.client import Client
from connectors.moodle.errors import DISCUSSION_GONE, GONE, Refusal
from domain.batch import Batch, Listing, NewRun
from domain.course import FEWEST_FOR_A_RUN
from domain.survey import Survey

STARTS = "moodle/starts"
# Prefixes of a Feedback's key, for how many responses it had, and the id of the last.
RESPONSES, LAST_RESPONSE = "moodle/responses/", "moodle/last response/"
# A start that moves by less was corrected.
SHORTEST_TERM = timedelta(days=28)


def known_activities(cursor: Mapping[str, str]) -> list[str]:
    """Lists the keys of the activities that something may be stored from."""
    prefixes = forums.PREFIX, feedback.PREFIX
    return sorted(key for key, value in cursor.items() if value and key.startswith(prefixes))


def removal(keys: Iterable[str], cursor: Mapping[str, str], run: NewRun | None = None) -> Batch:
    """Makes the batch that removes all that was written in these activities, and forgets them."""
    batch = Batch(new_run=run)
    for key in keys:
        if key.startswith(forums.PREFIX):
            batch.listings.append(Listing(f"{key}/", frozenset()))
        else:
            batch.surveys.append(Survey(key, cursor[key], [], [], complete=True))
        batch.cursor.update({name: "" for name in cursor if name.endswith(key)})
    return batch


async def is_deleted(client: Client, key: str) -> bool:
    """Tells an activity that is gone from one that is only out of the account's sight."""
    id = key.rpartition("/")[2]
    try:
        if key.startswith(forums.PREFIX):
            await client.call("mod_forum_get_forum_discussions", forumid=id, page=0, perpage=1)
        else:
            await client.call("mod_feedback_get_items", feedbackid=id)
    except Refusal as refusal:
        if not refusal.is_about_one_activity:
            raise
        return refusal.code in GONE
    return False


def new_term(starts: date | None, cursor: Mapping[str, str]) -> Batch | None:
    """Notes a change in a course's first day, and starts a run if it has moved on by a term."""
    if starts is None or cursor.get(STARTS) == starts.isoformat():
        return None
    moved_by = starts - date.fromisoformat(cursor.get(STARTS) or starts.isoformat())
    run = NewRun(starts) if moved_by >= SHORTEST_TERM else None
    return Batch(new_run=run, cursor={STARTS: starts.isoformat()})


async def reset(
    client: Client, activities: Mapping[str, Activity], cursor: Mapping[str, str]
) -> Batch | None:
    """Starts a run if nothing is left of what was written in a course, as after its reset."""
    sizes = {
        key: size
        for key in known_activities(cursor)
        if (size := forums.count_posts(key, cursor) + int(cursor.get(RESPONSES + key) or 0))
    }
    if sum(sizes.values()) < FEWEST_FOR_A_RUN:
        return None
    emptied = []
    for key in sizes:
        if (activity := activities.get(key)) is None:
            if await is_deleted(client, key):
                emptied.append(key)
        elif not activity.is_site_level:
            if await _keeps_some(client, activity, cursor):
                return None
            emptied.append(key)
    if sum(sizes[key] for key in emptied) < FEWEST_FOR_A_RUN:
        return None
    return removal(emptied, cursor, NewRun())


async def _keeps_some(client: Client, activity: Activity, cursor: Mapping[str, str]) -> bool:
    id = activity.record["id"]
    if activity.module == "feedback":
        answer = await client.call("mod_feedback_get_responses_analysis", feedbackid=id)
        last = int(cursor.get(LAST_RESPONSE + activity.key) or 0)
        return any(row["id"] <= last for row in answer["attempts"] + answer["anonattempts"])
    # By id, since a list leaves out what the account has lost sight of.
    for discussion in forums.stamps_of(activity.key, cursor):
        try:
            posts = await forums.posts_of(client, discussion)
        except Refusal as refusal:
            if refusal.code not in DISCUSSION_GONE:
                return True
        else:
            # A reset leaves a single-discussion forum its first post.
            if activity.record["type"] != "single" or len(posts["posts"]) != 1:
                return True
    return False
