"""`backrow backup`"""

from contextlib import closing
from pathlib import Path

import click

from bot.commands.shared import say
from bot.config import CONFIG_FILE, home, load_config
from domain.errors import BackrowError
from store.database import DATABASE_FILE, Store
from store.files import OWNER_ONLY, write_whole


@click.command()
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
def backup(folder: Path | None) -> None:
    """Copy the database, its key and the config to FOLDER, by default under the home's backups."""
    if not (home() / DATABASE_FILE).exists():
        raise BackrowError(f"There is no database in {home()}. Check BACKROW_HOME.")
    folder = folder or home() / "backups" / f"{load_config(home()).now():%Y-%m-%d-%H%M%S}"
    with closing(Store(home())) as store:
        store.backup(folder)
    if (home() / CONFIG_FILE).exists():
        write_whole(folder / CONFIG_FILE, (home() / CONFIG_FILE).read_bytes(), OWNER_ONLY)
    click.echo(folder)
    say("To restore, stop Backrow and point BACKROW_HOME at a copy of that folder.")
