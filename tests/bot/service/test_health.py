import socket
from datetime import timedelta

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.app import open_app
from bot.config import MonitoringConfig
from bot.service.health import monitoring
from domain.batch import Batch
from store.writing.outbox import begin_sending, mark_sent
from store.writing.source_health import record_sync
from tests.standins.course import NOW, post, survey
from tests.standins.model import POISON


@pytest.fixture
async def app(home, keyword_model):
    home.mkdir()
    (home / "config.toml").write_text("[monitoring]\nport = 0\n[courses.STAT101]\n[courses.BIO2]")
    async with open_app(home, lambda: NOW) as app:
        yield app


@pytest.fixture
async def client(app):
    async with monitoring(app) as address, aiohttp.ClientSession(address) as client:
        assert address.startswith("http://127.0.0.1:")
        yield client


async def metrics(client):
    text = await (await client.get("/metrics")).text()
    return {
        " ".join([sample.name.removeprefix("backrow_"), *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


async def test_metrics_follow_the_work(app, client):
    await app.pipeline.ingest("STAT101", Batch([post("It is too fast."), post(f"It {POISON}.")]))
    assert (await metrics(client))["posts_waiting"] == 2
    await app.pipeline.analyse_pending()
    await app.db.write(record_sync, "STAT101", "moodle", None, NOW)
    await app.db.write(record_sync, "BIO2", "moodle", "It is hidden.", NOW)
    await app.db.write(mark_sent, "digest/STAT101/2026-48", NOW)
    await app.db.write(begin_sending, "digest/BIO2/2026-48/C1", NOW)
    assert await metrics(client) == {
        "courses": 2,
        "posts_waiting": 0,
        "posts_failed": 1,
        "digests_unsent": 1,
        "last_digest_timestamp_seconds": NOW.timestamp(),
        "failing_courses moodle": 1,
        "last_sync_timestamp_seconds moodle": NOW.timestamp(),
    }


async def test_no_survey_answer_moves_a_metric(app, client):
    before = await metrics(client)
    answers = ["It is too fast.", f"It {POISON}.", "I want to kill myself."] * 4
    for number in range(1, len(answers) + 1):
        await app.pipeline.ingest("STAT101", Batch(surveys=[survey(answers[:number])]))
        assert await metrics(client) == before
        await app.pipeline.analyse_pending()
        await app.db.write(begin_sending, f"concern/1/{number}", NOW)
        assert await metrics(client) == before


@pytest.mark.parametrize(("minutes", "status"), [(5, 200), (61, 503)])
async def test_a_source_is_down_once_no_course_has_been_read_for_an_hour(
    app, client, minutes, status
):
    await app.db.write(record_sync, "STAT101", "moodle", None, NOW - timedelta(minutes=minutes))
    assert (await client.get("/health")).status == 200
    await app.db.write(record_sync, "BIO2", "moodle", "It is hidden.", NOW)
    answer = await client.get("/health")
    assert answer.status == status
    assert ("Moodle cannot be read" in await answer.text()) == (status == 503)


async def test_a_course_no_longer_followed_is_no_failure(app, client):
    await app.db.write(record_sync, "BIO2", "moodle", "It is hidden.", NOW)
    del app.courses["BIO2"]
    assert await (await client.get("/health")).json() == {"status": "ok", "problems": []}
    app.courses.clear()
    assert "No course is followed" in await (await client.get("/health")).text()


async def test_a_broken_database_is_unhealthy(app, client):
    await app.db.write(lambda store: store.execute("DROP TABLE health").close())
    answer = await client.get("/health")
    assert answer.status == 503
    assert "The database failed" in await answer.text()


async def test_a_full_disk_is_unhealthy(client, monkeypatch):
    monkeypatch.setattr("bot.service.health.LEAST_FREE_BYTES", float("inf"))
    answer = await client.get("/health")
    assert answer.status == 503
    assert "is full" in await answer.text()


async def test_a_port_in_use_is_logged_and_stops_nothing(app, caplog):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        settings = MonitoringConfig(port=taken.getsockname()[1])
        app.config = app.config.model_copy(update={"monitoring": settings})
        async with monitoring(app) as address:
            assert address is None
    assert "already in use). Set monitoring.port" in caplog.text
