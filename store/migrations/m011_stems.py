"""The search index takes the stems of sentences that are not in English."""

from sqlite_utils import Database


def m011_stems(db: Database) -> None:
    db.execute("ALTER TABLE sentences ADD COLUMN stems TEXT")
    db.execute("ALTER TABLE sentences ADD COLUMN stemmed_as TEXT")
    db.execute(
        "CREATE INDEX sentences_stemmed ON sentences (course_id, stemmed_as) WHERE stems NOTNULL"
    )
    db.table("sentences").enable_fts(
        ["course_id", "text", "stems", "stemmed_as"],
        create_triggers=True,
        tokenize="porter unicode61",
        replace=True,
    )
