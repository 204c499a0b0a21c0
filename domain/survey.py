"""A survey as a connector hands it over: its questions, and each student's answers."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from domain.person import Person

# A "scale" has earned a mean. The answers to a "single" or "multiple" choice are only counted.
QuestionKind = Literal["text", "scale", "single", "multiple", "ranking", "number"]
End = Literal["low", "high"]

_FOLLOW_UP = re.compile(
    r"(previous|preceding|last|above) (question|answer|rating)|(question|answer|rating) above"
    r"|\b(your|this|that) (choice|answer|rating|response|score|selection)s?\W*$"
    r"|^\W*if (so|yes|no|not)\b|^\W*(please )?"
    r"(why( or why not| not)?|explain( why)?|elaborate|specify|tell us (why|more))"
    r"( if you \w+)?\W*$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Option:
    """An answer that can be picked, in the survey's own words.

    Only the options of a scale or a number have a `score`, and "Not applicable" never has one.
    """

    label: str
    score: float | None = None
    # On a scale of agreement, whether picking it is agreeing.
    agrees: bool = False


@dataclass(frozen=True)
class Question:
    """One question. A file shows only the options that somebody picked."""

    text: str
    # A scale's lowest and highest score, where they are known.
    scale: tuple[float, float] | None = None
    kind: QuestionKind = "text"
    # By rising score where they have scores, and the others last.
    options: tuple[Option, ...] = ()
    # The favourable or agreeing end of a scale. Bare numbers do not show one.
    good_end: End | None = None
    # What the heading or the options call the scale's low and high end, or "" where they do not.
    end_labels: tuple[str, str] = ("", "")
    # The position of the question that this one asks more about, as "Why?" does.
    follows: int | None = None
    # The id that a live source gave it, which a mended typo leaves alone.
    id: str | None = None

    def unscored(self) -> "Question":
        """The same question as a single choice, whose answers are only counted."""
        options = tuple(Option(option.label) for option in self.options)
        return Question(self.text, kind="single", options=options, follows=self.follows)


@dataclass(frozen=True)
class Response:
    """One student's answers, by position in the survey's questions. Blanks are left out.

    A live source's `key` is its identity. A file's is a digest of the row's author and answers,
    numbered among rows that are alike, so it changes when a column or an answer does, and another
    run of the survey can repeat it. Databases of format 1 hold responses under these keys.
    """

    key: str
    texts: dict[int, str] = field(default_factory=dict)
    author: Person | None = None
    submitted: datetime | None = None
    # The labels picked in each closed question: one, several, or a ranking's from first to last.
    choices: dict[int, tuple[str, ...]] = field(default_factory=dict)
    # Each address, id and name that a file has for the author.
    identifiers: tuple[Person, ...] = ()
    # The id that a file's tool gave it for good. With none, it is known only by its cells.
    id: str | None = None


@dataclass(frozen=True)
class Survey:
    """Every question in order, but for those about the student, such as age, gender or team.

    A file's `key` is a digest of its questions and of the name that the user gave it, if any.
    Databases of format 1 hold surveys under these keys.
    """

    key: str
    title: str
    questions: list[Question]
    responses: list[Response]
    closed: bool = False
    # A whole read: a stored response that is not among these was deleted at the source.
    complete: bool = False
    # Nothing joins a student's answers, so responses to different questions may be one student's.
    unjoined: bool = False
    # The user or the file itself gave the title, which then says which survey this is.
    named: bool = False

    def in_context(self, position: int) -> str:
        """A question that stands alone: "Please explain your choice" gains the one before it."""
        question = self.questions[position]
        before = "" if question.follows is None else self.questions[question.follows].text
        return question.text if question.text.startswith(before) else f"{before} {question.text}"


def is_follow_up(text: str) -> bool:
    """Whether a question only asks more about the one before it."""
    return bool(_FOLLOW_UP.search(text))
