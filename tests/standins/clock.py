"""The fixture `clock`: the event loop's time, which leaps over every wait.

The stand-ins share the test's loop, so when no socket is ready and no thread is working, nothing
can happen before the next timer. Minutes of Slack's rate limits then pass in moments, and work
still takes the time that it really takes.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

# Real seconds of silence after which the loop is taken to be idle.
SILENCE = 0.001


class Clock:
    def __init__(self, loop, monkeypatch):
        self._leapt, self._working = 0.0, set()
        time, select, submit = loop.time, loop._selector.select, ThreadPoolExecutor.submit

        def select_or_leap(timeout):
            if not timeout:
                return select(timeout)
            self._working = {job for job in self._working if not job.done()}
            is_idle = not self._working
            ready = select(min(timeout, SILENCE))
            if is_idle and not ready:
                self._leapt += max(timeout - SILENCE, 0)
            return ready

        def watched_submit(pool, *args, **options):
            self._working.add(job := submit(pool, *args, **options))
            return job

        monkeypatch.setattr(loop, "time", lambda: time() + self._leapt)
        monkeypatch.setattr(loop._selector, "select", select_or_leap)
        monkeypatch.setattr(ThreadPoolExecutor, "submit", watched_submit)
        self._loop, self._began = loop, loop.time()

    @property
    def seconds(self):
        """Since the test began."""
        return self._loop.time() - self._began


@pytest.fixture(name="clock")
async def clock_fixture(monkeypatch):
    return Clock(asyncio.get_running_loop(), monkeypatch)
