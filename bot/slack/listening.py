"""Takes in student channels' messages, edits and deletions as they happen."""

from bot.app import App
from bot.failures import logged
from bot.service.sync import slack_staff, within_run
from connectors.slack.messages import Json


async def take_in(app: App, event: Json) -> None:
    """What fails here is found by a later sync."""
    assert app.slack
    for name, course in app.courses.items():
        if event["channel"] in course.student_channels:
            with logged(f"read a message of {name}"):
                batch = await app.slack.event_batch(event, await slack_staff(app, course))
                batch = within_run(app, course, batch)
                if batch.posts or batch.deleted:
                    await app.pipeline.ingest(name, batch)
