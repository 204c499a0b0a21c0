"""`backrow serve` with the keyword model, in a process of its own that can die at a chosen step.

A step is an SQL statement about to run, or a request about to leave or just answered. Processes
are forked from one that has this module loaded, which saves seconds at each start.
"""

import itertools
import multiprocessing
import os
import re
import signal
import sqlite3
import sys
from contextlib import contextmanager

import aiohttp

import bot.app
import bot.commands.server.serve
from bot.cli import main
from bot.service import schedule
from domain.analysis import Passage
from nlp.privacy.masking import Masker
from tests.standins.campus import TOKENS, eventually
from tests.standins.model import fake_analyzer

# Only steps whose number the work fixes, whatever the timing.
STAGES = {
    "sync": r"CREATE TABLE|INSERT[A-Z ]* INTO (comments|responses|picks|cursors|staff_posts) "
    r"|http\S+ mod_|http\S+conversations\.replies",
    "analysis": r"UPDATE (comments SET (model|day)|points|responses) "
    r"|INSERT INTO (sentences|points|vectors) ",
    "sending": r"INSERT[A-Z ]* INTO outbox |http\S+(postMessage|Upload| core_message_send)",
}
_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload([__name__])
# Loads the word lists before the forks.
fake_analyzer().analyse([Passage(Masker(frozenset())("Ask Maria why the labs are too long."))])


class Process:
    def __init__(self, home, die_at):
        self._log = home.with_name(f"{home.name}-{id(self)}.log")
        self._log.touch()
        self._steps = _forks.RawArray("i", len(STAGES))
        self.child = _forks.Process(target=_serve, args=(home, self._log, self._steps, die_at))

    @property
    def log(self):
        return self._log.read_text()

    @property
    def steps(self):
        """How many it has taken in each stage."""
        return dict(zip(STAGES, self._steps, strict=True))

    async def exit_code(self, seconds=30):
        await eventually(lambda: not self.child.is_alive(), seconds)
        return self.child.exitcode

    async def stop(self, seconds=30):
        self.child.terminate()
        return await self.exit_code(seconds)


@contextmanager
def serve_process(home, die_at=None):
    """`die_at` is a stage and the number of a step in it, from 1."""
    process = Process(home, die_at)
    process.child.start()
    try:
        yield process
    finally:
        process.child.kill()
        process.child.join()


def _serve(home, log, steps, die_at):
    os.environ.update(TOKENS, BACKROW_HOME=str(home), no_proxy="*")
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), sys.stderr.fileno())
    bot.app.load_analyzer = fake_analyzer
    schedule.DUTIES_SECONDS = 0.2
    counters = {stage: itertools.count(1) for stage in STAGES}

    def step(what):
        for at, (stage, pattern) in enumerate(STAGES.items()):
            if re.match(pattern, what):
                steps[at] = number = next(counters[stage])
                if (stage, number) == die_at:
                    os.kill(os.getpid(), signal.SIGKILL)

    _watch(step)
    main(["serve"])


def _watch(step):
    connect, request = sqlite3.connect, aiohttp.ClientSession._request

    def watched_connect(*args, **options):
        connection = connect(*args, **options)
        connection.set_trace_callback(step)
        return connection

    async def watched_request(session, method, url, **options):
        form = options.get("data")
        what = f"{url} {form.get('wsfunction') if isinstance(form, dict) else ''}"
        step(what)
        reply = await request(session, method, url, **options)
        step(what)
        return reply

    sqlite3.connect, aiohttp.ClientSession._request = watched_connect, watched_request
