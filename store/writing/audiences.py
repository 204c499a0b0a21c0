"""Records who may be shown what was written in each place of a source."""

import json
from collections.abc import Mapping

from domain.person import Audience
from store.database import Store


def save_audiences(store: Store, course_id: int, audiences: Mapping[str, Audience]) -> None:
    """Gives each audience the survey that has its key, or the posts whose keys lie under it."""
    rows = [
        {
            "course": course_id,
            "survey": store.hash(key),
            "first_path": f"{key}/",
            "last_path": f"{key}/\U0010ffff",
            "audience": None if people is None else json.dumps(sorted(map(store.person, people))),
        }
        for key, people in audiences.items()
    ]
    of_survey = "course_id = :course AND key = :survey"
    for table, where in (
        ("comments", "course_id = :course AND path BETWEEN :first_path AND :last_path"),
        ("surveys", of_survey),
        (
            "comments",
            f"""question_id IN (SELECT id FROM questions
                WHERE survey_id = (SELECT id FROM surveys WHERE {of_survey}))""",
        ),
    ):
        store.executemany(
            f"UPDATE {table} SET audience = :audience WHERE {where} AND audience IS NOT :audience",
            rows,
        )
