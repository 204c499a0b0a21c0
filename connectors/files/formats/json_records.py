"""JSON and JSON Lines as records, and records as rows."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from connectors.files import limits
from connectors.files.account import Row
from connectors.files.formats.separated import lines
from domain.errors import BackrowError

Record = dict[str, Any]


def is_json(text: str) -> bool:
    """Even below a stray first line. A heading such as "[Optional] Comments" is no list."""
    return bool(re.match(r'\s*(\{\s*["}]|\[\s*[\[\]{]|[#`/].*\n\s*\{")', text))


def json_records(text: str) -> list[tuple[int, Record]]:
    """Each object with its number: those of a list, or one a line."""
    limits.check(text.count("{") + text.count("["), 4 * limits.MAX_ROWS, "records")
    records = []
    for number, record in _objects(text):
        if not isinstance(record, dict):
            raise BackrowError(f'Record {number} is not an object such as {{"text": "..."}}.')
        records.append((number, record))
        limits.check(len(records), limits.MAX_ROWS, "rows")
    return records


def record_rows(records: Iterable[tuple[int, Record]]) -> Iterator[Row]:
    """A heading row of every field name, then a row for each record."""
    positions: dict[str, int] = {}
    rows = []
    for number, record in records:
        cells = {positions.setdefault(k, len(positions)): _string(v) for k, v in record.items()}
        rows.append((number, [cells.get(position, "") for position in range(len(positions))]))
        limits.check(len(rows) * len(positions), limits.MAX_CELLS, "cells")
    return chain([(0, [_string(name) for name in positions])], rows)


def _objects(text: str) -> Iterator[tuple[int, object]]:
    if not re.match(r"\s*(\[|\{\s*\n)", text):
        numbered = enumerate(lines(text), 1)
        return ((number, _parse(line.strip(), number)) for number, line in numbered if line.strip())
    whole = _parse(text, 1)
    # Moodle wraps its list of posts in another.
    items = whole if isinstance(whole, list) else [whole]
    return enumerate(chain.from_iterable(i if isinstance(i, list) else [i] for i in items), 1)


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
