"""`backrow import`"""

import asyncio
import sys
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import click

from bot.commands.shared import json_option, show, show_json
from bot.commands.storing import store_batch
from bot.config import home
from connectors.files import limits
from connectors.files.reader import FileOptions, read_file
from domain.batch import Batch
from domain.labels import SOURCES
from reports.wording.previews import reading_document
from store.writing.imports.recognition import WhichSurveyError
from store.writing.intake import Import


def _column_option(kind: str, meaning: str) -> Any:
    return click.option(
        f"--{kind}",
        f"{kind}_columns",
        type=click.IntRange(0),
        multiple=True,
        metavar="N",
        help=f"Column N, from 0, {meaning}. May be repeated.",
    )


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--course", help="The course's name. A new name makes a new course.")
@click.option("--source", type=click.Choice(SOURCES), default="survey", help="Of a plain table.")
@_column_option("text", "holds comments")
@_column_option("rating", "holds ratings")
@_column_option("choice", "holds a closed question, whose answers are counted")
@_column_option("ignore", "is to be left out")
@click.option(
    "--date", "date_column", type=click.IntRange(0), metavar="N", help="Column N dates the rows."
)
@click.option(
    "--question",
    "question_column",
    type=click.IntRange(0),
    metavar="N",
    help="Column N says which question each comment answers.",
)
@click.option("--day-first/--month-first", default=None, help="How to read 01/02/2027.")
@click.option("--survey", help="The survey's name: a stored one's to add to it, or a new one.")
@click.option("--channel", "channels", multiple=True, help="Of a Slack export, read only this.")
@click.option("--staff", multiple=True, help="An author whose posts are staff's.")
@click.option("--dry-run", is_flag=True, help="Show how the file is read, and store nothing.")
@json_option
def import_file(
    file: Path, course: str | None, dry_run: bool, as_json: bool, **options: Any
) -> None:
    """Read and analyse FILE: a table, a workbook, a list of comments or a forum's export."""
    course = (course or "").strip()
    if not (course or dry_run):
        raise click.UsageError("Name the course with --course.")
    limits.check(file.stat().st_size, limits.MAX_FILE_BYTES, "bytes")
    reading = read_file(file.read_bytes(), file.name, FileOptions(**options))
    summary: dict[str, Any] = {
        "responses": reading.responses,
        "text_columns": reading.positions("text"),
        "rating_columns": reading.positions("rating"),
        "choice_columns": reading.positions("choice"),
        "unsure_columns": reading.positions("unsure"),
        "rows_read": reading.rows_read,
        "left_out": [{"reason": why, "rows": rows} for why, rows in reading.left_out.items()],
        "notes": reading.notes,
    }
    if not as_json:
        show(reading_document(reading))
    if not dry_run:
        imported = _store_or_ask(course, file.name, reading.batch)
        summary |= {
            "added": imported.comments,
            "import": imported.id,
            "surveys": list(imported.surveys),
            **{
                how: n + getattr(imported.posts, how)
                for how, n in asdict(imported.responses).items()
            },
        }
    if as_json:
        show_json(summary)


def _store_or_ask(course: str, file: str, batch: Batch) -> Import:
    """Stores a batch. On a terminal, it asks which survey a doubtful one is."""
    try:
        return asyncio.run(store_batch(home(), course, file, batch))
    except WhichSurveyError as error:
        if not sys.stdin.isatty():
            raise
        is_same = click.confirm(f"{error.doubt}\nIs it the same survey?", default=None, err=True)
        title = error.stored if is_same else error.fresh
    named = [s if s.named else replace(s, title=title, named=True) for s in batch.surveys]
    return asyncio.run(store_batch(home(), course, file, replace(batch, surveys=named)))
