"""Teachers can rename and merge causes, and move a point from one to another."""

from sqlite_utils import Database

CHANGES = """
-- Set on a cause that a teacher has arranged: a JSON list of the statements that it stands for.
ALTER TABLE causes ADD COLUMN claims TEXT;
ALTER TABLE causes ADD COLUMN name TEXT;

-- The cause that a teacher has put a span in. Null says that it belongs in none.
CREATE TABLE placements (
    comment_id INTEGER NOT NULL REFERENCES comments ON DELETE CASCADE,
    course_id INTEGER NOT NULL,
    start INTEGER NOT NULL, end INTEGER NOT NULL,
    side TEXT NOT NULL,
    cause_id INTEGER,
    UNIQUE (comment_id, start, end, side)
);
CREATE INDEX placements_of_course ON placements (course_id);

CREATE TRIGGER cause_takes_its_placements AFTER DELETE ON causes WHEN old.claims IS NOT NULL BEGIN
    DELETE FROM placements WHERE course_id = old.course_id AND cause_id = old.id;
END;
"""


def m008_arranged_causes(db: Database) -> None:
    db.executescript(CHANGES)
