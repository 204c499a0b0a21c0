"""Causes are matched to statements, and hold both complaints and requests."""

from sqlite_utils import Database

# Stored causes stand until the new model reads their comments again, and then pass on their ids.
CHANGES = """
ALTER TABLE sentences ADD COLUMN title REAL NOT NULL DEFAULT 0;

ALTER TABLE points ADD COLUMN side TEXT;
ALTER TABLE points ADD COLUMN fit REAL;  -- to its cause; null while it waits to be grouped
UPDATE points SET fit = iif(cause_id IS NULL AND kind != 'neutral', NULL, 0), side = CASE
    WHEN kind IN ('negative', 'suggestion') THEN 'problem' WHEN kind = 'positive' THEN 'praise' END;
UPDATE points SET cause_id = NULL WHERE kind = 'neutral';
CREATE INDEX points_waiting ON points (course_id) WHERE fit IS NULL;

DROP TRIGGER point_leaves_cause;
DROP INDEX causes_of_course;
DELETE FROM causes WHERE kind = 'neutral';
ALTER TABLE causes DROP COLUMN centre;
ALTER TABLE causes DROP COLUMN kind;
ALTER TABLE causes ADD COLUMN statement TEXT;  -- null where the catalogue has none for it
CREATE INDEX causes_of_course ON causes (course_id, statement);

CREATE TRIGGER point_leaves_cause AFTER DELETE ON points WHEN old.cause_id IS NOT NULL BEGIN
    DELETE FROM causes WHERE id = old.cause_id
        AND NOT EXISTS (SELECT 1 FROM points WHERE cause_id = old.cause_id);
END;
"""


def m007_statements(db: Database) -> None:
    db.executescript(CHANGES)
