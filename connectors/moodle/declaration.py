"""Moodle as a platform, with its settings."""

from typing import Self

from pydantic import Field, model_validator

from connectors.platform.declaration import Platform
from connectors.platform.settings import (
    Address,
    CourseSettings,
    PlatformSettings,
    Whole,
    is_unencrypted,
)

TOKEN = "BACKROW_MOODLE_TOKEN"
TEACHER_ROLES = ("editingteacher", "teacher")


class MoodleSettings(PlatformSettings):
    """The `[moodle]` table."""

    url: Address
    # Follow every course that the account can see, beside those under [courses].
    all_courses: bool = False
    teacher_roles: list[str] = Field(default=list(TEACHER_ROLES))
    allow_http: bool = False

    @model_validator(mode="after")
    def _encrypted(self) -> Self:
        if is_unencrypted(self.url) and not self.allow_http:
            raise ValueError(
                "url would send the token and students' words unencrypted; use https://, "
                "or on a network that you trust set allow_http = true"
            )
        return self


class MoodleKeys(CourseSettings):
    """What ties a course to Moodle."""

    moodle_course: Whole | None = Field(None, ge=1)


MOODLE = Platform(
    name="moodle",
    settings=MoodleSettings,
    course_settings=MoodleKeys,
    connector="connectors.moodle.connection:connect",
    setup="connectors.moodle.admin.setup:MoodleSetup",
    sign_in_check="Moodle connection",
    id_pattern=r"[1-9]\d*",
    example_id="2",
    source_key="moodle_course",
    staff_key="moodle_course",
    follow_all_key="all_courses",
)
