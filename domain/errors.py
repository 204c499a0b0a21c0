"""Failures that a user can act on."""

DAMAGED = (
    "{} is damaged. Stop Backrow and restore the latest backup, as docs/admin.md describes. "
    "Keep the damaged file until the restored one works."
)


class BackrowError(Exception):
    """Says what failed and what to do next. It never holds a student's words or a secret."""
