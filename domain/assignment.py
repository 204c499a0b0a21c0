"""What a large model is given of a course, and what it makes of that."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from domain.analysis import FoundPoint, Passage, Sentence


class Unassigned(NamedTuple):
    """A quotable comment that no large model has read. Only its sentences and question are sent."""

    id: int
    digest: bytes
    passage: Passage
    sentences: list[Sentence]
    # Those that the small model finds.
    problems: Sequence[FoundPoint] = ()


class KnownProposal(NamedTuple):
    """A problem that the model proposed in an earlier request."""

    id: int
    name: str


@dataclass(frozen=True)
class Assignment:
    """The words of a comment that raise a problem. One comment's never overlap."""

    comment_id: int
    start: int
    end: int
    # The small model's: of a problem that it found in these words, or else of their sentence.
    vector: bytes


@dataclass(frozen=True)
class Proposal:
    """A problem as a large model sees it. `id` is None until it is stored."""

    id: int | None
    name: str
    # The id of the catalogue's statement that it makes, if it makes one.
    statement: str | None
    assignments: list[Assignment]
    # A name that has not passed screening is shown to nobody but the model.
    is_screened: bool = False
