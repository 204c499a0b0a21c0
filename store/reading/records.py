"""What a `CourseReader` gives out."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from domain.labels import LISTED_AS
from domain.survey import End, QuestionKind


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
    """An opinion, whose kind is its polarity, or a whole complaint, suggestion or question."""

    id: int
    comment_id: int
    sentence_id: int
    kind: str
    topic: str | None
    target: str | None
    # `problem` or `praise`, unless it is a bare verdict or a question.
    side: str | None
    cause_id: int | None


class Wording(NamedTuple):
    """How one comment puts a cause."""

    sentence: str
    target: str | None
    # How well it fits the cause, and the chance that it could stand as a name.
    fit: float
    title: float
    language: str = "en"


class CauseWordings(NamedTuple):
    """What a cause's name is made from."""

    statement: str | None
    wordings: list[Wording]
    # What a teacher has called it, and whether one has renamed it, merged it or added to it.
    given_name: str | None = None
    is_arranged: bool = False
    # What a large model has called it.
    proposed_name: str | None = None


class QuotableSentence(NamedTuple):
    id: int
    comment_id: int
    text: str
    sentiment: str
    act: str
    language: str = "en"


class SurveyQuestion(NamedTuple):
    """A question. One numbered 0 has no text, and stands for all that fewer than five answered."""

    id: int
    survey: str
    number: int
    text: str
    latest: str
    # The id of the question that this one asks more about.
    follows: int | None = None


class Excerpt(NamedTuple):
    """A sentence that may be quoted. `start` and `end` are the point's place within it."""

    ref: str
    sentence: str
    start: int
    end: int
    target: str | None
    confidence: float
    # How well the point fits its cause.
    fit: float
    source: str
    place: str | None
    question: str | None
    day: date | None
    url: str | None
    # The sentiment of the whole sentence.
    tone: str | None = None


class OptionCount(NamedTuple):
    """An option, and how many picked it or, in a ranking, put it first."""

    label: str
    count: int  # type: ignore[assignment]
    score: float | None = None
    agrees: bool = False


@dataclass(frozen=True)
class Rating:
    """How a class answered a closed question. Only a scale has a mean."""

    question: SurveyQuestion
    # Of the students who answered. On a scale, it leaves out "Not applicable" and the like.
    count: int
    mean: float | None
    low: float | None
    high: float | None
    kind: QuestionKind = "scale"
    good_end: End | None = None
    end_labels: tuple[str, ...] = ("", "")
    options: tuple[OptionCount, ...] = ()
    of_agreement: bool = False

    @property
    def scores(self) -> list[float]:
        """The score of each answer that has one."""
        return [o.score for o in self.options if o.score is not None for _ in range(o.count)]

    @property
    def agreeing(self) -> int | None:
        """How many agree, on a scale of agreement."""
        if self.kind != "scale" or not self.of_agreement:
            return None
        return sum(option.count for option in self.options if option.agrees)


class MarkedPoint(NamedTuple):
    """A point, with its place in its comment."""

    id: int
    start: int
    end: int
    kind: str
    topic: str | None
    side: str | None
    cause_id: int | None

    @property
    def label(self) -> str:
        """Its kind, but `problem` for a complaint that gives a reason."""
        return "problem" if self.side == "problem" and self.kind != "suggestion" else self.kind

    @property
    def listed_as(self) -> str | None:
        """The kind of section that lists its cause, if it can have one."""
        return LISTED_AS.get(self.side or self.kind)


class WholeComment(NamedTuple):
    """A comment that may be quoted. Only a post has a `day`."""

    id: int
    key: str
    text: str
    source: str
    place: str | None
    day: date | None
    url: str | None
    sentence_starts: list[int]
    points: list[MarkedPoint]

    def ref(self, point: MarkedPoint | None = None) -> str:
        """Names it, or one of its points, for `store.writing.corrections`."""
        return f"{self.key}:{point.start}:{point.end}" if point else f"{self.key}:0:0"


class Note(NamedTuple):
    day: date
    text: str
