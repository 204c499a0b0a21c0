"""Holds the signs of risk that were sent to Backrow itself, until the contact has them."""

from sqlite_utils import Database

CHANGES = [
    """CREATE TABLE direct_concerns (
        key TEXT PRIMARY KEY,  -- in the outbox
        sender TEXT NOT NULL,
        text TEXT NOT NULL,
        alarms TEXT NOT NULL
    )""",
    """CREATE TRIGGER direct_concern_leaves_traces AFTER DELETE ON direct_concerns BEGIN
        INSERT OR IGNORE INTO settings VALUES ('scrub_due', TRUE);
    END""",
]


def m005_direct_concerns(db: Database) -> None:
    for statement in CHANGES:
        db.execute(statement)
