"""The app's way to Slack's own client."""

from bot.app import App
from connectors.slack.declaration import SLACK
from connectors.slack.workspace import Slack


def slack_of(app: App) -> Slack:
    """Gives the workspace that the app is connected to."""
    slack: Slack = app.connections[SLACK.name].api
    return slack


def courses_in(app: App, channel: str | None) -> list[str]:
    """Names the courses that have a channel, for their staff or their students."""
    return [
        name
        for name, course in app.courses.items()
        if channel and channel in (course.staff_channel, *course.student_channels)
    ]
