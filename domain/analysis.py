"""What the NLP core says about a text. Offsets are characters of that text."""

from dataclasses import dataclass, field
from typing import NamedTuple

from domain.labels import Act, Polarity, Side, Source

# In characters: some forty pages.
LONGEST_COMMENT = 100_000


@dataclass(frozen=True, slots=True)
class Passage:
    """A text to analyse, with where it was written and the survey question that it answers."""

    text: str
    source: Source | None = None
    question: str | None = None
    # Some of the other texts of its survey or forum.
    neighbours: tuple[str, ...] = ()

    def is_pasted(self, sentence: str) -> bool:
        """Says whether a sentence is the survey question, pasted. A word or two is an answer."""
        is_whole = sentence.endswith(("?", "？", "؟", "。")) or len(sentence.split()) > 4
        return is_whole and sentence in (self.question or "")


@dataclass(slots=True)
class Opinion:
    phrase: str
    start: int
    end: int
    polarity: Polarity | None = None
    topic: str | None = None
    target: str | None = None
    target_start: int | None = None
    target_end: int | None = None
    confidence: float = 1.0
    # Int8. Opinions that make the same point have similar vectors.
    vector: bytes = b""


@dataclass(slots=True)
class Sentence:
    text: str
    start: int
    end: int
    sentiment: Polarity | None = None
    act: Act | None = None
    # Int8 vectors: of its wording, and of the statement that it makes.
    vector: bytes = b""
    statement_vector: bytes = b""
    # Halfway between the two. It is what a search by meaning goes by.
    blend: bytes = b""
    # The chances that it raises a problem and gives praise. Empty where no model can tell.
    sides: dict[Side, float] = field(default_factory=dict)
    # The chance that it could stand, whole, as the name of a cause.
    title: float = 0.0


@dataclass(slots=True)
class FoundPoint:
    """An opinion, whose kind is its polarity, or a whole complaint, suggestion or question."""

    kind: str
    start: int
    end: int
    vector: bytes
    # The side of the cause that it may join. A bare verdict has none, and nor has a question.
    side: Side | None = None
    topic: str | None = None
    target: str | None = None
    confidence: float = 1.0

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end


class Member(NamedTuple):
    """A stored point, as grouping sees it."""

    id: int
    comment_id: int
    cause_id: int | None
    vector: bytes
    sentence: str
    target: str | None
    title: float
    language: str = "en"
    # Where a large model has assigned it.
    proposal_id: int | None = None


@dataclass(frozen=True)
class Grouping:
    """The points that make one cause, by their row, with how well each fits it."""

    fits: dict[int, float]
    # The id of the catalogue's statement that they make, if it has one.
    statement: str | None = None
    proposal_id: int | None = None


@dataclass(slots=True)
class Analysis:
    """`sentiment` is None where no model covers the language."""

    language: str
    sentiment: Polarity | None = None
    score: float = 0.0
    opinions: list[Opinion] = field(default_factory=list)
    sentences: list[Sentence] = field(default_factory=list)
    # What findings are made of.
    points: list[FoundPoint] = field(default_factory=list)
    area: str | None = None
    emotions: list[str] = field(default_factory=list)
    attention: float = 0.0
    flags: list[str] = field(default_factory=list)
    # No model could look for flags in all of it, so it may not be quoted.
    unscreened: bool = False
    # The start and end of each stretch that raised `wellbeing`, the surest first.
    alarms: list[tuple[int, int]] = field(default_factory=list)
