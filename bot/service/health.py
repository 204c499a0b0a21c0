"""A health check and Prometheus metrics. Neither names a course or tells of a survey."""

import logging
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from aiohttp import web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, Gauge, generate_latest

from bot.app import App
from bot.failures import describe
from store.reading.vitals import MOST_COUNTED, Vitals, vitals

# A failing source is down once none of its courses has been read for this long.
OUTAGE = timedelta(hours=1)
LEAST_FREE_BYTES = 20_000_000
log = logging.getLogger(__name__)


@asynccontextmanager
async def monitoring(app: App) -> AsyncIterator[str | None]:
    """Serves /health and /metrics. Gives their address, or None if it could not be opened."""
    endpoints = _Endpoints(app)
    server = web.Application()
    server.router.add_get("/health", endpoints.health)
    server.router.add_get("/metrics", endpoints.metrics)
    runner = web.AppRunner(server, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        yield await _listen(runner, app.config.monitoring.host, app.config.monitoring.port)
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, host: str, port: int) -> str | None:
    site = web.TCPSite(runner, host, port)
    try:
        await site.start()
    except OSError as error:
        log.warning(
            "There is no health check and no metrics, as port %d of %s cannot be opened (%s). "
            "Set monitoring.port to a free port, and monitoring.host to a local address.",
            port,
            host,
            error.strerror,
        )
        return None
    address = f"{site.name.rpartition(':')[0]}:{runner.addresses[0][1]}"
    log.info("The health check is at %s/health, and metrics are at /metrics.", address)
    return address


class _Endpoints:
    def __init__(self, app: App) -> None:
        self._app = app

    async def health(self, request: web.Request) -> web.Response:
        try:
            sources = (await self._vitals()).sources
        except Exception as error:
            problems = [describe(error)]
        else:
            lately = (self._app.now() - OUTAGE).timestamp()
            problems = [
                f"{name.title()} cannot be read. Run `backrow doctor`."
                for name, source in sources.items()
                if source.failing_courses and source.last_success < lately
            ]
        problems += self._app.outages.values()
        if shutil.disk_usage(self._app.db.home).free < LEAST_FREE_BYTES:
            problems.append("The disk that holds BACKROW_HOME is full. Free some space.")
        if not self._app.courses:
            problems.append("No course is followed. Run `backrow doctor`.")
        body = {"status": "failing" if problems else "ok", "problems": problems}
        return web.json_response(body, status=503 if problems else 200)

    async def metrics(self, request: web.Request) -> web.Response:
        body = generate_latest(_registry(await self._vitals(), len(self._app.courses)))
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    async def _vitals(self) -> Vitals:
        app = self._app
        return await app.db.read(vitals, app.courses, app.pipeline.version, app.now())


def _registry(found: Vitals, courses: int) -> CollectorRegistry:
    registry = CollectorRegistry()

    def gauge(name: str, meaning: str, *labels: str) -> Gauge:
        return Gauge(name, meaning, labels, namespace="backrow", registry=registry)

    posts = f"Forum and chat posts, counted up to {MOST_COUNTED}, that"
    gauge("courses", "Courses followed.").set(courses)
    gauge("posts_waiting", f"{posts} wait for analysis.").set(found.posts_waiting)
    gauge("posts_failed", f"{posts} could not be analysed.").set(found.posts_failed)
    gauge("digests_unsent", "Digests of the last week not delivered.").set(found.digests_unsent)
    gauge("last_digest_timestamp_seconds", "When a digest last went out.").set(found.last_digest)
    failing = gauge("failing_courses", "Courses whose latest read failed.", "source")
    success = gauge("last_sync_timestamp_seconds", "When a course was last read.", "source")
    for name, source in found.sources.items():
        failing.labels(name).set(source.failing_courses)
        success.labels(name).set(source.last_success)
    return registry
