"""`backrow export`"""

import io
import sys
from contextlib import closing

import click

from bot.commands.shared import course_option, write_output
from bot.config import home
from reports.render.tables import WRITERS
from store.database import Store
from store.reading.course import CourseReader


@click.command()
@course_option
@click.option("--format", "form", type=click.Choice(WRITERS), help="Default: by FILE, or jsonl.")
@click.option("-o", "--output", metavar="FILE", default="-", help="Default: standard output.")
@click.option("--corrections", is_flag=True, help="Only what teachers corrected, for `train`.")
def export(course: str, form: str | None, output: str, corrections: bool) -> None:
    """Write one row a comment, under the privacy rules."""
    suffix = output.rpartition(".")[2].lower()
    form = form or (suffix if suffix in WRITERS else "jsonl")
    if form == "xlsx" and output == "-" and sys.stdout.isatty():
        raise click.UsageError("A workbook cannot be shown here. Name a file with -o.")
    with closing(Store(home())) as store, store.snapshot():
        rows = CourseReader(store, course).export(for_training=corrections)
        WRITERS[form](rows, table := io.BytesIO())
    write_output(output, table.getvalue())
