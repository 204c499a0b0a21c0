"""`backrow report`"""

from contextlib import closing

import click

from bot.commands.shared import course_option, say, write_output
from bot.config import home, load_config
from reports.render.html.report import render_report
from store.database import Store


@click.command()
@course_option
@click.option("-o", "--output", metavar="FILE", required=True, help="`-` for standard output.")
def report(course: str, output: str) -> None:
    """Write a course's report, as one HTML file that loads nothing from outside."""
    today = load_config(home()).now().date()
    with closing(Store(home())) as store, store.snapshot():
        page = render_report(store, course, today)
    write_output(output, page.encode())
    if output != "-":
        say(f"Wrote {output}. It quotes students, so share it with the course's staff only.")
