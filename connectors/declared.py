"""Every platform that Backrow knows. A new one is a folder beside these, and an entry here."""

from typing import Any

from connectors.moodle.declaration import MOODLE
from connectors.platform.declaration import Platform
from connectors.platform.settings import CourseSettings
from connectors.slack.declaration import SLACK

PLATFORMS = {platform.name: platform for platform in (MOODLE, SLACK)}

EXAMPLE_PEOPLE = " or ".join(f'"{name}:{each.example_id}"' for name, each in PLATFORMS.items())


def digest_platform(course: CourseSettings) -> Platform | None:
    """Chooses where a course's findings are sent: by preference, where its staff share a room."""
    staffed = [platform for platform in PLATFORMS.values() if platform.has_staff(course)]
    return max(staffed, key=lambda platform: platform.has_staff_rooms, default=None)


def origin_of(course: CourseSettings) -> str | None:
    """Gives `platform:id` for a course that a platform knows by an id, which outlasts its name."""
    for platform in PLATFORMS.values():
        if platform.id_key and (id := getattr(course, platform.id_key)):
            return f"{platform.name}:{id}"
    return None


def source_of(origin: str) -> tuple[str, dict[str, Any]]:
    """Gives an origin's platform, and the keys that tie a course to it."""
    name, _, id = origin.partition(":")
    return name, {str(PLATFORMS[name].id_key): id}


def staff_keys(course_name: str) -> str:
    """Names, for an admin, the keys that can say who a course's staff are."""
    keys = [platform.staff_key for platform in PLATFORMS.values() if platform.staff_key]
    return " or ".join(f"courses.{course_name}.{key}" for key in reversed(keys))
