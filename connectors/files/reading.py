"""What a caller may say about a file, and what it hears back."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from domain.batch import Batch
from domain.labels import Source

Kind = Literal["text", "rating", "choice", "identifier", "date", "other"]


@dataclass(frozen=True)
class FileOptions:
    """Columns are positions from 0. Naming one overrules the decision for that column alone."""

    source: Source = "survey"
    text_columns: Collection[int] = ()
    rating_columns: Collection[int] = ()
    ignore_columns: Collection[int] = ()
    day_first: bool | None = None
    # Keeps this survey apart from another with the same questions.
    survey: str | None = None
    channels: Collection[str] = ()
    # Ids, addresses or names.
    staff: Collection[str] = ()


@dataclass(frozen=True)
class Column:
    position: int
    heading: str
    kind: Kind


@dataclass(frozen=True)
class FileReading:
    """`responses` counts the batch's survey responses and posts."""

    batch: Batch
    responses: int
    text_columns: list[int] = field(default_factory=list)
    rating_columns: list[int] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
