"""The texts around a comment, which tell what language a short one is in."""

from typing import NamedTuple

from store.database import Store

MOST_TEXTS, LONGEST_TEXT = 24, 200


class Setting(NamedTuple):
    """A survey, or else one forum or channel of a course."""

    course_id: int
    survey_id: int | None
    place: str | None


def texts_of(store: Store, setting: Setting) -> tuple[str, ...]:
    """Returns the beginnings of some of a survey's answers, or of a place's latest posts."""
    if setting.survey_id:
        rows = """question_id IN (SELECT id FROM questions WHERE survey_id = :survey_id)
            ORDER BY digest"""
    else:
        rows = """course_id = :course_id AND place IS :place AND +question_id IS NULL
            ORDER BY day DESC"""
    query = f"SELECT substr(text, 1, {LONGEST_TEXT}) FROM comments WHERE {rows} LIMIT {MOST_TEXTS}"
    return tuple(text for (text,) in store.execute(query, setting._asdict()))
