"""Exported rows as JSON Lines, CSV or a workbook. A student's text is never a formula."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import IO, Any

from xlsxwriter import Workbook

Row = dict[str, Any]
COLUMNS = "text source date survey question url language sentiment score opinions"
FORMULA = re.compile(r"\s*[=+\-@]")
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def write_jsonl(rows: Iterable[Row], file: IO[bytes]) -> None:
    """Writes each row as a line of JSON."""
    file.writelines(json.dumps(row).encode() + b"\n" for row in rows)


def write_csv(rows: Iterable[Row], file: IO[bytes]) -> None:
    """Writes the rows as CSV that a spreadsheet opens safely."""
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")  # Excel needs the mark to see UTF-8
    csv.writer(text).writerows([_not_a_formula(cell) for cell in row] for row in _table(rows))
    text.detach()


def write_xlsx(rows: Iterable[Row], file: IO[bytes]) -> None:
    """Writes the rows as a workbook of one sheet."""
    with Workbook(file, {"in_memory": True}) as workbook:  # or its words go to temporary files
        sheet = workbook.add_worksheet("Comments")
        sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
        sheet.set_column(0, 0, 80)
        sheet.freeze_panes(1, 0)
        for number, row in enumerate(_table(rows)):
            for column, cell in enumerate(row):
                sheet.write(number, column, cell)


def _table(rows: Iterable[Row]) -> Iterator[list[Any]]:
    yield COLUMNS.split()
    for row in rows:
        cells = row | {"opinions": "; ".join(_opinion(opinion) for opinion in row["opinions"])}
        yield [cells[column] for column in COLUMNS.split()]


def _opinion(opinion: Row) -> str:
    words = ": ".join(part for part in (opinion["target"], opinion["phrase"]) if part)
    return f"{opinion['polarity']} on {opinion['topic']}" + (f" ({words})" if words else "")


def _not_a_formula(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    cell = CONTROL.sub("", cell)
    return f"'{cell}" if FORMULA.match(cell) else cell


WRITERS = {"jsonl": write_jsonl, "csv": write_csv, "xlsx": write_xlsx}
