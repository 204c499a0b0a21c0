"""Large homes. Analysing them whole would take hours, so most of each is copied in SQL."""

from collections.abc import Callable
from contextlib import closing
from functools import wraps
from pathlib import Path

from benchmarks.commands import backrow
from benchmarks.inputs import WEEKS, Inputs
from store.courses import find_course_id
from store.database import Store

LARGE_COURSE, SMALL_COURSE, COURSES = 20_000, 1_964, 500
IN_A_RUN, IN_A_PROGRAMME = 1_000, 100
COPIES, ID_STEP = 10, 1 << 20


def _kept(build: Callable[[Inputs, Path], None]) -> Callable[[Inputs], Path]:
    """Has a home built once, and kept in the work folder."""

    @wraps(build)
    def home_for(inputs: Inputs) -> Path:
        home = inputs.work / build.__name__
        if not (home / "done").exists():
            build(inputs, inputs.fresh_home(home.name))
            (home / "done").touch()
        return home

    return home_for


@_kept
def university(inputs: Inputs, home: Path) -> None:
    """A million comments: 20,000 in LARGE, and 499 copies of one analysed course."""
    for course, size in (("C0", SMALL_COURSE), ("LARGE", LARGE_COURSE)):
        backrow(home, "import", inputs.posts_file(inputs.size(size), size), "--course", course)
    with closing(Store(home)) as store, store.transaction():
        for number in range(1, inputs.size(COURSES, least=3) - 1):
            _copy_course(store, "C", number)


@_kept
def large_course(inputs: Inputs, home: Path) -> None:
    """One course of 20,000 comments: ten copies of 2,000 analysed ones."""
    file = inputs.posts_file(inputs.size(LARGE_COURSE // COPIES))
    backrow(home, "import", file, "--course", "LARGE")
    with closing(Store(home)) as store, store.transaction():
        for number in range(1, COPIES):
            # Copies on one day would look like a surge.
            day = f"date('now', -(1 + id * {2 * number + 11} % {7 * WEEKS - 1}) || ' days')"
            person = f"person + {number}"
            _copy_comments(store, "LARGE", number, key="randomblob(12)", person=person, day=day)


@_kept
def faculty(inputs: Inputs, home: Path) -> None:
    """100 courses of 1,000 comments, C0 to C99, and their earlier runs, OLD0 to OLD99."""
    for seed, prefix in enumerate(("OLD", "C")):
        file = inputs.posts_file(inputs.size(IN_A_RUN), seed)
        backrow(home, "import", file, "--course", f"{prefix}0")
    with closing(Store(home)) as store, store.transaction():
        for number in range(1, IN_A_PROGRAMME):
            _copy_course(store, "OLD", number)
            _copy_course(store, "C", number)


def _copy_course(store: Store, prefix: str, number: int) -> None:
    """Copies the course that has this prefix and 0."""
    first, step = f"{prefix}0", number * ID_STEP
    insert = "INSERT INTO courses (name) VALUES (:name)"
    course_id = str(store.execute(insert, {"name": f"{prefix}{number}"}).lastrowid)
    own = f"course_id = {find_course_id(store, first)}"
    _copy(store, "causes", own, {"id": f"id + {step}", "course_id": course_id})
    _copy_comments(store, first, number, course_id=course_id, cause_id=f"cause_id + {step}")


def _copy_comments(store: Store, course: str, number: int, **changed: str) -> None:
    """Copies a course's imported comments and their analyses, with some columns changed by SQL."""
    ids = ("id", "comment_id", "sentence_id", "point_id")
    changed |= {name: f"{name} + {number * ID_STEP}" for name in ids}
    own = f"course_id = {find_course_id(store, course)} AND id < {ID_STEP}"
    for table, which in {
        "comments": own,
        "sentences": own,
        "points": own,
        "vectors": f"point_id IN (SELECT id FROM points WHERE {own})",
        "sentence_vectors": f"sentence_id IN (SELECT id FROM sentences WHERE {own})",
    }.items():
        _copy(store, table, which, changed)


def _copy(store: Store, table: str, which: str, changed: dict[str, str]) -> None:
    names = [name for _, name, *_ in store.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(changed.get(name, name) for name in names)
    store.execute(
        f"INSERT INTO {table} ({', '.join(names)}) SELECT {values} FROM {table} WHERE {which}"
    )
