"""A survey as a plain table, so that a file can be compared with what is stored."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

# A text with so many words is seldom written twice.
WORDS_OF_ITS_OWN = 4


class Text(NamedTuple):
    """A written answer, known by its digest."""

    digest: bytes


@dataclass(frozen=True)
class Row:
    """One response. Its answers are by column: a `Text`, or the labels that were picked."""

    answers: dict[int, Hashable]
    words: dict[Text, list[str]]
    # Each is a keyed hash, or None where the file has no such thing.
    cells: Hashable = None
    id: Hashable = None
    author: Hashable = None
    time: Hashable = None

    @property
    def own_texts(self) -> list[Text]:
        """Its texts that are long enough to tell it from any other response."""
        return [text for text, words in self.words.items() if len(words) >= WORDS_OF_ITS_OWN]

    def within(self, columns: dict[int, int]) -> "Row":
        """Keeps the answers in these columns, each under its new number."""
        answers = {columns[at]: answer for at, answer in self.answers.items() if at in columns}
        words = {text: words for text, words in self.words.items() if text in answers.values()}
        return replace(self, answers=answers, words=words)


def column(rows: Iterable[Row], number: int) -> Counter[Hashable]:
    """Counts the answers in one column."""
    return Counter(row.answers[number] for row in rows if number in row.answers)


def columns(rows: Iterable[Row]) -> set[int]:
    """Returns the numbers of the columns that hold an answer."""
    return {number for row in rows for number in row.answers}


def without(rows: list[Row], trait: str) -> list[Row]:
    """Returns the rows as if their file had no ids, authors or times."""
    return [replace(row, **{trait: None}) for row in rows]  # type: ignore[arg-type]
