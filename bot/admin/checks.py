"""`backrow doctor`: the home, the connections, and whether messages will reach anybody."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, suppress
from datetime import timedelta
from difflib import get_close_matches
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.admin.home_checks import attempt, check_home
from bot.app import App
from bot.config import find_secret, secret
from bot.conversation.access import courses_of
from bot.database import Database
from bot.service.sync import discover_courses
from connectors.moodle import checks as moodle_checks
from connectors.moodle.errors import MoodleError
from connectors.moodle.people import user_id_of
from connectors.moodle.site import UNREACHABLE, Moodle
from connectors.slack import checks as slack_checks
from connectors.slack.workspace import Slack
from domain.check import Check, some

UNSET = {
    "admin": "Nobody is told when a source keeps failing.",
    "contact": "Nobody receives a comment that shows a student at risk.",
}


async def all_checks(home: Path) -> AsyncIterator[list[Check]]:
    """In groups, each as soon as it is known. Nothing is sent to anybody."""
    checks, config, stored = check_home(home)
    yield checks
    if config is None:
        return
    async with AsyncExitStack() as stack:
        # A store of its own, so that finding courses leaves the real one as it was.
        scratch = Database(Path(stack.enter_context(TemporaryDirectory())))
        stack.callback(scratch.close)
        app = App(config, scratch, config.now, dict(config.courses))
        yield await _moodle(app, stack)
        yield await _slack(app, stack)
        checks = list(_courses(app, stored))
        with attempt(checks, "Digests in Moodle"):
            checks += await _moodle_digests(app)
        for key, person in (("admin", config.admin), ("contact", config.contact)):
            with attempt(checks, key.title()):
                checks += [check async for check in _person(app, key, person)]
        yield checks


async def _moodle(app: App, stack: AsyncExitStack) -> list[Check]:
    """Gives the app its Moodle, if that can be reached."""
    checks: list[Check] = []
    if not (settings := app.config.moodle):
        return checks
    with attempt(checks, "Moodle connection"):
        token, roles = secret("BACKROW_MOODLE_TOKEN"), settings.teacher_roles
        moodle = await stack.enter_async_context(Moodle(settings.url, token, teacher_roles=roles))
        await moodle.client.account()
        app.moodle = moodle
        with attempt(checks, "Moodle's list of courses"):
            await discover_courses(app)
        ids = {course.moodle_course for course in app.courses.values() if course.moodle_course}
        checks += await moodle_checks.check(moodle, sorted(ids))
    return checks


async def _slack(app: App, stack: AsyncExitStack) -> list[Check]:
    """Gives the app its Slack, if that can be reached."""
    checks: list[Check] = []
    if not (settings := app.config.slack):
        return checks
    with attempt(checks, "Slack bot token"):
        slack = await stack.enter_async_context(Slack(secret("SLACK_BOT_TOKEN"), settings.api_url))
        channels = {name: (c.staff_channel, c.student_channels) for name, c in app.courses.items()}
        checks += await slack_checks.check(slack, find_secret("SLACK_APP_TOKEN"), channels)
        if Check("Slack bot token") in checks:
            app.slack = slack
    return checks


def _courses(app: App, stored: list[str]) -> Iterator[Check]:
    follows_all = app.config.moodle and app.config.moodle.all_courses
    if app.courses:
        yield Check(f"Courses followed ({some(list(app.courses))})")
    elif not follows_all:
        yield Check("Courses", "None is followed. Add [courses.NAME], or set moodle.all_courses.")
    elif app.moodle:
        yield Check(
            "Courses",
            "Backrow's Moodle account sees none. Enrol it, or give it a role on a category and add "
            "core_course_get_courses_by_field to its service.",
        )
    known = {name.lower(): name for name in [*stored, *app.courses]}
    last_week = app.now().date() - timedelta(days=7)
    for name, course in app.config.courses.items():
        key = f"courses.{name}"
        if not (course.staff_channel or course.moodle_course):
            problem = f"It has nobody to go to. Set {key}.staff_channel or {key}.moodle_course."
            # With no source either, the table only gives dates to imported files.
            yield Check(f"{name}: digest", problem, advisory=not course.student_channels)
        elif course.ends and course.ends < last_week:
            problem = f"None is sent, as the course ended on {course.ends}. See {key}.ends."
            yield Check(f"{name}: digest", problem, advisory=True)
        if course.pulse and not course.student_channels:
            yield Check(f"{name}: pulse", f"It has nowhere to go. Set {key}.student_channels.")
        if course.follows:
            yield _follows(name, course.follows, known)


def _follows(name: str, earlier: str, known: dict[str, str]) -> Check:
    subject, others = f"{name}: follows {earlier}", known.keys() - {name.lower()}
    if earlier.lower() in others:
        return Check(subject)
    near = [known[other] for other in get_close_matches(earlier.lower(), others, n=1)]
    problem = f"No other course has that name. Import that run, or correct courses.{name}.follows"
    return Check(subject, problem + (f": did you mean {near[0]}?" if near else "."))


async def _moodle_digests(app: App) -> list[Check]:
    ids = {
        name: course.moodle_course
        for name, course in app.courses.items()
        if course.moodle_course and not course.staff_channel
    }
    if not (ids and (moodle := app.moodle)):
        return []
    teachers: dict[str, set[int]] = {}

    async def list_teachers(name: str) -> None:
        # Moodle's own checks have said why a course cannot be read.
        with suppress(MoodleError):
            async with moodle.client.bulk:
                teachers[name] = set(map(user_id_of, await moodle.staff(ids[name])))

    await asyncio.gather(*map(list_teachers, ids))
    refused = set(await moodle_checks.unreachable(moodle, set().union(*teachers.values())))
    if not (unsent := sorted(name for name in teachers if teachers[name] <= refused)):
        return [Check("Digests in Moodle")] if teachers else []
    problem = (
        "No teacher can be sent one. Set a staff_channel, or enrol a teacher in one of "
        "moodle.teacher_roles and follow any advice on messages above."
    )
    # A site that is followed whole is bound to have the odd empty course.
    minor = len(unsent) < len(teachers) and not app.config.courses.keys() & unsent
    return [Check(f"Digests in Moodle ({some(unsent)})", problem, advisory=minor)]


async def _person(app: App, key: str, person: str | None) -> AsyncIterator[Check]:
    if person is None:
        problem = f'{UNSET[key]} Set {key} = "slack:U0456" or "moodle:2" at the top of the config.'
        yield Check(key.title(), problem, advisory=True)
        return
    subject = f"{key.title()} ({person})"
    if person.startswith("moodle:") and app.moodle:
        reached = not await moodle_checks.unreachable(app.moodle, [user_id_of(person)])
        advice = UNREACHABLE
    elif person.startswith("slack:") and app.slack:
        reached = await slack_checks.is_reachable(app.slack, person)
        advice = "Their Slack profile's menu has Copy member ID."
    else:
        yield Check(subject, "Not checked, as the connection above fails.", advisory=True)
        return
    if not reached:
        yield Check(subject, f"No message can reach them. Check `{key}` in the config. {advice}")
    elif key == "contact" and (taught := await courses_of(app, person)):
        problem = f"They teach {some(taught)}, so get nothing from there."
        yield Check(subject, f"{problem} Set `contact` to someone who teaches no course.")
    elif key == "admin" and person.startswith("moodle:"):
        problem = "No message can tell them that Moodle's token has expired. Watch /health too."
        yield Check(subject, problem, advisory=True)
    else:
        yield Check(subject)
