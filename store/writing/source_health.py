"""Records how each sync of a course's source went."""

from collections.abc import Collection
from datetime import datetime

from store.courses import find_course_id
from store.database import Store


def record_sync(store: Store, course: str, source: str, problem: str | None, now: datetime) -> None:
    """Records a success, or a problem. A source that keeps failing keeps its first failure time."""
    succeeded = problem is None
    store.execute(
        """INSERT INTO health (course_id, source, last_success, failing_since, problem)
        VALUES (:course, :source, :success, :failure, :problem)
        ON CONFLICT DO UPDATE SET problem = :problem,
            last_success = coalesce(:success, last_success),
            failing_since = iif(:problem IS NULL, NULL, coalesce(failing_since, :failure))""",
        {
            "course": find_course_id(store, course),
            "source": source,
            "success": now.timestamp() if succeeded else None,
            "failure": None if succeeded else now.timestamp(),
            "problem": problem,
        },
    )


def forget_others(store: Store, sources: Collection[tuple[str, str]]) -> None:
    """Forgets how syncs went for all but these sources, each a course's name and a platform's."""
    stored = store.execute("SELECT id, name, source FROM health JOIN courses ON id = course_id")
    store.executemany(
        "DELETE FROM health WHERE course_id = :course AND source = :source",
        [
            {"course": id, "source": source}
            for id, name, source in stored
            if (name, source) not in sources
        ],
    )
