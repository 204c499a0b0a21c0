"""`backrow analyze`"""

import json
import sys
from collections.abc import Iterable, Iterator
from itertools import tee
from typing import IO

import click
from pydantic import BaseModel, Field, JsonValue, ValidationError

from bot.commands.models.options import model_option
from bot.models import load_analyzer
from domain.analysis import LONGEST_COMMENT, Analysis, Passage
from domain.errors import BackrowError
from domain.labels import Source
from nlp.output import as_json
from nlp.workers import Workers


class Input(BaseModel):
    id: JsonValue = None
    text: str = Field(max_length=LONGEST_COMMENT)
    source: Source | None = None
    question: str | None = Field(None, max_length=LONGEST_COMMENT)


@click.command()
@click.argument("file", type=click.File(encoding="utf-8-sig"))
@model_option
def analyze(file: IO[str], models: tuple[str, ...]) -> None:
    """Print an analysis of each line of FILE, which is JSON Lines; - is standard input."""
    workers = Workers(load_analyzer(models))
    faults: list[str] = []
    rows, ahead = tee(_read(file, faults))
    analyses = workers.stream(Passage(row.text, row.source, row.question) for row in ahead)
    for row, analysis in zip(rows, analyses, strict=True):
        if analysis is None:
            faults.append(f"The text with id {row.id!r} could not be analysed.")
        sys.stdout.write(json.dumps({"id": row.id} | as_json(analysis or Analysis("und"))) + "\n")
    if faults:
        others = f" There are {len(faults) - 1} more faults." if faults[1:] else ""
        raise BackrowError(f"{faults[0]}{others} Every other line was analysed.")


def _read(lines: Iterable[str], faults: list[str]) -> Iterator[Input]:
    try:
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    yield Input.model_validate_json(line)
            except ValidationError as error:
                fault = error.errors(include_input=False)[0]
                field = "".join(f"`{name}`: " for name in fault["loc"])
                faults.append(
                    f'Line {number} is not like {{"text": "..."}}: {field}{fault["msg"]}.'
                )
    except UnicodeDecodeError:
        raise BackrowError("The file is not UTF-8 text. Save it again as UTF-8.") from None
