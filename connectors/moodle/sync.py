"""One read of a course: who may now see each activity, and what is new in it."""

from collections.abc import AsyncIterator, Mapping
from dataclasses import replace
from datetime import date

from connectors.moodle import feedback, forums, runs
from connectors.moodle.access import Access
from connectors.moodle.activities import (
    Activity,
    count_responses,
    list_activities,
    list_site_feedback,
)
from connectors.moodle.errors import NOT_PERMITTED, MoodleError, Refusal
from connectors.moodle.people import Participants
from domain.batch import Batch
from domain.person import NOBODY, Audience

SINCE, STAFF = "moodle/since", "moodle/staff"
# A post is stamped a moment before it can be seen.
OVERLAP_SECONDS = 5
NEW_WRITING = ("discussions", "userattemptsfinished")


class CourseRead:
    """Reads a course once. Its `cursor` keeps up with the batches that it yields."""

    def __init__(self, people: Participants, cursor: Mapping[str, str], *, full: bool) -> None:
        self._people, self._client, self._access = people, people.client, Access(people)
        self._cursor, self._full = dict(cursor), full
        self._failures: list[str] = []
        # Of each Feedback that the account may read, by its key.
        self._responses: dict[str, int] = {}
        people.former_staff.update(int(id) for id in cursor.get(STAFF, "").split())

    async def batches(self, starts: date | None) -> AsyncIterator[Batch]:
        """Yields each activity's batches, and last the cursor that covers them."""
        async for batch in self._batches(starts):
            self._cursor |= batch.cursor
            yield batch

    async def _batches(self, starts: date | None) -> AsyncIterator[Batch]:
        listed, now = await list_activities(self._client, self._people.course_id)
        settings = self._people.settings
        if settings.let_in or settings.leave_out:
            listed += await list_site_feedback(self._client)
        activities = {each.key: each for each in await self._readable(listed)}
        due = await self._due(activities)
        unlisted = set(runs.known_activities(self._cursor)) - activities.keys()
        if (due or unlisted) and (
            reset := await runs.reset(self._client, activities, self._cursor)
        ):
            yield reset
            due = set(activities)
        if term := runs.new_term(starts, self._cursor):
            yield term
        left_out = {each.key for each in listed if each.cmid in settings.leave_out}
        for key in sorted(set(runs.known_activities(self._cursor)) - activities.keys()):
            if key in left_out or await runs.is_deleted(self._client, key):
                yield runs.removal([key], self._cursor)
            else:
                yield Batch(audiences={key: NOBODY})
        for key, activity in activities.items():
            try:
                async for batch in self._read(activity, is_due=key in due):
                    yield batch
            except MoodleError as error:
                self._note(activity, error)
        yield Batch(cursor={STAFF: " ".join(map(str, sorted(self._people.former_staff)))})
        if failures := self._failures:
            # The cursor stays behind, so the next sync tries these activities again.
            others = f" {len(failures) - 1} more failed too." if failures[1:] else ""
            raise MoodleError(f"Moodle course {self._people.course_id}, {failures[0]}{others}")
        yield Batch(cursor={SINCE: str(now - OVERLAP_SECONDS)})

    async def _readable(self, listed: list[Activity]) -> list[Activity]:
        """Leaves out what the config does, and each Feedback that the account is refused."""
        settings = self._people.settings
        return [
            each
            for each in listed
            if each.cmid not in settings.leave_out
            and (each.cmid in settings.let_in or not each.is_site_level)
            and (each.module == "forum" or await self._count_responses(each))
        ]

    async def _count_responses(self, activity: Activity) -> bool:
        """Notes how many responses a Feedback has, and tells whether the account may read them."""
        try:
            count = await count_responses(self._client, activity, self._people.course_id)
        except MoodleError as error:
            is_refused = isinstance(error, Refusal) and error.code in NOT_PERMITTED
            is_meant = activity.is_site_level or await self._access.stands_for_teachers()
            if not (is_refused and is_meant):
                self._note(activity, error)
            return not is_refused
        self._responses[activity.key] = count
        return True

    async def _due(self, activities: Mapping[str, Activity]) -> set[str]:
        """Finds the activities that may hold something new."""
        cursor = self._cursor
        if self._full or SINCE not in cursor:
            return set(activities)
        updates = await self._client.call(
            "core_course_get_updates_since", courseid=self._people.course_id, since=cursor[SINCE]
        )
        written_in = {
            module["id"]
            for module in updates["instances"]
            if any(update["name"] in NEW_WRITING for update in module["updates"])
        }

        def has_changed(key: str, activity: Activity) -> bool:
            if activity.module == "forum":
                return not cursor.get(forums.GROUPS + key)
            return cursor.get(runs.RESPONSES + key) != str(self._responses.get(key))

        return {
            key
            for key, activity in activities.items()
            if activity.cmid in written_in or has_changed(key, activity)
        }

    async def _read(self, activity: Activity, *, is_due: bool) -> AsyncIterator[Batch]:
        """Yields an activity's batches, each with its audiences, so that none is stored without."""
        if audiences := await self._audiences(activity, self._cursor):
            yield Batch(audiences=audiences)
        if not is_due:
            return
        if activity.module == "forum":
            batches = forums.read_forum(
                self._people, activity.record, self._cursor, full=self._full
            )
        else:
            batches = self._read_feedback(activity)
        async for batch in batches:
            audiences = await self._audiences(activity, self._cursor | batch.cursor)
            yield replace(batch, audiences=audiences)

    async def _read_feedback(self, activity: Activity) -> AsyncIterator[Batch]:
        if (key := activity.key) not in self._responses:
            return
        is_first = not self._cursor.get(key)
        async for batch in feedback.read_feedback(
            self._people, activity.record, is_first_read=is_first
        ):
            ids = [int(r.key.rpartition("/")[2]) for s in batch.surveys for r in s.responses]
            seen = {runs.RESPONSES: self._responses[key], runs.LAST_RESPONSE: max(ids, default=0)}
            cursor = {prefix + key: str(number) for prefix, number in seen.items()}
            yield replace(batch, cursor=batch.cursor | cursor)

    async def _audiences(
        self, activity: Activity, cursor: Mapping[str, str]
    ) -> dict[str, Audience]:
        key = activity.key
        if activity.module == "feedback":
            return {key: await self._access.audience(activity)} if cursor.get(key) else {}
        groups = forums.groups_of(key, cursor)
        of_group = {
            group: NOBODY if group is None else await self._access.audience(activity, group)
            for group in set(groups.values())
        }
        return {f"{key}/{discussion}": of_group[group] for discussion, group in groups.items()}

    def _note(self, activity: Activity, error: MoodleError) -> None:
        self._failures.append(f"{activity.module} {activity.record['id']}: {error}")
