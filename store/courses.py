"""Course runs, and where each connector has got to in them."""

from datetime import date
from difflib import get_close_matches
from itertools import chain, count

from domain.course import Course
from domain.errors import BackrowError
from store.database import Store


def courses(store: Store) -> list[Course]:
    rows = store.execute("SELECT name, starts, ends, follows FROM courses ORDER BY name")
    return [_course(*row) for row in rows]


def find_course(store: Store, name: str) -> Course:
    """Returns the course of this name, in any case, or raises an error that names the nearest."""
    query = "SELECT name, starts, ends, follows FROM courses WHERE id = :id"
    return _course(*store.execute(query, {"id": find_course_id(store, name)}).fetchone())


def find_course_id(store: Store, name: str) -> int:
    """Returns the id that a course's rows carry, or raises an error that names the nearest."""
    if row := store.execute("SELECT id FROM courses WHERE name = :name", {"name": name}).fetchone():
        return int(row[0])
    known = [course.name for course in courses(store)]
    if not known:
        raise BackrowError("No course is stored yet. Run `backrow import` or `backrow sync` first.")
    nearest = get_close_matches(name.upper(), known, n=8, cutoff=0)
    raise BackrowError(f"There is no course {name!r}. The nearest are: {', '.join(nearest)}.")


def origins(store: Store) -> dict[str, str]:
    """Returns the origin of each course that has one, by the name of its present run."""
    query = "SELECT name, origin FROM courses WHERE origin IS NOT NULL AND latest_run IS NULL"
    return dict(store.execute(query))


def origin_of_run(store: Store, name: str) -> str | None:
    """Returns the origin of a run, present or earlier."""
    query = "SELECT max(origin) FROM courses WHERE name = :name"
    origin: str | None = store.execute(query, {"name": name}).fetchone()[0]
    return origin


def free_name(store: Store, name: str) -> str:
    """Returns this name, with a number after it if a course already has it."""
    taken = "SELECT 1 FROM courses WHERE name = :name"
    names = chain([name], (f"{name} {number}" for number in count(2)))
    return next(each for each in names if not store.execute(taken, {"name": each}).fetchone())


def cursor(store: Store, course: str) -> dict[str, str]:
    """Returns what the course's connectors saved of where their last reads ended."""
    query = "SELECT name, value FROM cursors WHERE course_id = :course"
    return dict(store.execute(query, {"course": find_course_id(store, course)}))


def iso(value: date | None) -> str | None:
    return value.isoformat() if value else None


def day(value: str | None) -> date | None:
    return date.fromisoformat(value) if value else None


def _course(name: str, starts: str | None, ends: str | None, follows: str | None) -> Course:
    return Course(name, day(starts), day(ends), follows)
