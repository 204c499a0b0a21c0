"""The store, off the event loop."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from domain.person import Person
from store.database import Store

P = ParamSpec("P")
T = TypeVar("T")
READERS = 2


class Database:
    """Runs work on the store in threads.

    Each call is given its thread's own `Store`, and speaks its caller's language. Writes take
    turns, and never hold up a read.
    """

    def __init__(self, home: Path) -> None:
        Store(home).close()  # migrates once, and refuses a bad home before any thread starts
        self.home = home
        self._local = threading.local()
        self._writer = ThreadPoolExecutor(1, "write")
        self._readers = ThreadPoolExecutor(READERS, "read")

    async def write(
        self, work: Callable[Concatenate[Store, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs `work` on the one thread that writes."""
        return await asyncio.wrap_future(
            self._writer.submit(copy_context().run, lambda: work(self._store(), *args, **kwargs))
        )

    async def read(
        self, work: Callable[Concatenate[Store, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Runs `work` on a snapshot of what all of a course's staff may be shown."""
        return await self.read_for(None, work, *args, **kwargs)

    async def read_for(
        self,
        viewer: Person | None,
        work: Callable[Concatenate[Store, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Runs `work` on a snapshot of what one person may be shown in private."""

        def in_snapshot() -> T:
            store = self._store()
            store.viewer = viewer
            with store.snapshot():
                return work(store, *args, **kwargs)

        return await asyncio.wrap_future(self._readers.submit(copy_context().run, in_snapshot))

    def close(self) -> None:
        """Lets a write that has begun finish. Each connection closes as its thread ends."""
        for threads in (self._writer, self._readers):
            threads.shutdown(cancel_futures=True)

    def _store(self) -> Store:
        if not hasattr(self._local, "store"):
            self._local.store = Store(self.home)
            self._local.store.viewer = None
        store: Store = self._local.store
        return store
