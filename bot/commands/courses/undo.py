"""`backrow undo`"""

from contextlib import closing

import click

from bot.commands.shared import confirm, say, show
from bot.config import home
from reports.render.text import as_text
from reports.wording.imports import undo_warning, undone_document
from store.database import Store
from store.writing.erasure import scrub
from store.writing.imports import records


@click.command()
@click.argument("number", type=int)
@click.option("--yes", is_flag=True, help="Do not ask.")
def undo(number: int, yes: bool) -> None:
    """Remove what import NUMBER added, and nothing else. `backrow imports` lists the numbers."""
    with closing(Store(home())) as store:
        record = records.find_import(store, number)
        show(undo_warning(record))
        if not yes:
            confirm("Undo it?", refusal="Nothing was removed.")
        heirs = records.undo(store, number)
        scrub(store)
    say(as_text(undone_document(record, heirs)))
