"""Courses' channels that the admin has linked while Backrow runs, and that no config names."""

import json
from typing import Any, NamedTuple

from bot.config import Config, CourseConfig
from connectors.declared import origin_of
from store.database import Store
from store.settings import save_setting, settings

SETTING = "links"


class Link(NamedTuple):
    """Keys to add to a course's table. It goes by its origin, and with none by its name."""

    course: str
    origin: str | None
    keys: dict[str, Any]

    def is_for(self, name: str, origin: str | None) -> bool:
        """Tells whether it belongs to this course."""
        return self.origin == origin if self.origin else self.course.lower() == name.lower()


def saved_links(store: Store) -> list[Link]:
    """Returns every link, oldest first."""
    return [Link(*link) for link in json.loads(settings(store, SETTING).get("", "[]"))]


def save_link(store: Store, link: Link) -> None:
    """Replaces a course's link."""
    with store.transaction():
        others = [old for old in saved_links(store) if not old.is_for(link.course, link.origin)]
        save_setting(store, SETTING, json.dumps([*others, link]))


def with_linked_courses(
    courses: dict[str, CourseConfig], links: list[Link]
) -> dict[str, CourseConfig]:
    """Adds the courses that nothing but a link declares."""
    taken = {name.lower() for name in courses}
    return courses | {
        link.course: CourseConfig()
        for link in links
        if not link.origin and any(link.keys.values()) and link.course.lower() not in taken
    }


def with_links(
    courses: dict[str, CourseConfig], links: list[Link], config: Config
) -> dict[str, CourseConfig]:
    """Gives each course its link's keys, unless the config sets any of them."""
    linked = with_linked_courses(courses, links)
    for name, course in linked.items():
        origin = origin_of(course)
        for link in links:
            if link.is_for(name, origin) and not sets_any(config, name, *link.keys):
                linked[name] = course.model_copy(update=link.keys)
    return linked


def sets_any(config: Config, course: str, *keys: str) -> bool:
    """Tells whether the config has a value for one of a course's keys."""
    return any(getattr(config.courses.get(course), key, None) for key in keys)
