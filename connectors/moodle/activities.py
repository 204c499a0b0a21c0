"""A course's forums and Feedback activities, as one kind of record."""

from dataclasses import dataclass
from typing import Literal

from connectors.html import html_to_text
from connectors.moodle import feedback, forums
from connectors.moodle.client import Client, Record


@dataclass(frozen=True)
class Activity:
    """A forum or a Feedback. `cmid` is the `id` in its address, and `record` is Moodle's own."""

    module: Literal["forum", "feedback"]
    cmid: int
    record: Record
    is_site_level: bool = False

    @property
    def key(self) -> str:
        """Starts the keys of all that was written in it."""
        return f"{forums.PREFIX if self.module == 'forum' else feedback.PREFIX}{self.record['id']}"

    def __str__(self) -> str:
        """Names it for an admin."""
        return f"{self.cmid} “{html_to_text(self.record['name'])}”"


async def list_activities(client: Client, course_id: int) -> tuple[list[Activity], int]:
    """Lists the activities that the account can see in a course, and gives Moodle's time."""
    feedbacks = await feedback.list_feedbacks(client, course_id)
    # Announcements come first, since they show who is staff.
    listed = sorted(await forums.list_forums(client, course_id), key=lambda f: f["type"] != "news")
    found = [Activity("forum", each["cmid"], each) for each in listed]
    found += [Activity("feedback", each["coursemodule"], each) for each in feedbacks.answer]
    return found, feedbacks.time


async def list_site_feedback(client: Client) -> list[Activity]:
    """Lists the Feedback activities of the site's front page."""
    listing = await feedback.list_feedbacks(client, (await client.account()).site_id)
    return [Activity("feedback", each["coursemodule"], each, True) for each in listing.answer]


async def count_responses(client: Client, activity: Activity, course_id: int) -> int:
    """Counts a Feedback's responses. Raises if the account may not read them."""
    answer = await client.call(
        "mod_feedback_get_responses_analysis",
        feedbackid=activity.record["id"],
        perpage=1,
        **({"courseid": course_id} if activity.is_site_level else {}),
    )
    return answer["totalattempts"] + answer["totalanonattempts"]
