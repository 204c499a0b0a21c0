"""One read of a course: find the activities that are due, and read each on its own."""

from collections.abc import AsyncIterator, Mapping

from connectors.moodle import feedback, forums
from connectors.moodle.client import Client
from connectors.moodle.errors import MoodleError
from connectors.moodle.people import Participants
from domain.batch import Batch

SINCE = "moodle/since"
SITE = "moodle/site"
# A post is stamped a moment before it can be seen.
OVERLAP_SECONDS = 5
NEW_WRITING = ("discussions", "userattemptsfinished")

Readers = dict[str, AsyncIterator[Batch]]


async def read_course(
    people: Participants, cursor: Mapping[str, str], *, full: bool
) -> AsyncIterator[Batch]:
    """Yields the batches of each activity that is due, and last the cursor that covers them."""
    site_id = int(cursor.get(SITE) or (await people.client.account()).site_id)
    if full or SINCE not in cursor:
        readers, now = await _everything(people, site_id, cursor, full)
    else:
        readers, now = await _changed(people, site_id, cursor)
    failures = []
    for key, reader in readers.items():
        try:
            async for batch in reader:
                yield batch
        except MoodleError as error:
            failures.append(f"{key.removeprefix('moodle/').replace('/', ' ')}: {error}")
    if failures:
        # The cursor stays behind, so the next sync tries these activities again.
        others = f" {len(failures) - 1} more failed too." if failures[1:] else ""
        raise MoodleError(f"Moodle course {people.course_id}, {failures[0]}{others}")
    yield Batch(cursor={SINCE: str(now - OVERLAP_SECONDS), SITE: str(site_id)})


async def _everything(
    people: Participants, site_id: int, cursor: Mapping[str, str], full: bool
) -> tuple[Readers, int]:
    client = people.client
    surveys = await feedback.list_feedbacks(client, people.course_id)
    site_surveys = (await feedback.list_feedbacks(client, site_id)).answer
    readers: Readers = {}
    for forum in await forums.list_forums(client, people.course_id):
        readers[f"{forums.PREFIX}{forum['id']}"] = forums.read_forum(
            people, forum, cursor, full=full
        )
    for survey in surveys.answer + site_surveys:
        readers[f"{feedback.PREFIX}{survey['id']}"] = feedback.read_feedback(people, survey)
    for key in sorted(key for key in cursor.keys() - readers.keys() if cursor[key]):
        if key.startswith(forums.PREFIX):
            readers[key] = forums.read_unlisted_forum(client, key)
        elif key.startswith(feedback.PREFIX):
            readers[key] = feedback.read_unlisted_feedback(client, key, cursor[key])
    return readers, surveys.time


async def _changed(
    people: Participants, site_id: int, cursor: Mapping[str, str]
) -> tuple[Readers, int]:
    client = people.client
    in_course, now = await _updates(client, people.course_id, cursor[SINCE])
    on_site, _ = await _updates(client, site_id, cursor[SINCE])
    readers: Readers = {}
    if modules := in_course["discussions"]:
        for forum in await forums.list_forums(client, people.course_id):
            if forum["cmid"] in modules:
                readers[f"{forums.PREFIX}{forum['id']}"] = forums.read_forum(
                    people, forum, cursor, full=False
                )
    for course_id, updates in ((people.course_id, in_course), (site_id, on_site)):
        if modules := updates["userattemptsfinished"]:
            surveys = (await feedback.list_feedbacks(client, course_id)).answer
            for survey in surveys:
                if survey["coursemodule"] in modules:
                    key = f"{feedback.PREFIX}{survey['id']}"
                    readers[key] = feedback.read_feedback(people, survey)
    return readers, now


async def _updates(client: Client, course_id: int, since: str) -> tuple[dict[str, set[int]], int]:
    """The course modules with each kind of new writing, and Moodle's time."""
    updates = await client.dated_call(
        "core_course_get_updates_since", courseid=course_id, since=since
    )
    modules = {
        kind: {
            module["id"]
            for module in updates.answer["instances"]
            if any(update["name"] == kind for update in module["updates"])
        }
        for kind in NEW_WRITING
    }
    return modules, updates.time
