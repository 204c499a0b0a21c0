"""`backrow digest`"""

import asyncio
from contextlib import closing
from datetime import date

import click

from bot.commands.shared import course_option, json_option, say, show, show_json
from bot.config import home, load_config
from domain.errors import BackrowError
from lexicons.locales.speaking import speaking
from reports.findings.digest import latest_digest
from reports.findings.records import Finding
from reports.render import json_output
from reports.wording.digests import digest_document
from store.database import Store


@click.command()
@course_option
@json_option
@click.option("--send", is_flag=True, help="Also send it to the course's staff.")
def digest(course: str, as_json: bool, send: bool) -> None:
    """Print the digest of the course's latest week, or of the survey that fills it."""
    config = load_config(home())
    today = config.now().date()
    with speaking(config.language_of(course)):
        with closing(Store(home())) as store, store.snapshot():
            finding = latest_digest(store, course, today)
        if as_json:
            show_json(json_output.as_json(finding))
        else:
            show(digest_document(finding, today))
    if send:
        sent = asyncio.run(_send(finding, today))
        say("Sent." if sent else "This digest was already sent today.")


async def _send(finding: Finding, today: date) -> bool:
    # Imported here, as the network libraries would double the time that printing takes.
    from bot.app import open_app
    from bot.service.courses import discover_courses
    from bot.service.digests import send_digest

    course, until = finding.course, finding.query.until or today
    async with open_app(home()) as app:
        await discover_courses(app)
        if course not in app.courses:
            raise BackrowError(f"Add [courses.{course}] to the config, to say who its staff are.")
        return await send_digest(app, course, until, f"digest/{course}/{until}/on {today}")
