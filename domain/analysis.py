"""What the NLP core says about a text. Offsets are characters of that text."""

from dataclasses import dataclass, field

from domain.labels import Act, Polarity, Source

# In characters: some forty pages.
LONGEST_COMMENT = 100_000


@dataclass(frozen=True, slots=True)
class Passage:
    """A text to analyse, with where it was written and the survey question that it answers."""

    text: str
    source: Source | None = None
    question: str | None = None

    def is_pasted(self, sentence: str) -> bool:
        """Says whether a sentence is the survey question, pasted. A word or two is an answer."""
        is_whole = sentence.endswith("?") or len(sentence.split()) > 4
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
    # `question` or `suggestion`, where it is grouped with others of that kind.
    asks: str | None = None
    vector: bytes = b""


@dataclass(slots=True)
class Analysis:
    """`sentiment` is None where no model covers the language."""

    language: str
    sentiment: Polarity | None = None
    score: float = 0.0
    opinions: list[Opinion] = field(default_factory=list)
    sentences: list[Sentence] = field(default_factory=list)
    area: str | None = None
    emotions: list[str] = field(default_factory=list)
    attention: float = 0.0
    flags: list[str] = field(default_factory=list)
    # No model could look for flags in all of it, so it may not be quoted.
    unscreened: bool = False
    # The start and end of each stretch that raised `wellbeing`, the surest first.
    alarms: list[tuple[int, int]] = field(default_factory=list)
