"""`backrow concerns`"""

from contextlib import closing

import click

from bot.commands.shared import say, show
from bot.config import home, load_config
from reports.wording.concerns import CAVEAT, concern_lines
from reports.wording.document import note
from reports.wording.phrases import count
from store.database import Store
from store.reading.concerns import unrouted_concerns
from store.writing.outbox import mark_sent


@click.command()
@click.option("--done", is_flag=True, help="They are dealt with: show them for the last time.")
def concerns(done: bool) -> None:
    """Show the signs of risk and reports of harassment that have reached no contact.

    They are for someone who does not teach the course.
    """
    with closing(Store(home())) as store:
        if not (waiting := unrouted_concerns(store)):
            say("No sign of risk is waiting. Backrow is no safety service, and can miss some.")
            return
        show([*(concern_lines(concern, whole=True) for concern in waiting), [note(CAVEAT)]])
        if not done:
            say("Once they are dealt with, run `backrow concerns --done`.")
            return
        now = load_config(home()).now()
        for concern in waiting:
            mark_sent(store, concern.key, now)
    say(f"Marked {count(len(waiting))} as dealt with.")
