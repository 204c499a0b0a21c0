"""What `backrow doctor` checks on this machine."""

import shlex
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from bot.config import CONFIG_FILE, SECRETS_FILE, Config, load_config
from bot.failures import describe
from bot.links import Link, saved_links
from bot.models import load_analyzer
from domain.analysis import Passage
from domain.check import Check
from domain.errors import BackrowError
from store.courses import courses
from store.database import DATABASE_FILE, KEY_FILE, Store
from store.reading.source_health import failures

GROUP_AND_OTHERS = 0o077


class HomeReport(NamedTuple):
    """The home's checks, its config if that is sound, and its stored courses' names and links."""

    checks: list[Check]
    config: Config | None
    stored_courses: list[str]
    links: list[Link]


@contextmanager
def attempt(checks: list[Check], subject: str) -> Iterator[None]:
    """Turns a failure into one more check, so that it stops none that follows."""
    try:
        yield
    except Exception as error:
        checks.append(Check(subject, describe(error)))


def check_home(home: Path) -> HomeReport:
    """Checks the config, the database, the files' permissions and the model."""
    checks: list[Check] = []
    config, stored, links = None, [], []
    with attempt(checks, "Config"):
        if not (home / CONFIG_FILE).exists():
            raise BackrowError(f"There is none in {home}. Run `backrow init`, or set BACKROW_HOME.")
        config = load_config(home)
        checks.append(Check(f"Config ({home / CONFIG_FILE})"))
    with attempt(checks, "Database"):
        if config or (home / DATABASE_FILE).exists():
            with closing(Store(home)) as store:
                store.check()
                stored = [course.name for course in courses(store)]
                links = saved_links(store)
                named = {*(config.courses if config else ()), *(link.course for link in links)}
                failing = [f for f in failures(store) if f.course in named]
            checks.append(Check("Database and its key"))
            # Some faults, such as a refused post, show only when they are tried.
            checks += [
                Check(f"{f.course}: last read of {f.source.title()}", f.problem, advisory=True)
                for f in failing
            ]
    with attempt(checks, "Permissions"):
        checks += _permissions(home)
    with attempt(checks, "Model"):
        analyzer = load_analyzer(config.models if config else ())
        analyzer.analyse([Passage("The lectures are clear.")])
        checks.append(Check("Model"))
    return HomeReport(checks, config, stored, links)


def _permissions(home: Path) -> Iterator[Check]:
    for name in (CONFIG_FILE, SECRETS_FILE, DATABASE_FILE, KEY_FILE):
        if (path := home / name).exists():
            problem = f"Other users have access to it. Run: chmod 600 {shlex.quote(str(path))}"
            is_open = path.stat().st_mode & GROUP_AND_OTHERS
            yield Check(f"Permissions of {name}", problem if is_open else None)
