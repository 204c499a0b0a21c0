"""Keeps where in a comment a sign of risk stands, and marks the text that was never screened."""

from sqlite_utils import Database


def m002_alarms(db: Database) -> None:
    db.execute("ALTER TABLE comments ADD COLUMN alarms TEXT NOT NULL DEFAULT '[]'")
    db.execute("UPDATE comments SET flags = trim(flags || ' unscreened') WHERE language != 'en'")
    # One that is too long for a message is analysed again, to find its place.
    db.execute(
        "UPDATE comments SET model = '' WHERE instr(flags, 'wellbeing') AND length(text) > 2500"
    )
