"""A large model may propose a course's problems, and assign sentences to them."""

from sqlite_utils import Database

CHANGES = """
CREATE TABLE proposals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    course_id INTEGER NOT NULL,
    statement TEXT,
    name TEXT,  -- null once a comment behind it has gone
    is_screened INTEGER NOT NULL
);
CREATE INDEX proposals_of_course ON proposals (course_id);

CREATE TABLE assignments (
    comment_id INTEGER NOT NULL REFERENCES comments ON DELETE CASCADE,
    start INTEGER NOT NULL, end INTEGER NOT NULL,
    proposal_id INTEGER NOT NULL,
    is_behind_name INTEGER NOT NULL,
    vector BLOB NOT NULL,
    PRIMARY KEY (comment_id, start)
);
CREATE INDEX assignments_of_proposal ON assignments (proposal_id, is_behind_name);

ALTER TABLE comments ADD COLUMN is_assigned INTEGER NOT NULL DEFAULT 0;
CREATE INDEX comments_unassigned ON comments (course_id) WHERE NOT is_assigned;

-- Null leaves a point to the small model, and 0 says that the large one put it in no problem.
ALTER TABLE points ADD COLUMN proposal_id INTEGER;
CREATE INDEX points_assigned ON points (course_id, fit) WHERE proposal_id IS NOT NULL;
ALTER TABLE causes ADD COLUMN proposal_id INTEGER;

CREATE TRIGGER assignment_leaves_proposal AFTER DELETE ON assignments BEGIN
    UPDATE proposals SET name = NULL WHERE id = old.proposal_id AND old.is_behind_name;
    DELETE FROM proposals WHERE id = old.proposal_id
        AND NOT EXISTS (SELECT 1 FROM assignments WHERE proposal_id = old.proposal_id);
END;

CREATE TRIGGER edit_takes_assignments AFTER UPDATE OF text ON comments WHEN old.is_assigned BEGIN
    DELETE FROM assignments WHERE comment_id = old.id;
    UPDATE comments SET is_assigned = FALSE WHERE id = old.id;
END;

CREATE TABLE llm_use (day TEXT PRIMARY KEY, tokens INTEGER NOT NULL) WITHOUT ROWID;
"""


def m009_large_model(db: Database) -> None:
    db.executescript(CHANGES)
