"""The comments that no model has judged can be counted without reading the rest."""

from sqlite_utils import Database


def m012_set_aside(db: Database) -> None:
    db.execute("CREATE INDEX comments_set_aside ON comments (course_id) WHERE sentiment IS NULL")
