"""Failures that a user can act on."""


class BackrowError(Exception):
    """Says what failed and what to do next. It never holds a student's words or a secret."""
