"""`backrow demo`"""

import asyncio
import sys
from contextlib import closing
from datetime import UTC, date, datetime, time
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bot.commands.courses.ask import TerminalChat, answer_each, typed_questions
from bot.commands.courses.web import serve_until_stopped
from bot.commands.shared import say, show
from bot.commands.storing import store_batch
from bot.config import CONFIG_FILE, load_config
from connectors.files.reader import read_file
from lexicons.locales.messages import N_, _
from lexicons.locales.speaking import (
    ENGLISH,
    speaking,
    translated_languages,
)
from reports.findings.digest import latest_digest
from reports.wording.digests import digest_document
from store.database import Store

SAMPLE = Path(__file__).parents[2] / "sample" / "stat101.jsonl"
COURSE = "STAT101"
LAST_DAY = date(2026, 11, 29)
QUESTION = N_("why negative on lectures?")


@click.command()
@click.option("--language", type=click.Choice([ENGLISH, *translated_languages()]), default=ENGLISH)
def demo(language: str) -> None:
    """Import an invented course into a temporary folder, print its digest and answer questions."""
    say(f"{COURSE} is an invented course, and so is every comment in it. Today is {LAST_DAY}.")
    with TemporaryDirectory(prefix="backrow-demo-") as folder:
        batch = read_file(SAMPLE.read_bytes(), SAMPLE.name).batch
        asyncio.run(store_batch(Path(folder), COURSE, SAMPLE.name, batch))
        (Path(folder) / CONFIG_FILE).write_text(f'language = "{language}"')
        config = load_config(Path(folder))
        with closing(Store(Path(folder))) as store, speaking(language):
            show([[], *digest_document(latest_digest(store, COURSE, LAST_DAY), LAST_DAY)])
            click.echo(f"\n\n> {_(QUESTION)}\n")
            answer_each(TerminalChat(store, COURSE, LAST_DAY, config=config), [_(QUESTION)])
            if sys.stdin.isatty():
                say('\nAsk your own question, or "help". An empty line moves on.')
                answer_each(TerminalChat(store, COURSE, LAST_DAY, config=config), typed_questions())
        _offer_the_page(Path(folder))


def _offer_the_page(folder: Path) -> None:
    say("\n`backrow web` shows your own courses as a page, where you can drop a survey's export.")
    if sys.stdin.isatty() and click.confirm(f"Open {COURSE} as a page now?", True, err=True):
        noon = datetime.combine(LAST_DAY, time(12), UTC)
        serve_until_stopped(folder, port=0, browser=True, now=lambda: noon)
