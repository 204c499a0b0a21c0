"""What Backrow has found, as plain data."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from domain.period import Period
from domain.query import Query
from store.reading.records import Note, Rating, SurveyQuestion


@dataclass(frozen=True)
class Quote:
    """`text` is a slice of a comment, and `start` and `end` mark the point within it."""

    text: str
    start: int
    end: int
    place: str
    day: date | None
    url: str | None
    # For `store.writing.corrections`.
    ref: str
    # Given where the words mean little without it.
    question: str | None = None
    cut_before: bool = False
    cut_after: bool = False


@dataclass(frozen=True)
class Trend:
    claim: Literal["new", "rising"]
    since: date


@dataclass(frozen=True)
class Action:
    """A teacher's note on a cause, and its comments a week on either side of that day."""

    note: Note
    before: float
    after: float | None


@dataclass(frozen=True)
class Cause:
    id: int | None
    label: str
    count: int
    # None where telling it could link one person's survey answers.
    students: int | None
    topic: str | None
    quotes: list[Quote]
    trend: Trend | None = None
    action: Action | None = None
    is_bare_verdict: bool = False


@dataclass(frozen=True)
class Section:
    """The points of one kind: a polarity, `suggestion` or `question`. Counts are of comments."""

    kind: str
    count: int
    causes: list[Cause]
    # In none of `causes`; of those, how many may not be quoted.
    rest: int = 0
    withheld: int = 0
    # Causes that earlier answers listed, where the teacher has asked for more.
    passed: int = 0


@dataclass(frozen=True)
class Tally:
    """Comments. One with both praise and blame counts under each, and one with none as neutral."""

    total: int = 0
    negative: int = 0
    neutral: int = 0
    positive: int = 0
    # From 0 to 5.
    score: float | None = None


@dataclass(frozen=True)
class Change:
    """Two periods, over only those sources and questions that both have."""

    now: Tally
    before: Tally
    period_before: Period
    sources: list[str]


@dataclass(frozen=True)
class Verdict:
    """The complaints on a subject, out of all the comments of the streams that are compared."""

    claim: Literal["gone", "worse", "better", "steady"]
    complaints: int
    among: int
    complaints_before: int
    among_before: int
    # For "gone", this ends with the last complaint.
    period_before: Period
    # Named only where others are left out.
    sources: list[str]


@dataclass(frozen=True)
class Holding:
    """What a course does have, for a question that found nothing."""

    comments: int
    period: Period
    subjects: list[str]
    # The comments on the subject in other periods, and their first and last days.
    raised: int = 0
    raised_in: Period | None = None


@dataclass(frozen=True)
class Finding:
    """`query` has its period filled in."""

    course: str
    query: Query
    sources: list[str] = field(default_factory=list)
    # The survey question that was asked about.
    question: str | None = None
    tally: Tally = Tally()
    change: Change | None = None
    sections: list[Section] = field(default_factory=list)
    # Mentioned in one line each.
    asides: list[Section] = field(default_factory=list)
    weeks: list[tuple[date, Tally]] = field(default_factory=list)
    ratings: list[Rating] = field(default_factory=list)
    # The same questions in the period before, where they were asked then too.
    earlier_ratings: list[Rating] = field(default_factory=list)
    # Those of `ratings` and of `earlier_ratings`.
    rated_periods: tuple[Period, Period] | None = None
    # How many rated questions there are, where none is shown.
    rated_questions: int = 0
    verdict: Verdict | None = None
    # The surveys' questions, where they are asked for, or one that is not among them.
    outline: list[SurveyQuestion] | None = None
    # Unanswered posts, or sentences that mention the subject, and how many there are in all.
    quotes: list[Quote] = field(default_factory=list)
    quotes_in_all: int = 0
    other_languages: int = 0
    holding: Holding | None = None
    # For a digest: sources that have not been read since the given day.
    stale: dict[str, date] = field(default_factory=dict)
