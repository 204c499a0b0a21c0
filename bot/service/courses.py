"""Keeps the courses that are followed in step with the platforms and the store."""

from bot.app import App
from bot.config import CourseConfig
from bot.links import saved_links, with_linked_courses
from connectors.declared import PLATFORMS, origin_of
from connectors.platform.interfaces import ListedCourse
from store.courses import origins
from store.writing.source_health import forget_others


async def discover_courses(app: App, *, only: str | None = None) -> None:
    """Follows every course in sight, on each platform whose settings ask for that."""
    asked = _listers(app)
    if only and asked and only not in asked:
        return
    courses = with_linked_courses(app.config.courses, await app.db.read(saved_links))
    for name in asked:
        _add_listed(courses, await app.connections[name].source.courses())
    await app.follow(courses)
    app.has_listed_courses = True
    sources = {
        (name, platform.name)
        for name, course in courses.items()
        for platform in PLATFORMS.values()
        if platform.has_source(course)
    }
    await app.db.write(forget_others, sources)


async def ensure_courses(app: App, platform: str | None = None) -> None:
    """Lists the courses if `platform` has yet to, or another command has since renamed one."""
    stored = await app.db.read(origins)
    is_renamed = any(
        (origin := origin_of(course)) and stored.get(name) != origin
        for name, course in app.courses.items()
    )
    if is_renamed or (platform in _listers(app) and not app.has_listed_courses):
        await discover_courses(app)


def _listers(app: App) -> list[str]:
    return [
        name
        for name in app.connections
        if PLATFORMS[name].follows_all(app.config.settings_of(name))
    ]


def _add_listed(courses: dict[str, CourseConfig], listed: list[ListedCourse]) -> None:
    """Adds the courses that the config does not have, and any dates that it leaves out."""
    configured = dict(courses)
    taken = {name.lower() for name in courses}
    for found in listed:
        name = _name_among(configured, found)
        if name is None:
            name = f"{found.name}-{found.id}" if found.name.lower() in taken else found.name
        course = courses.get(name) or CourseConfig(**found.keys)
        dates = {"starts": course.starts or found.starts, "ends": course.ends or found.ends}
        courses[name] = course.model_copy(update=dates)
        taken.add(name.lower())


def _name_among(courses: dict[str, CourseConfig], found: ListedCourse) -> str | None:
    for name, course in reversed(courses.items()):
        if all(getattr(course, key) == value for key, value in found.keys.items()):
            return name
    return None
