"""`backrow web`"""

import asyncio
import signal
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from datetime import datetime
from pathlib import Path

import click
from yarl import URL

from bot.app import App
from bot.commands.shared import say
from bot.config import home, load_config
from bot.database import Database
from bot.web.door import OwnComputer
from bot.web.server import open_port, page_server, serving

LOOPBACK = "127.0.0.1"


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="0 takes any free one.")
@click.option("--browser/--no-browser", default=True, help="Open the page in your browser.")
def web(port: int, browser: bool) -> None:
    """Serve the page on this computer alone, and print the address that opens it."""
    serve_until_stopped(home(), port, browser=browser)


def serve_until_stopped(
    folder: Path, port: int, *, browser: bool, now: Callable[[], datetime] | None = None
) -> None:
    """Serves a home's page until Ctrl-C, or a signal to end."""

    async def serve() -> None:
        async with own_page(folder, port, now) as address:
            click.echo(address)
            say("Keep this address to yourself: it opens every course. Ctrl-C stops the page.")
            if browser:
                # Some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=[str(address)], daemon=True).start()
            await asyncio.Future()

    # A script's background job starts with SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with suppress(KeyboardInterrupt):
        asyncio.run(serve())


@asynccontextmanager
async def own_page(
    folder: Path, port: int, now: Callable[[], datetime] | None = None
) -> AsyncIterator[URL]:
    """Serves a home's page on loopback, and gives its address. It connects to no platform."""
    config = load_config(folder)
    with closing(Database(folder)) as db, open_port(LOOPBACK, port) as opened:
        app = App(config, db, now or config.now, {})
        await app.follow(dict(config.courses))
        door = OwnComputer(app, URL(f"http://{LOOPBACK}:{opened.getsockname()[1]}"))
        async with (
            serving(page_server(app, door), opened),
            app.pipeline.analysing_meanwhile(),
            app.pipeline.large_model_meanwhile(),
        ):
            app.pipeline.has_work.set()  # an import may have been cut short
            yield door.entrance(door.key)
