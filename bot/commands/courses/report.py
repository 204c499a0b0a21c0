"""`backrow report`"""

from contextlib import closing

import click

from bot.commands.shared import course_option, say, write_output
from bot.config import home, load_config
from lexicons.locales.speaking import speaking
from reports.render.html.report import render_report
from reports.render.word.review import render_review
from store.database import Store
from store.writing.courses import link_runs


@click.command()
@course_option
@click.option("-o", "--output", metavar="FILE", required=True, help="`-` for standard output.")
def report(course: str, output: str) -> None:
    """Write a course's report as one HTML file, or to a .docx a course review to edit."""
    config = load_config(home())
    today = config.now().date()
    with closing(Store(home())) as store:
        link_runs(store, config.earlier_runs())
        with store.snapshot(), speaking(config.language_of(course)):
            if output.lower().endswith(".docx"):
                file = render_review(store, course, today)
            else:
                file = render_report(store, course, today).encode()
    write_output(output, file)
    if output != "-":
        say(f"Wrote {output}. It quotes students, so share it with the course's staff only.")
