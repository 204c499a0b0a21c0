"""Each sentence keeps a vector, so that it can be found by its meaning."""

from sqlite_utils import Database

# Stored sentences gain theirs when the new model reads them again.
CHANGES = """
CREATE TABLE sentence_vectors (
    sentence_id INTEGER PRIMARY KEY REFERENCES sentences ON DELETE CASCADE,
    vector BLOB NOT NULL
);
"""


def m010_sentence_vectors(db: Database) -> None:
    db.executescript(CHANGES)
