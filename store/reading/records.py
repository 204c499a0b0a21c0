"""What a `CourseReader` gives out."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple


class Comment(NamedTuple):
    """A comment without its words. Ids and `person` are for counting, and are never shown."""

    id: int
    day: int  # an ordinal
    person: int
    source: str
    question_id: int | None
    dated: bool
    live: bool
    quotable: bool


class Point(NamedTuple):
    """An opinion, whose kind is its polarity, or a suggestion or a question."""

    id: int
    comment_id: int
    sentence_id: int
    kind: str
    topic: str | None
    target: str | None
    cause_id: int | None


class QuotableSentence(NamedTuple):
    id: int
    comment_id: int
    text: str
    sentiment: str
    act: str


class SurveyQuestion(NamedTuple):
    id: int
    survey: str
    number: int
    text: str
    latest: str


class Excerpt(NamedTuple):
    """A sentence that may be quoted. `start` and `end` are the point's place within it."""

    ref: str
    sentence: str
    start: int
    end: int
    target: str | None
    confidence: float
    vector: bytes
    source: str
    place: str | None
    question: str | None
    day: date | None
    url: str | None
    # The sentiment of the whole sentence.
    tone: str | None = None


@dataclass(frozen=True)
class Rating:
    question: SurveyQuestion
    count: int
    mean: float
    low: float | None
    high: float | None


class Note(NamedTuple):
    day: date
    text: str
