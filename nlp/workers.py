"""Runs an analyzer on every core, off the event loop."""

import asyncio
import logging
import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice

from domain.analysis import Analysis, Passage
from nlp.analyzer import Analyzer

CHUNK = 128
# A container is told of all its host's cores, and each thread holds buffers of its own.
MOST_THREADS = 8
log = logging.getLogger(__name__)


class Workers:
    """A pool of threads. A passage that breaks the analysis gives None, and blocks no other."""

    def __init__(self, analyzer: Analyzer) -> None:
        self.version = analyzer.version
        self.statements = analyzer.statements
        self.count = min(os.cpu_count() or 1, MOST_THREADS)
        self._analyzer = analyzer
        self._pool = ThreadPoolExecutor(self.count, "analysis")

    def analyse(self, passages: Sequence[Passage]) -> asyncio.Future[list[Analysis | None]]:
        return asyncio.wrap_future(self._pool.submit(self._analyse, passages))

    def stream(self, passages: Iterable[Passage]) -> Iterator[Analysis | None]:
        """Yields each passage's analysis in the order given, reading only a little ahead."""
        waiting, running = iter(passages), deque[Future[list[Analysis | None]]]()
        while chunk := list(islice(waiting, CHUNK)):
            running.append(self._pool.submit(self._analyse, chunk))
            if len(running) > 2 * self.count:
                yield from running.popleft().result()
        for future in running:
            yield from future.result()

    def _analyse(self, passages: Sequence[Passage]) -> list[Analysis | None]:
        try:
            return list(self._analyzer.analyse(passages))
        except Exception as error:
            if len(passages) > 1:
                return [self._analyse([passage])[0] for passage in passages]
            # Only the type: the message could quote the student.
            log.error("A comment could not be analysed (%s).", type(error).__name__)
            return [None]
