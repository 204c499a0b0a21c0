"""`backrow doctor`: the home, the connections, and whether messages will reach anybody."""

from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack
from datetime import timedelta
from difflib import get_close_matches
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.admin.home_checks import attempt, check_home
from bot.admin.llm_checks import check_llm
from bot.admin.web_checks import check_web
from bot.app import App, connect
from bot.conversation.access import courses_of
from bot.database import Database
from bot.links import save_link, with_links
from bot.service.courses import discover_courses
from connectors.declared import EXAMPLE_PEOPLE, PLATFORMS, digest_platform, staff_keys
from connectors.platform.declaration import Platform
from domain.check import Check, some
from domain.person import Person
from domain.programme import Programme

UNSET = {
    "admin": "Nobody is told when a source keeps failing.",
    "contact": "Nobody receives a comment that shows a student at risk.",
}


async def all_checks(home: Path) -> AsyncIterator[list[Check]]:
    """Yields every check, in groups, each as soon as it is known. Nobody is sent a message."""
    report = check_home(home)
    yield report.checks
    if (config := report.config) is None:
        return
    async with AsyncExitStack() as stack:
        # A store of its own, so that finding courses leaves the real one as it was.
        scratch = Database(Path(stack.enter_context(TemporaryDirectory())))
        stack.callback(scratch.close)
        for link in report.links:
            await scratch.write(save_link, link)
        app = App(config, scratch, config.now, with_links(config.courses, report.links, config))
        for platform in PLATFORMS.values():
            if config.settings_of(platform.name):
                yield await _platform(app, platform, stack)
        checks = list(_courses(app, report.stored_courses))
        for name, connection in app.connections.items():
            platform = PLATFORMS[name]
            sent_here = {
                course_name: course
                for course_name, course in app.courses.items()
                if digest_platform(course) is platform
            }
            with attempt(checks, f"Digests in {platform.title}"):
                checks += await connection.checkup.check_digests(sent_here)
        for key, person in (("admin", config.admin), ("contact", config.contact)):
            with attempt(checks, key.title()):
                checks.append(await _person(app, key, person))
        yield checks
        if config.web:
            yield [await check_web(config.web)]
        if config.llm:
            yield await check_llm(config.llm, scratch, config.now)


async def _platform(app: App, platform: Platform, stack: AsyncExitStack) -> list[Check]:
    """Checks one platform, and leaves the app connected to it if it can sign in."""
    checks: list[Check] = []
    with attempt(checks, platform.sign_in_check):
        connection = await stack.enter_async_context(connect(platform, app))
        await connection.checkup.sign_in()
        app.connections[platform.name] = connection
        with attempt(checks, f"{platform.title}'s list of courses"):
            await discover_courses(app, only=platform.name)
        checks += await connection.checkup.check(app.courses)
    if any(check.subject == platform.sign_in_check and check.problem for check in checks):
        app.connections.pop(platform.name, None)
    return checks


def _courses(app: App, stored: list[str]) -> Iterator[Check]:
    listers = [platform for platform in PLATFORMS.values() if platform.follow_all_key]
    if app.courses:
        yield Check(f"Courses followed ({some(list(app.courses))})")
    elif not any(each.follows_all(app.config.settings_of(each.name)) for each in listers):
        keys = " or ".join(f"{each.name}.{each.follow_all_key}" for each in listers)
        yield Check("Courses", f"None is followed. Add [courses.NAME], or set {keys}.")
    known = {name.lower(): name for name in [*stored, *app.courses]}
    last_week = app.now().date() - timedelta(days=7)
    for name in app.config.courses:
        course, key = app.courses[name], f"courses.{name}"
        if not digest_platform(course):
            problem = f"It has nobody to go to. Set {staff_keys(name)}."
            # With no source either, the table only gives dates to imported files.
            is_read = any(platform.has_source(course) for platform in PLATFORMS.values())
            yield Check(f"{name}: digest", problem, advisory=not is_read)
        elif course.ends and course.ends < last_week:
            problem = f"None is sent, as the course ended on {course.ends}. See {key}.ends."
            yield Check(f"{name}: digest", problem, advisory=True)
        for platform in PLATFORMS.values():
            yield from platform.check_course(name, course)
        if course.follows:
            yield _follows(name, course.follows, known)
    for name, programme in app.config.programmes.items():
        yield _programme(name, programme.courses, list(known.values()))


def _programme(name: str, entries: list[str], known: list[str]) -> Check:
    def held_by(*patterns: str) -> list[str]:
        programme = Programme(name, patterns)
        return [course for course in known if programme.holds(course)]

    if unknown := [entry for entry in entries if not held_by(entry)]:
        problem = f"No course is called {some(unknown)}. Correct programmes.{name}.courses."
        return Check(f"Programme {name}", problem)
    return Check(f"Programme {name} ({some(held_by(*entries))})")


def _follows(name: str, earlier: str, known: dict[str, str]) -> Check:
    subject, others = f"{name}: follows {earlier}", known.keys() - {name.lower()}
    if earlier.lower() in others:
        return Check(subject)
    near = [known[other] for other in get_close_matches(earlier.lower(), others, n=1)]
    problem = f"No other course has that name. Import that run, or correct courses.{name}.follows"
    return Check(subject, problem + (f": did you mean {near[0]}?" if near else "."))


async def _person(app: App, key: str, person: Person | None) -> Check:
    if person is None:
        problem = f"{UNSET[key]} Set {key} = {EXAMPLE_PEOPLE} at the top of the config."
        return Check(key.title(), problem, advisory=True)
    subject = f"{key.title()} ({person})"
    if not (connection := app.connections.get(person.platform)):
        return Check(subject, "Not checked, as the connection above fails.", advisory=True)
    if advice := await connection.checkup.why_unreachable(person):
        return Check(subject, f"No message can reach them. Check `{key}` in the config. {advice}")
    if key == "contact" and (taught := await courses_of(app, person)):
        problem = f"They teach {some(taught)}, so get nothing from there."
        return Check(subject, f"{problem} Set `contact` to someone who teaches no course.")
    if key == "admin" and connection.checkup.admin_caveat:
        return Check(subject, connection.checkup.admin_caveat, advisory=True)
    return Check(subject)
