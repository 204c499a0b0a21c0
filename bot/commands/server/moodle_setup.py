"""`backrow moodle-setup`"""

from pathlib import Path

import click

from bot.commands.shared import say
from connectors.moodle.admin.handout import SCRIPT, handout
from store.files import write_whole

NEXT = f"""
Copy {SCRIPT} to Moodle's server, and run it there as the web server's user:

  sudo -u www-data php {SCRIPT} --moodle=/var/www/moodle --all-courses

With no shell there, import the two role presets instead, as docs/moodle.md describes."""


@click.command("moodle-setup")
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
def moodle_setup(folder: Path) -> None:
    """Write to FOLDER the script that prepares a Moodle site for Backrow, and the role presets."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in handout().items():
        write_whole(folder / name, text.encode())
        click.echo(folder / name)
    say(NEXT)
