"""Takes in student channels' messages, edits and deletions as they happen."""

from bot.app import App
from bot.failures import logged
from bot.slack.students.notice import is_announced
from bot.slack.workspace import slack_of
from connectors.slack.connection import within_run
from connectors.slack.messages import Json


async def take_in(app: App, event: Json) -> None:
    """Stores what a live event changes. What fails here is found by a later sync."""
    slack = slack_of(app)
    for name, course in app.courses.items():
        if event["channel"] in course.student_channels:
            with logged(f"read a message of {name}"):
                batch = await slack.event_batch(event, await slack.staff_in(course.staff_channel))
                batch = within_run(batch, course, app.config.timezone)
                if batch.posts and not await is_announced(app, event["channel"]):
                    return
                if batch.posts or batch.deleted:
                    await app.pipeline.ingest(name, batch)
