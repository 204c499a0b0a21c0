"""What a caller may say about a file, and what it hears back."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from domain.batch import Batch
from domain.labels import Source

# An "unsure" column is left out, though it may hold comments or a choice.
Kind = Literal["text", "rating", "choice", "question", "identifier", "date", "unsure", "other"]


@dataclass(frozen=True)
class FileOptions:
    """Columns are positions from 0. Naming one overrules the decision for that column alone."""

    source: Source = "survey"
    text_columns: Collection[int] = ()
    rating_columns: Collection[int] = ()
    choice_columns: Collection[int] = ()
    ignore_columns: Collection[int] = ()
    date_column: int | None = None
    question_column: int | None = None
    day_first: bool | None = None
    # Keeps this survey apart from another with the same questions.
    survey: str | None = None
    channels: Collection[str] = ()
    # Ids, addresses or names.
    staff: Collection[str] = ()


@dataclass(frozen=True)
class Column:
    """What a column was taken for. One that holds answers to many questions is listed for each."""

    position: int
    heading: str
    kind: Kind


@dataclass(frozen=True)
class FileReading:
    """A file's batch, and an account of its rows and columns."""

    batch: Batch
    # The rows that went into the batch. Several may make one response.
    rows_read: int
    columns: list[Column] = field(default_factory=list)
    # The numbers of all other rows but the headings, by the reason.
    left_out: dict[str, list[int]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def responses(self) -> int:
        """How many survey responses and posts the batch has."""
        return len(self.batch.posts) + sum(len(s.responses) for s in self.batch.surveys)

    def positions(self, kind: Kind) -> list[int]:
        """The columns of this kind."""
        return sorted({column.position for column in self.columns if column.kind == kind})
