"""Moodle as a platform, with its settings."""

from typing import Annotated, Self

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


class MoodleSettings(PlatformSettings):
    """The `[moodle]` table."""

    url: Address
    # Follow every course that the account can see, beside those under [courses].
    all_courses: bool = False
    # Only these roles get findings. With none named, teachers are known by capability.
    teacher_roles: list[str] | None = None
    # Teachers' roles to take as the account's own, though Moodle does not show it in them.
    trusted_roles: list[str] = Field(default_factory=list)
    # Activities, by the `id` in their addresses: never read, and shown to all of a course's staff.
    leave_out: list[Annotated[Whole, Field(ge=1)]] = Field(default_factory=list)
    let_in: list[Annotated[Whole, Field(ge=1)]] = Field(default_factory=list)
    allow_http: bool = False

    @model_validator(mode="after")
    def _encrypted(self) -> Self:
        if is_unencrypted(self.url) and not self.allow_http:
            raise ValueError(
                "url would send the token and students' words unencrypted; use https://, "
                "or on a network that you trust set allow_http = true"
            )
        return self

    @model_validator(mode="after")
    def _in_or_out(self) -> Self:
        if both := set(self.leave_out) & set(self.let_in):
            raise ValueError(f"activity {min(both)} is in both leave_out and let_in; remove one")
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
    id_key="moodle_course",
    follow_all_key="all_courses",
)
