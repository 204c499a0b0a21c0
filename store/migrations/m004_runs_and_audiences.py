"""Knows a course by its id at the source, and records who may be shown what."""

from sqlite_utils import Database

# An `audience` is a JSON list of people's keyed hashes, or null for all of the course's staff.
CHANGES = """
ALTER TABLE courses ADD COLUMN origin TEXT;
ALTER TABLE courses ADD COLUMN began TEXT;
ALTER TABLE courses ADD COLUMN latest_run INTEGER REFERENCES courses;
ALTER TABLE surveys ADD COLUMN audience TEXT;
ALTER TABLE comments ADD COLUMN audience TEXT;
CREATE INDEX comments_for_some ON comments (course_id) WHERE audience IS NOT NULL;
"""


def m004_runs_and_audiences(db: Database) -> None:
    db.executescript(CHANGES)
