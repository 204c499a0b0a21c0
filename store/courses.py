"""Course runs, and where each connector has got to in them."""

from collections.abc import Iterable
from datetime import date
from difflib import get_close_matches

from domain.course import Course
from domain.errors import BackrowError
from store.database import Store


def save_courses(store: Store, runs: Iterable[Course]) -> None:
    with store.transaction():
        store.executemany(
            """INSERT INTO courses (name, starts, ends, follows) VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT DO UPDATE SET name = ?1, starts = ?2, ends = ?3, follows = ?4""",
            [(run.name, iso(run.starts), iso(run.ends), run.follows) for run in runs],
        )


def courses(store: Store) -> list[Course]:
    rows = store.execute("SELECT name, starts, ends, follows FROM courses ORDER BY name")
    return [Course(name, day(starts), day(ends), follows) for name, starts, ends, follows in rows]


def find_course(store: Store, name: str) -> tuple[int, Course]:
    query = "SELECT id, name, starts, ends, follows FROM courses WHERE name = ?"
    if row := store.execute(query, [name]).fetchone():
        return row[0], Course(row[1], day(row[2]), day(row[3]), row[4])
    known = [course.name for course in courses(store)]
    if not known:
        raise BackrowError("No course is stored yet. Run `backrow import` or `backrow sync` first.")
    nearest = get_close_matches(name.upper(), known, n=8, cutoff=0)
    raise BackrowError(f"There is no course {name!r}. The nearest are: {', '.join(nearest)}.")


def cursor(store: Store, course: str) -> dict[str, str]:
    course_id, _ = find_course(store, course)
    return dict(store.execute("SELECT name, value FROM cursors WHERE course_id = ?", [course_id]))


def iso(value: date | None) -> str | None:
    return value.isoformat() if value else None


def day(value: str | None) -> date | None:
    return date.fromisoformat(value) if value else None
