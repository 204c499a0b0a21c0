"""A teacher's question, as understood."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from domain.labels import Polarity, Source

Intent = Literal["why", "summary", "trend", "search", "suggestions", "questions", "ratings", "help"]


@dataclass(frozen=True)
class Subject:
    """What a question is about.

    An opinion is about the subject if its target, its sentence or its survey question has one of
    the `terms`. It also is if it has one of the `topics`, unless those places name one of the
    `rivals`: "rushes" is about lectures, but not in a sentence on the labs.
    """

    name: str
    # Lower-case words or phrases, compared by their stems.
    terms: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()


@dataclass(frozen=True)
class Query:
    """`since` and `until` are both included, and None where the question names no period."""

    intent: Intent
    subject: Subject | None = None
    polarity: Polarity | None = None
    since: date | None = None
    until: date | None = None
    source: Source | None = None
    # "Question 4" of the latest survey.
    question_number: int | None = None
    unanswered: bool = False
    course: str | None = None
