"""Finds the week of a Feedback's anonymous responses, which Moodle gives out with no time.

Without it, a survey of last term would be this week's news when it is first read.
"""

from datetime import UTC, datetime, timedelta

from connectors.moodle.client import Client, Record

WEEK = timedelta(weeks=1)
MOST_WEEKS = 512


async def earlier_weeks(
    client: Client, feedback: Record, attempts: set[int], now: int
) -> dict[int, datetime]:
    """Dates the attempts that are over a week old, each by the middle of its week before `now`."""
    moment, found = datetime.fromtimestamp(now, UTC), {}

    async def within(weeks: int) -> set[int]:
        updates = await client.call(
            "core_course_get_updates_since",
            courseid=feedback["course"],
            since=max(1, int((moment - weeks * WEEK).timestamp())),
        )
        return {
            attempt
            for module in updates["instances"]
            for update in module["updates"]
            if (module["id"], update["name"]) == (feedback["coursemodule"], "userattemptsfinished")
            for attempt in update.get("itemids", attempts)
        }

    async def place(ids: set[int], fewest: int, most: int) -> None:
        """Halves the weeks between which these attempts were made, until each has its own."""
        if ids and most - fewest == 1:
            found.update(dict.fromkeys(ids, moment - (fewest + 0.5) * WEEK))
        elif ids:
            middle = (fewest + most) // 2
            later = ids & await within(middle)
            await place(later, fewest, middle)
            await place(ids - later, middle, most)

    if earlier := attempts - await within(1):
        await place(earlier & await within(MOST_WEEKS), 1, MOST_WEEKS)
    return found
