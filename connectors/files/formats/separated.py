"""Text that commas, tabs, semicolons or bars separate, as rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import dropwhile, islice

from connectors.files import limits
from connectors.files.account import Row
from domain.errors import BackrowError

_SEPARATORS = ",\t;|"
NO_SEPARATOR = "\x1f"


def separator_of(text: str, spaced: bool = True) -> str:
    """The mark that splits the rows most evenly, or NO_SEPARATOR for a single column.

    `spaced` allows for a space after each, as there is after a comma in prose.
    """
    return max(_SEPARATORS + NO_SEPARATOR, key=lambda mark: _fit(text[:100_000], mark, spaced))


def csv_rows(text: str, separator: str | None = None) -> Iterator[Row]:
    """Every row. A quotation mark that would swallow the rows below it is refused."""
    separator = separator or separator_of(text)
    taken: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines(text):
            limits.check(line.count(separator), limits.MAX_CELLS // 10, "cells in a row")
            taken.append(line)
            yield line

    number = 0
    try:
        for number, cells in enumerate(_records(remembered(), separator), 1):
            if len(taken) > 1 or taken[0].count('"') % 2:
                _check_quotes(taken, separator, number)
            elif separator == NO_SEPARATOR and not re.fullmatch(r'\s*"([^"]|"")*"\s*', taken[0]):
                cells = [taken[0]]
            taken.clear()
            yield number, cells
    except csv.Error:
        raise limits.cell_too_long(number + 1) from None


def lines(text: str) -> Iterable[str]:
    """Its lines, however they end."""
    # StringIO would hold four bytes a character.
    return io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")


def _records(source: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(source, delimiter=separator, skipinitialspace=True, strict=strict)


def _check_quotes(record: list[str], separator: str, number: int) -> None:
    padding = re.compile(rf'" +(?={re.escape(separator)}|$)')
    try:
        list(_records((padding.sub('"', line) for line in record), separator, strict=True))
    except csv.Error:
        raise BackrowError(
            f"Row {number} opens a quotation mark that is never closed. "
            "Close it, or download the file again if it was cut short."
        ) from None


def _fit(sample: str, separator: str, spaced: bool) -> tuple[float, int]:
    """How evenly it splits the rows."""
    if separator == NO_SEPARATOR:
        return 0.5, 0
    records = csv.reader(lines(sample), delimiter=separator)
    rows = [row for row in islice(records, 50) if any(map(str.strip, row))]
    below_title = list(dropwhile(lambda row: len(row) < 2, rows))
    split = [row for row in below_title if len(row) > 1]
    # A mark that splits neither the first row nor most others is part of the comments.
    if not split or (len(below_title) < len(rows) and len(split) <= len(rows) / 2 >= len(split[0])):
        return 0, 0
    tight = sum(any(not cell.startswith(" ") for cell in row[1:]) for row in split)
    is_table = tight >= max(2, len(below_title) / 2) or (
        (spaced or separator != ",")
        and len(split) == len(rows)
        and len(set(map(len, rows))) == 1
        and (len(rows[0]) > 2 or "?" not in rows[0][-1])
        and not rows[0][-1].endswith((".", "!"))
    )
    widths = Counter(map(len, split))
    return max((count, width) for width, count in widths.items()) if is_table else (0, 0)
