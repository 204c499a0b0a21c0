"""Keeps when a post was last edited, so that a late copy of its old text does not replace it."""

from sqlite_utils import Database


def m006_edit_times(db: Database) -> None:
    db.execute("ALTER TABLE comments ADD COLUMN edited REAL NOT NULL DEFAULT 0")
