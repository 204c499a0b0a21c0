"""From a connector's batch to stored analyses, causes and releases."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import count

from bot.config import Config
from bot.database import Database
from bot.failures import logged
from bot.service.grouping import group_points
from bot.service.llm.reading import LlmReader
from domain.analysis import LONGEST_COMMENT, Analysis, Passage
from domain.batch import Batch
from nlp.privacy.captions import Screen, doubtful_captions
from nlp.privacy.masking import Masker
from nlp.workers import Workers
from store.database import Store
from store.writing.analyses import Job, has_new_posts, pending, save_analyses
from store.writing.erasure import expire, scrub_if_due
from store.writing.imports.records import finish
from store.writing.ingest import ingest
from store.writing.intake import Import
from store.writing.releases import release_due
from store.writing.runs import keep_figures

# A quarter of a second's work, so that a new message never waits long behind a backfill.
CHARACTERS_AT_ONCE = 18_000
POSTS_AT_ONCE = 1000
# A batch of so many posts keeps the one writer long enough to be noticed.
MANY_POSTS = 200
GIVING_WAY_SECONDS = 0.05
# Points group better many at a time.
BATCHES_BETWEEN_GROUPINGS = 60
LLM_SECONDS = 20

Running = deque[tuple[list[Job], asyncio.Future[list[Analysis | None]]]]
_masker = lru_cache(maxsize=16)(Masker)


class Pipeline:
    """Takes batches through masking, storing, analysis, grouping and release."""

    def __init__(
        self, config: Config, db: Database, workers: Workers, now: Callable[[], datetime]
    ) -> None:
        self.version = workers.version
        self.has_work = asyncio.Event()
        self._config, self._db, self._workers, self._now = config, db, workers, now
        self._analysing = asyncio.Lock()
        self.llm = LlmReader(config.llm, db, workers, now) if config.llm else None

    @property
    def oldest_kept(self) -> datetime | None:
        """Gives the time before which comments expire, if they do."""
        days = self._config.retention_days
        return self._now() - timedelta(days) if days else None

    async def ingest(
        self,
        course: str,
        batch: Batch,
        *,
        imported: Import | None = None,
        first: Callable[[Store], None] = lambda store: None,
    ) -> int:
        """Masks and stores a batch.

        Returns how many comments are new or changed. `first` shares the batch's transaction.
        """

        def apply(store: Store) -> int:
            mask = _masker(batch.student_names, batch.staff_names)
            now, oldest = self._now(), self.oldest_kept
            with store.transaction():
                first(store)
                return ingest(store, course, batch, mask, now, imported=imported, oldest=oldest)

        if len(batch.posts) >= MANY_POSTS:
            await self._give_way_to_new_posts()
        added = await self._db.write(apply)
        self.has_work.set()
        return added

    async def import_file(self, course: str, file: str, batch: Batch) -> Import:
        """Stores the batch of the file of this name, and returns the account of its import.

        Surveys go first, since one may be refused. Posts go in parts, so that a large file holds
        up no analysis and no other writer.
        """
        imported, batch = Import(file), await self._screened(batch)
        await self.ingest(course, replace(batch, posts=[]), imported=imported)
        for start in range(0, len(batch.posts), POSTS_AT_ONCE):
            part = replace(batch, posts=batch.posts[start : start + POSTS_AT_ONCE], surveys=[])
            await self.ingest(course, part, imported=imported)
        await self._db.write(finish, imported)
        return imported

    async def screen(self, text: str) -> Analysis | None:
        """Analyses a message that is not to be stored."""
        [analysis] = await self._workers.analyse([Passage(text[:LONGEST_COMMENT], "chat")])
        return analysis

    async def analyse_pending(self, progress: Callable[[int], object] = lambda done: None) -> None:
        """Analyses and groups every comment that waits, and releases what is due."""
        async with self._analysing:
            await self._db.write(keep_figures, self.version)
            running = Running()
            for batch in count(1):
                await self._keep_cores_busy(running)
                if batch % BATCHES_BETWEEN_GROUPINGS == 0 or not running:
                    await self._db.write(self._release_and_group)
                if not running:
                    return
                jobs, analyses = running.popleft()
                await self._db.write(save_analyses, self.version, jobs, await analyses)
                progress(len(jobs))

    def analysing_meanwhile(self) -> AbstractAsyncContextManager[None]:
        """Analyses in the background whatever is stored while this is open."""
        return _meanwhile(self._analyse_what_arrives)

    def large_model_meanwhile(self) -> AbstractAsyncContextManager[None]:
        """Has the large model, if there is one, read in the background while this is open."""
        return _meanwhile(self._have_large_model_read)

    async def tidy(self) -> None:
        """Removes what has expired, and the traces of whatever was deleted."""
        if oldest := self.oldest_kept:
            await self._db.write(expire, oldest)
        await self._db.write(scrub_if_due)

    async def _give_way_to_new_posts(self) -> None:
        """Each step of a new post's analysis would otherwise wait for a batch of a backfill."""
        while self._analysing.locked() and await self._db.read(has_new_posts):  # noqa: ASYNC110
            await asyncio.sleep(GIVING_WAY_SECONDS)

    async def _analyse_what_arrives(self) -> None:
        while True:
            await self.has_work.wait()
            self.has_work.clear()
            with logged("analyse"):
                await self.analyse_pending()

    async def _have_large_model_read(self) -> None:
        while self.llm:
            await asyncio.sleep(LLM_SECONDS)
            with logged("have the large model read"):
                await self.analyse_pending()  # so that it sees a new survey whole
                await self.llm.read_due()

    def _release_and_group(self, store: Store) -> None:
        release_due(store, self._now())
        group_points(store, self.version, self._workers.statements)

    async def _screened(self, batch: Batch) -> Batch:
        captions = await asyncio.to_thread(doubtful_captions, batch)
        analyses = await self._workers.analyse([Passage(text, "survey") for text in captions])
        mask = _masker(batch.student_names, batch.staff_names)
        screen = Screen(mask, dict(zip(captions, analyses, strict=True)))
        return await asyncio.to_thread(screen.batch, batch)

    async def _keep_cores_busy(self, running: Running) -> None:
        while len(running) <= self._workers.count:
            taken = {job.comment_id for jobs, _ in running for job in jobs}
            if not (jobs := await self._db.write(pending, self.version, CHARACTERS_AT_ONCE, taken)):
                return
            running.append((jobs, self._workers.analyse([job.passage for job in jobs])))


@asynccontextmanager
async def _meanwhile(work: Callable[[], Coroutine[None, None, None]]) -> AsyncIterator[None]:
    task = asyncio.create_task(work())
    try:
        yield
    finally:
        task.cancel()
