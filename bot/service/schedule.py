"""`backrow serve`: the schedule, the analysis worker and the conversations, in one process."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.app import App
from bot.conversation.inbox import Inbox
from bot.failures import logged
from bot.front import Work, front_of
from bot.service.courses import discover_courses, ensure_courses
from bot.service.digests import send_due_digests, send_spike_alerts
from bot.service.health import monitoring
from bot.service.notices import report_failures, route_concerns
from bot.service.sync import sync
from bot.web.public import public_page
from store.reading.holdings import lately_live
from store.reading.source_health import failures

DUTIES_SECONDS, INBOX_SECONDS = 20, 15
FULL_READ_HOUR, TIDY_HOUR = 3, 5
log = logging.getLogger(__name__)


class Server:
    """Runs everything that `serve` does.

    Whatever is due follows from the clock and the store, so a restart misses nothing.
    """

    def __init__(self, app: App) -> None:
        self._app = app
        self._syncing = {platform: asyncio.Lock() for platform in app.connections}
        self._has_read = asyncio.Event()
        self._attending, self._sending = asyncio.Lock(), asyncio.Lock()
        # Sources whose failure could not even be recorded, so that no digest would own up to it.
        self._cut_short = set[str]()
        self._watched = 0
        # Courses with new posts that may make a spike.
        self._stirring = set[str]()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Starts the health check, the listeners, the schedule and the first read."""
        app = self._app
        async with AsyncExitStack() as stack:
            await asyncio.to_thread(lambda: app.pipeline)  # which loads the model
            await stack.enter_async_context(monitoring(app))
            await stack.enter_async_context(public_page(app))
            opt_outs = []
            for platform in app.connections:
                listening = front_of(app, platform).listening(partial(self.read, platform))
                if honoured := await stack.enter_async_context(listening):
                    opt_outs.append(honoured)
            scheduler = self._schedule()
            scheduler.start()
            stack.callback(scheduler.shutdown, wait=False)
            await stack.enter_async_context(app.pipeline.analysing_meanwhile())
            await stack.enter_async_context(app.pipeline.large_model_meanwhile())
            stack.callback(asyncio.create_task(self._start(opt_outs)).cancel)
            log.info("Serving. `backrow status` shows what has been read.")
            yield

    async def read(self, source: str, *, full: bool = False) -> None:
        """Syncs one platform, having first asked it for its courses if that is due."""
        async with self._syncing[source]:
            app = self._app
            # A course that fails may have been hidden or deleted.
            failing = {failure.course for failure in await app.db.read(failures)}
            if full or not app.has_listed_courses or failing - app.config.courses.keys():
                with logged(f"list {source.title()}'s courses"):
                    await discover_courses(app, only=source)
            try:
                await sync(app, full=full, only=source)
            except Exception:
                self._cut_short.add(source)
                raise
            self._cut_short.discard(source)

    async def attend_to_duties(self) -> None:
        """Passes on concerns, and reports failures."""
        app = self._app
        app.pipeline.has_work.set()  # the passing of time alone can release a survey
        async with self._attending:
            with logged("pass on concerns"):
                await route_concerns(app)
            with logged("report failures"):
                await report_failures(app)

    async def send_findings(self) -> None:
        """Sends the digests and spike alerts that are due.

        It waits for the first read and its analysis, or a digest would tell of a quiet week, and
        for the opt-outs that were sent while Backrow was down.
        """
        await self._has_read.wait()
        async with self._sending:
            for source in sorted(self._cut_short):
                await self.read(source)
            courses, self._watched = await self._app.db.read(lately_live, self._watched)
            self._stirring |= courses
            failing = {failure.course for failure in await self._app.db.read(failures)}
            await self._app.pipeline.analyse_pending()
            await ensure_courses(self._app)
            await send_due_digests(self._app, failing)
            self._stirring = await send_spike_alerts(self._app, self._stirring)

    def _schedule(self) -> AsyncIOScheduler:
        config = self._app.config
        scheduler = AsyncIOScheduler(
            timezone=config.timezone, job_defaults={"misfire_grace_time": None}
        )
        # It warns whenever a job is still running at its next turn, which is as intended.
        logging.getLogger("apscheduler.scheduler").setLevel(logging.ERROR)

        def add(doing: str, work: Callable[[], Awaitable[None]], **when: object) -> None:
            async def job() -> None:
                with logged(doing), suppress(asyncio.CancelledError):
                    await work()

            scheduler.add_job(job, **when)

        at_once = {"next_run_time": config.now()}
        often = {"trigger": "interval", "seconds": DUTIES_SECONDS, **at_once}
        nightly = {"trigger": "cron", "hour": FULL_READ_HOUR, "minute": 30}
        for source in self._syncing:
            read = partial(self.read, source)
            add(f"read {source}", read, trigger="interval", minutes=config.sync_minutes)
            add(f"read {source}", partial(read, full=True), **nightly)
        add("attend to duties", self.attend_to_duties, **often)
        add("send findings", self.send_findings, **often)
        # It may rewrite the whole file, which holds up other writes.
        add("tidy the store", self._app.pipeline.tidy, **nightly | {"hour": TIDY_HOUR}, **at_once)
        for platform, connection in self._app.connections.items():
            # A job of its own, since 500 pulses take many minutes and no concern may wait for them.
            add("post to students", front_of(self._app, platform).send_due_to_students, **often)
            inbox = Inbox(self._app, connection.messenger)
            doing = f"read {platform.title()}'s messages"
            add(doing, inbox.answer_all, trigger="interval", seconds=INBOX_SECONDS, **at_once)
        return scheduler

    async def _start(self, opt_outs: list[Work]) -> None:
        async def read(source: str) -> None:
            with logged(f"read {source}"):
                await self.read(source)

        await asyncio.gather(*(read(source) for source in self._syncing))
        for honoured in opt_outs:
            await honoured()
        self._has_read.set()
