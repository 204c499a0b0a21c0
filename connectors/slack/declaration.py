"""Slack as a platform, with its settings."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from connectors.platform.declaration import Platform
from connectors.platform.settings import (
    Address,
    CourseSettings,
    PlatformSettings,
    Schedule,
    is_unencrypted,
    matching,
)
from domain.check import Check

BOT_TOKEN, APP_TOKEN = "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"

ChannelId = Annotated[
    str, matching(r"[CG][A-Z0-9_]+", "give the channel's id (C0123), found under its About tab")
]


class SlackSettings(PlatformSettings):
    """The `[slack]` table."""

    api_url: Address = "https://slack.com/api/"

    @model_validator(mode="after")
    def _encrypted(self) -> Self:
        if is_unencrypted(self.api_url):
            raise ValueError("api_url would send the tokens unencrypted; use https://")
        return self


class SlackKeys(CourseSettings):
    """What ties a course to Slack."""

    student_channels: list[ChannelId] = Field(default_factory=list)
    staff_channel: ChannelId | None = None
    pulse: Schedule | None = None


def student_channels(courses: Mapping[str, SlackKeys]) -> set[str]:
    """Lists the channels that are read for any of these courses."""
    return {channel for course in courses.values() for channel in course.student_channels}


def _check_course(name: str, course: SlackKeys) -> list[Check]:
    if course.pulse and not course.student_channels:
        problem = f"It has nowhere to go. Set courses.{name}.student_channels."
        return [Check(f"{name}: pulse", problem)]
    return []


SLACK = Platform(
    name="slack",
    settings=SlackSettings,
    course_settings=SlackKeys,
    connector="connectors.slack.connection:connect",
    setup="connectors.slack.admin.setup:SlackSetup",
    sign_in_check="Slack bot token",
    id_pattern=r"[UW]\w+",
    example_id="U0456",
    source_key="student_channels",
    staff_key="staff_channel",
    has_staff_rooms=True,
    check_course=_check_course,
)
