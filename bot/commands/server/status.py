"""`backrow status`"""

from contextlib import closing

import click

from bot.commands.shared import json_option, show, show_json
from bot.config import home
from reports.wording.document import led_by, plain
from reports.wording.imports import holdings_lines
from store.database import Store
from store.reading.holdings import holdings
from store.reading.source_health import failures


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Show what is stored for each course, and which sources are failing."""
    with closing(Store(home())) as store:
        held, failing = holdings(store), failures(store)
    if as_json:
        listed = [{**f._asdict(), "since": f.since.isoformat()} for f in failing]
        show_json({"courses": [course._asdict() for course in held], "failing": listed})
        return
    courses = [line for course in held for line in holdings_lines(course)]
    problems = [
        led_by(f"{f.course}, {f.source}", f", failing since {f.since:%d %b %H:%M %Z}: {f.problem}")
        for f in failing
    ]
    show(
        [
            [plain(f"Home: {home()}")],
            courses or [plain("No course is stored. Run `backrow import` or `backrow sync`.")],
            problems or [plain("No source is failing.")],
        ]
    )
