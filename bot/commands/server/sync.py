"""`backrow sync`"""

import asyncio

import click

from bot.app import open_app
from bot.commands.shared import say
from bot.commands.storing import analyse_with_progress, finish_large_model
from bot.config import home
from bot.failures import logged
from bot.service import sync as syncing
from bot.service.courses import discover_courses
from bot.service.notices import route_concerns
from domain.errors import BackrowError
from reports.wording.phrases import count
from store.reading.source_health import failures


@click.command()
@click.option("--full", is_flag=True, help="Read everything again, to find edits and deletions.")
def sync(full: bool) -> None:
    """Read Moodle and Slack once, and analyse what is new."""
    asyncio.run(_sync(full))


async def _sync(full: bool) -> None:
    async with open_app(home()) as app:
        await discover_courses(app)
        if not app.courses:
            raise BackrowError(f"The config in {home()} names no course. Run `backrow init`.")
        async with app.pipeline.analysing_meanwhile():
            added = await syncing.sync(app, full=full)
        await analyse_with_progress(app.pipeline, app.db)
        await app.pipeline.tidy()
        with logged("pass on concerns"):
            await route_concerns(app)
        await finish_large_model(app.pipeline)
        say(f"Read {count(len(app.courses), 'course')}: {count(added)} new or changed.")
        if failing := [f for f in await app.db.read(failures) if f.course in app.courses]:
            raise BackrowError(f"{count(len(failing), 'source')} failed. Run `backrow doctor`.")
