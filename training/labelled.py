"""Reads labelled comments from JSON Lines or CSV, as rows in the corpora's form."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ValidationError, create_model

from connectors.files.formats.decoding import decode
from connectors.files.formats.separated import csv_rows
from domain.errors import BackrowError
from domain.labels import AREAS, EMOTIONS, POLARITIES, SOURCES, TOPICS
from training.scoring import EKMAN, Row

# GoEmotions' finer labels count as the emotion that they are grouped under.
EMOTION_OF = {fine: name for name, group in EKMAN.items() for fine in group}
EMOTION_OF |= {"confusion": "confusion", "neutral": ""}
OPINION_COLUMNS = ("phrase", "target", "polarity", "topic", "point")


def _one_of(names: Sequence[str]) -> AfterValidator:
    def known(label: str) -> str:
        if (label := label.strip().lower()) not in names:
            raise ValueError(f"use one of {', '.join(names)}")
        return label

    return AfterValidator(known)


def _emotions(labels: list[str]) -> list[str]:
    found = {EMOTION_OF.get(label.strip().lower()) for label in labels}
    if None in found:
        raise ValueError(f"use any of {', '.join(EMOTIONS)}, or neutral")
    return [name for name in EMOTIONS if name in found]


class _Target(BaseModel):
    target: str | None = None
    phrase: str | None = None


class _Opinion(BaseModel):
    target: str | None = None
    phrase: str
    polarity: Annotated[str, _one_of(POLARITIES)]
    topic: Annotated[str, _one_of(TOPICS)]
    point: str | None = None


class _Text(BaseModel):
    text: str
    source: Annotated[str, _one_of(SOURCES)] | None = None
    question: str | None = None


# Each task's field, and the form that it must have. Fields of other tasks are not read.
LABELS: dict[str, tuple[str, Any]] = {
    "sentiment": ("sentiment", Annotated[str, _one_of(POLARITIES)]),
    "area": ("area", Annotated[str, _one_of(AREAS)]),
    "emotions": ("emotions", Annotated[list[str], AfterValidator(_emotions)]),
    "targets": ("opinions", list[_Target]),
    "opinions": ("opinions", list[_Opinion]),
}


def read_rows(path: Path) -> list[Row]:
    """Reads each line of a corpus or of predictions, whatever its fields."""
    try:
        rows = [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
    except ValueError:
        raise BackrowError(f"{path} is not JSON Lines: one JSON object a line.") from None
    if not all(isinstance(row, dict) for row in rows):
        raise BackrowError(f"Each line of {path} must be a JSON object.")
    return rows


def read(path: Path, tasks: Sequence[str]) -> list[Row]:
    """Reads the rows that have a text, each with whichever of the tasks' labels it is given."""
    labels = dict(LABELS[task] for task in tasks)
    optional: dict[str, Any] = {field: (kind | None, None) for field, kind in labels.items()}
    form = create_model("Row", __base__=_Text, **optional)
    try:
        text = decode(path.read_bytes()).text
        rows = _json_rows(text, form) if text.lstrip().startswith("{") else _csv_rows(text, form)
    except OSError as error:
        raise BackrowError(f"{path} cannot be read: {error.strerror}.") from error
    except BackrowError as error:
        raise BackrowError(f"{path}: {error}") from None
    rows = [row for row in rows if row["text"].strip()]
    for field in labels:
        if not any(row.get(field) for row in rows):
            column = f"`{field}`" if field != "opinions" else "`opinions` (in a CSV, `target`)"
            raise BackrowError(f"{path} has no row with both `text` and {column}. Add them.")
    return rows


def _json_rows(text: str, form: type[BaseModel]) -> list[Row]:
    lines = enumerate(text.split("\n"), 1)
    return [_checked(f"Line {n}", form.model_validate_json, s) for n, s in lines if s.strip()]


def _csv_rows(text: str, form: type[BaseModel]) -> list[Row]:
    """A table of opinions has a row for each, and repeats the comment's text."""
    rows: list[Row] = []
    for number, record in _records(text):
        row = _checked(f"Row {number}", form.model_validate, record)
        if "opinions" in row and rows and rows[-1]["text"] == row["text"]:
            rows[-1]["opinions"] += row["opinions"]
        else:
            rows.append(row)
    return rows


def _records(text: str) -> Iterator[tuple[int, Row]]:
    table = csv_rows(text)
    headings = [heading.strip().lower() for heading in next(table, (0, []))[1]]
    if "text" not in headings:
        raise BackrowError("Give JSON Lines, or a CSV whose first row names a `text` column.")
    for number, cells in table:
        record: Row = {"text": ""}
        record |= {h: cell for h, cell in zip(headings, cells, strict=False) if cell.strip()}
        if "emotions" in record:
            record["emotions"] = re.findall(r"\w+", record["emotions"])
        if {"target", "phrase"} & set(headings):
            opinion = {column: record[column] for column in OPINION_COLUMNS if column in record}
            record["opinions"] = [opinion] if opinion else []
        yield number, record


def _checked(where: str, validate: Callable[[Any], BaseModel], given: Any) -> Row:
    """The message leaves out the value, which may be a student's words."""
    try:
        return validate(given).model_dump(exclude_none=True)
    except ValidationError as error:
        fault = error.errors()[0]
        if not (fields := [part for part in fault["loc"] if isinstance(part, str)]):
            raise BackrowError(f"{where} is not a whole JSON object. Correct it.") from None
        advice = fault["msg"].removeprefix("Value error, ").lower()
        raise BackrowError(f"{where} needs a valid `{fields[-1]}`: {advice}.") from None
