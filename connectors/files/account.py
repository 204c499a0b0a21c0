"""A file's rows, and the account of those that were left out."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from connectors.files import limits

# Its number as a spreadsheet shows it, and its cells.
Row = tuple[int, list[str]]


@dataclass
class Account:
    """What a reading did that its batch does not show."""

    # Row numbers, by a reason that can follow "left out, as".
    left_out: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    notes: list[str] = field(default_factory=list)

    def leave_out(self, row_number: int, reason: str) -> None:
        """Records that a row is in no response and no post."""
        self.left_out[reason].append(row_number)


def filled_rows(rows: Iterable[Row]) -> list[Row]:
    """The rows that hold something, within the limits."""
    kept: list[Row] = []
    # Most cells repeat, and so can share their memory.
    seen: dict[str, str] = {}
    total = widest = 0
    for row_number, cells in rows:
        total += len(cells)
        limits.check(total, limits.MAX_CELLS, "cells")
        cells = [seen.setdefault(cell, cell) for cell in map(str.strip, cells)]
        if any(cells):
            if max(map(len, cells)) > limits.MAX_CELL_CHARACTERS:
                raise limits.cell_too_long(row_number)
            kept.append((row_number, cells))
            widest = max(widest, len(cells))
            limits.check(len(kept) - 1, limits.MAX_ROWS, "rows")
            limits.check(widest, limits.MAX_COLUMNS, "columns")
            limits.check(widest * len(kept), limits.MAX_CELLS, "cells")
    return kept
