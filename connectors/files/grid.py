"""CSV, XLSX and JSON as rows of strings."""

import csv
import html
import io
import json
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice
from typing import Any

from bs4.dammit import UnicodeDammit

from connectors.files import limits
from domain.errors import BackrowError

# Its number as a spreadsheet shows it, and its cells.
Row = tuple[int, list[str]]

_FORMATS = "Give a CSV, TSV, XLSX or JSON Lines file, or a Slack export ZIP."
_SEPARATORS = ",\t;|"
_NO_SEPARATOR = "\x1f"
_END = "\x1eend"
_SPREADSHEET_ROWS = 1_048_576


def decode(data: bytes) -> str:
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup or ""
    if re.match(r"\s*<[!?a-z]|%PDF|[^\r\n]*[\0-\x08]", text[:1000]):
        raise BackrowError(f"The file is not a table. {_FORMATS}")
    if data and decoded.contains_replacement_characters:
        raise BackrowError('The file has an unknown encoding. Save it as "CSV UTF-8".')
    return text


def csv_rows(text: str) -> Iterator[Row]:
    separator = max(_SEPARATORS + _NO_SEPARATOR, key=lambda s: _fit(text[:100_000], s))
    # The reader lets an unclosed quote swallow the rest, so look for a last line of our own.
    records = _records(chain(_lines(text), ["\n", _END]), separator)
    number, cells = 0, [""]
    try:
        for number, cells in enumerate(records, 1):
            if cells != [_END]:
                yield number, cells
    except csv.Error:
        raise limits.cell_too_long(number + 1) from None
    if cells != [_END]:
        raise BackrowError(
            f"Row {number} opens a quotation mark that is never closed. "
            "Close it, or download the file again if it was cut short."
        )


def _lines(text: str) -> Iterable[str]:
    # StringIO would hold four bytes a character.
    return io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")


def _records(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _fit(sample: str, separator: str) -> tuple[float, int]:
    """How evenly it splits the rows. Unlike a separator, a comma in prose has a space after it."""
    if separator == _NO_SEPARATOR:
        return 0.5, 0
    records = csv.reader(_lines(sample), delimiter=separator)
    rows = [row for row in islice(records, 50) if any(map(str.strip, row))]
    split = list(dropwhile(lambda row: len(row) < 2, rows))
    if not split:
        return 0, 0
    tight = sum(any(not cell.startswith(" ") for cell in row[1:]) for row in split)
    is_table = tight >= max(2, len(split) / 2) or (
        all(len(row) > 1 for row in rows) and (len(rows[0]) > 2 or "?" not in rows[0][-1])
    )
    widths = Counter(len(row) for row in split if len(row) > 1)
    return max((count, width) for width, count in widths.items()) if is_table else (0, 0)


def sheets(data: bytes) -> Iterator[Iterator[Row]]:
    """Formulas are read as typed: Moodle writes an answer that starts with "=" as one."""
    import openpyxl

    def rows(sheet: Any) -> Iterator[Row]:
        # Exporters state wrong sizes, which would cut rows off.
        sheet.reset_dimensions()
        try:
            values = islice(sheet.iter_rows(values_only=True), _SPREADSHEET_ROWS)
            for number, row in enumerate(values, 1):
                yield number, [_typed(_string(value)) for value in row]
        except Exception:
            raise _damaged_workbook() from None

    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    except Exception:
        # openpyxl has no error of its own for a damaged file.
        raise _damaged_workbook() from None
    return (rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible")


def _typed(cell: str) -> str:
    """A formula has lost Moodle's escaping, which is put back to be undone with the rest."""
    return html.escape(cell) if cell.startswith("=") else cell


def _damaged_workbook() -> BackrowError:
    return BackrowError("The workbook is damaged. Download it again, or save it as CSV.")


def is_json(text: str) -> bool:
    """Even below a stray first line. A heading such as "[Optional] Comments" is no list."""
    return bool(re.match(r'\s*(\{|\[\s*[\[\]{]|[#`/].*\n\s*\{")', text))


def json_rows(text: str) -> Iterator[Row]:
    """A heading row of every field name, then a row an object."""
    positions: dict[str, int] = {}
    rows = []
    for number, record in _objects(text):
        if not isinstance(record, dict):
            raise BackrowError(f'Record {number} is not an object such as {{"text": "..."}}.')
        cells = {positions.setdefault(k, len(positions)): _string(v) for k, v in record.items()}
        rows.append((number, [cells.get(position, "") for position in range(len(positions))]))
        limits.check(len(rows), limits.MAX_ROWS, "rows")
        limits.check(len(rows) * len(positions), limits.MAX_CELLS, "cells")
    return chain([(0, [_string(name) for name in positions])], rows)


def _objects(text: str) -> Iterator[tuple[int, object]]:
    if text.lstrip().startswith("["):
        # Moodle wraps its list of posts in another.
        items = (item if isinstance(item, list) else [item] for item in _parse(text, 1))
        return enumerate(chain.from_iterable(items), 1)
    lines = enumerate(_lines(text), 1)
    return ((number, _parse(line.strip(), number)) for number, line in lines if line.strip())


def _parse(text: str, line: int) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        line += getattr(error, "lineno", 1) - 1
        raise BackrowError(
            f"Line {line} is not valid JSON. Correct it: each line holds one whole object."
        ) from None


def _string(value: object) -> str:
    if value is None or isinstance(value, list | dict):
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    # JSON can spell half an emoji, which no later step could store.
    return str(value).encode(errors="replace").decode()
