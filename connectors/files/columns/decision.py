"""What a column was found to hold."""

from collections.abc import Sequence
from dataclasses import dataclass

from connectors.files.reading import Kind
from connectors.files.table import Field
from domain.survey import Question


@dataclass(frozen=True)
class Closed:
    """A closed question, and the labels that each row of the table picked."""

    question: Question
    picks: Sequence[tuple[str, ...]]
    # How many answers were typed in place of an option, and are counted as "Other".
    typed: int = 0

    @property
    def kind(self) -> Kind:
        """What the columns that hold it are called."""
        return "rating" if self.question.kind == "scale" else "choice"


@dataclass(frozen=True)
class Decision:
    """Columns that hold one closed question between them share its `closed`."""

    field: Field
    kind: Kind
    closed: Closed | None = None

    @property
    def is_partly_typed(self) -> bool:
        """Whether it is a choice in which some answers were taken for none of the options."""
        return bool(self.closed and self.closed.typed)


def as_closed(field: Field, closed: Closed) -> Decision:
    """The decision that this column holds that question, or part of it."""
    return Decision(field, closed.kind, closed)
