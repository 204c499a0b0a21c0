"""How much is stored for each course, and in what state. No text is read."""

from typing import NamedTuple

from store.database import Store
from store.reading.concerns import UNROUTED
from store.writing.releases import FEWEST_STUDENTS


class Holdings(NamedTuple):
    course: str
    comments: int
    held_back: int
    waiting: int
    failed: int
    other_language: int
    concerns: int
    latest: str | None
    # Of those held back, the ones that five or more students wrote in a survey that is still open.
    held_while_open: int = 0


def holdings(store: Store, course: str | None = None) -> list[Holdings]:
    """Counts the comments of one course, or of each."""
    rows = store.execute(
        f"""SELECT name, count(c.id), count(c.id) - count(day),
            count(*) FILTER (WHERE model = ''),
            count(*) FILTER (WHERE model != '' AND language IS NULL),
            count(*) FILTER (WHERE language IS NOT NULL AND sentiment IS NULL),
            count(*) FILTER (WHERE {UNROUTED}),
            max(day),
            (SELECT coalesce(sum(held), 0) FROM (
                SELECT count(*) AS held FROM surveys s JOIN responses r ON survey_id = s.id
                JOIN comments ON response_id = r.id
                WHERE s.course_id = courses.id AND NOT closed AND r.day IS NULL
                GROUP BY s.id HAVING count(DISTINCT r.person) >= {FEWEST_STUDENTS}))
        FROM courses LEFT JOIN comments c ON course_id = courses.id
        WHERE :course IS NULL OR name = :course GROUP BY name ORDER BY name""",
        {"course": course},
    )
    return [Holdings(*row) for row in rows]


def count_failed(store: Store) -> int:
    """Counts the comments whose analysis failed, in all courses."""
    (count,) = store.execute(
        """SELECT count(*) FROM comments INDEXED BY comments_unanalysed
        WHERE language IS NULL AND model != ''"""
    ).fetchone()
    return int(count)


def lately_live(store: Store, after: int) -> tuple[set[str], int]:
    """Returns the courses with a live post past this point, and the point to ask from next time."""
    rows = store.execute(
        """SELECT DISTINCT name FROM comments c CROSS JOIN courses ON courses.id = course_id
        WHERE c.id > :after AND live""",
        {"after": after},
    )
    courses = {name for (name,) in rows}
    return courses, store.execute("SELECT coalesce(max(id), 0) FROM comments").fetchone()[0]
