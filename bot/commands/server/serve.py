"""`backrow serve`"""

import asyncio
import signal
import sys
from contextlib import suppress

import click
from filelock import FileLock, Timeout

from bot.app import open_app
from bot.config import CONFIG_FILE, home
from bot.service.schedule import Server
from domain.errors import BackrowError


@click.command()
def serve() -> None:
    """Sync on a schedule, analyse, answer questions and post digests, until stopped."""
    if not (home() / CONFIG_FILE).exists():
        raise BackrowError(f"There is no {home() / CONFIG_FILE}. Run `backrow init` to write one.")
    # Threads that compute answers must hand back quickly to the loop that acknowledges Slack.
    sys.setswitchinterval(0.001)
    try:
        with FileLock(home() / "serve.lock", blocking=False, mode=0o600):
            asyncio.run(_serve())
    except Timeout:
        raise BackrowError(f"Another `backrow serve` is using {home()}. Stop it first.") from None


async def _serve() -> None:
    task = asyncio.current_task()
    assert task
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    with suppress(asyncio.CancelledError):
        async with open_app(home()) as app, Server(app).running():
            await asyncio.Future()
