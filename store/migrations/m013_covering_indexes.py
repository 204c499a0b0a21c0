"""An answer reads a whole course, and finds all that it counts by in two indexes.

Each has `id` next, so that rows still come in the order in which they were stored.
"""

from sqlite_utils import Database

CHANGES = """
DROP INDEX comments_by_day;
CREATE INDEX comments_by_day ON comments (course_id, day, id, key, person, source, question_id,
    created, live, audience, language, sentiment, emotions, flags, hidden);
DROP INDEX points_of_comment;
CREATE INDEX points_of_comment ON points (
    comment_id, id, sentence_id, kind, side, cause_id, topic, target);
"""


def m013_covering_indexes(db: Database) -> None:
    db.executescript(CHANGES)
