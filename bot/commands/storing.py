"""Stores and analyses for a command, which says how far it has got."""

import sys
from contextlib import closing
from pathlib import Path

import click

from bot.commands.shared import say
from bot.config import load_config
from bot.database import Database
from bot.models import load_analyzer
from bot.service.pipeline import Pipeline
from domain.batch import Batch
from nlp.workers import Workers
from reports.render.text import as_text
from reports.wording.holdings import holdings_lines
from reports.wording.imports import stored_document
from store.reading.holdings import holdings
from store.writing.analyses import count_pending
from store.writing.courses import save_courses
from store.writing.intake import Import


async def store_batch(folder: Path, course: str, file: str, batch: Batch) -> Import:
    """Ingests and analyses a file's batch, and says what became of it."""
    config = load_config(folder)
    workers = Workers(load_analyzer(config.models))
    with closing(Database(folder)) as db:
        await db.write(save_courses, [run.run(name) for name, run in config.courses.items()])
        pipeline = Pipeline(config, db, workers, config.now)
        async with pipeline.analysing_meanwhile():
            imported = await pipeline.import_file(course, file, batch)
        await analyse_with_progress(pipeline, db)
        await finish_large_model(pipeline, [course])
        (held,) = await db.read(holdings, course)
    say(as_text([*stored_document(imported), holdings_lines(held)]))
    return imported


async def analyse_with_progress(pipeline: Pipeline, db: Database) -> None:
    """Analyses all that waits, with a progress bar on a terminal."""
    waiting = await db.read(count_pending, pipeline.version)
    hidden = not (waiting and sys.stderr.isatty())
    with click.progressbar(
        length=waiting, label="Analysing", file=sys.stderr, hidden=hidden
    ) as bar:
        await pipeline.analyse_pending(bar.update)


async def finish_large_model(pipeline: Pipeline, courses: list[str] | None = None) -> None:
    """Waits for the large model, if there is one. Its failure is told, and fails no command."""
    if not pipeline.llm:
        return
    if sys.stderr.isatty():
        say("Waiting for the large model. Questions can be asked meanwhile.")
    if problem := await pipeline.llm.read(courses):
        say(problem)
