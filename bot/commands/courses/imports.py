"""`backrow imports`"""

from contextlib import closing

import click

from bot.commands.shared import json_option, show, show_json
from bot.config import home
from reports.wording.document import note
from reports.wording.imports import imports_lines
from store.courses import iso
from store.database import Store
from store.writing.imports import records


@click.command()
@click.option("--course", help="Only this course's.")
@json_option
def imports(course: str | None, as_json: bool) -> None:
    """List the files that were imported, the latest first, each with the number that undoes it."""
    with closing(Store(home())) as store:
        listed = records.imports(store, course)
    if as_json:
        show_json([{**record._asdict(), "day": iso(record.day)} for record in listed])
    else:
        how = [note("`backrow undo N` removes what import N added.")] if listed else []
        show([[*imports_lines(listed), *how]])
