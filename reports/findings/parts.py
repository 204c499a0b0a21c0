"""The plain data that findings are made of."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from domain.period import Period
from store.reading.records import Note, Rating


@dataclass(frozen=True)
class Quote:
    """A slice of a comment. `start` and `end` mark the point within its `text`."""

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
class Quotes:
    """The first few of a list of quotes, and how long the whole list is."""

    shown: list[Quote] = field(default_factory=list)
    total: int = 0


@dataclass(frozen=True)
class Trend:
    """A cause's rise, where it is beyond chance."""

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
    """One point that students make, under its label. `count` is of comments."""

    id: int
    label: str
    count: int
    # None where telling it could link one person's survey answers.
    students: int | None
    topic: str | None
    quotes: list[Quote]
    trend: Trend | None = None
    action: Action | None = None


@dataclass(frozen=True)
class Section:
    """The causes of one kind: a polarity, `suggestion` or `question`. Counts are of comments."""

    kind: str
    count: int
    causes: list[Cause]
    # In none of `causes`; of those, how many may not be quoted.
    rest: int = 0
    withheld: int = 0
    # Outside `count`: those that are negative on balance and name no problem.
    unexplained: int = 0
    # The ids of the causes that earlier answers listed, where the teacher has asked for more.
    passed: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Tally:
    """Counts of comments."""

    total: int = 0
    # Those that raise a problem, and those with any praise. One comment may do both.
    problems: int = 0
    praised: int = 0
    # By whether more of a comment's opinions are against, or for.
    negative: int = 0
    neutral: int = 0
    positive: int = 0
    # From 0 to 5.
    score: float | None = None

    def of(self, polarity: str) -> int:
        """Returns how many comments the question "why negative?", or its like, is about."""
        counts = {"negative": self.problems, "neutral": self.neutral, "positive": self.praised}
        return counts[polarity]


@dataclass(frozen=True)
class Week:
    """The comments of the seven days from `start`."""

    start: date
    tally: Tally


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
class Overview:
    """The comments that a finding covers: where they are from, and how they divide."""

    sources: list[str] = field(default_factory=list)
    # The survey question that was asked about.
    question: str | None = None
    tally: Tally = Tally()
    change: Change | None = None
    # Comments that were not read.
    other_languages: int = 0
    # Where little matches what is asked about, the sentences that come nearest.
    near_misses: list[Quote] = field(default_factory=list)


@dataclass(frozen=True)
class Alternatives:
    """What a course does have, for a question that found nothing."""

    comments: int
    period: Period
    subjects: list[str]
    # The comments on the subject in other periods, and their first and last days.
    raised: int
    raised_in: Period | None


@dataclass(frozen=True)
class Ratings:
    """The rated questions that bear on a finding."""

    shown: list[Rating] = field(default_factory=list)
    # The same questions in the period before, where they were asked then too.
    earlier: list[Rating] = field(default_factory=list)
    # Those of `shown` and of `earlier`, where a comparison was asked for and could be made.
    period: Period | None = None
    period_before: Period | None = None
    # The course's other closed questions, where a question has no subject that narrows them.
    unshown: list[Rating] = field(default_factory=list)

    def before(self, rating: Rating) -> Rating | None:
        """Returns the latest of the earlier ratings of the same question, if there is one."""
        alike = [earlier for earlier in self.earlier if is_same_question(earlier, rating)]
        return alike[-1] if alike else None


def is_same_question(one: Rating, other: Rating) -> bool:
    """Says whether two ratings have the same wording and the same scale."""
    same_scale = one.low == other.low and one.high == other.high
    return same_scale and one.question.text == other.question.text


@dataclass(frozen=True)
class Heads:
    """A count of comments, and of their students unless that could link survey answers."""

    comments: int
    students: int | None

    @property
    def number(self) -> int:
        return self.students or self.comments


@dataclass(frozen=True)
class Stance:
    """Those who speak to a point: with a problem, with praise, and in all."""

    against: Heads
    favour: Heads
    all: Heads
    # Those who commented on anything.
    among: Heads


@dataclass(frozen=True)
class Concept:
    """Something that students are stuck on, and how many of those comments name it."""

    name: str
    count: int


@dataclass(frozen=True)
class FaultReport:
    """A student's word that something is broken. Nobody can reply to a survey answer."""

    label: str
    quote: Quote
    is_replied: bool | None


@dataclass(frozen=True)
class Faults:
    """The newest of some reports, how many there are, and how many have no reply from staff."""

    shown: list[FaultReport] = field(default_factory=list)
    total: int = 0
    open: int = 0


@dataclass(frozen=True)
class Followed:
    """What a digest's period holds on a subject that a teacher has named."""

    name: str
    tally: Tally
    quotes: list[Quote]


@dataclass(frozen=True)
class Participation:
    """How many students answered a survey, or posted, and how many comments they wrote."""

    place: str
    students: int
    comments: int
    is_survey: bool
