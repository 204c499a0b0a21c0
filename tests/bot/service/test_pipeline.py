"""What the pipeline does first."""

import asyncio
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from bot.config import Config
from bot.database import Database
from bot.service.pipeline import MANY_POSTS, Pipeline
from domain.batch import Batch, Post
from nlp.workers import Workers
from store.reading.holdings import holdings
from tests.standins.model import fake_analyzer

NOW = datetime(2026, 11, 2, tzinfo=UTC)


def batch(count, age):
    posts = [
        Post(key=f"{age}/{n}", text="The quiz is broken.", source="chat", created=NOW - age)
        for n in range(count)
    ]
    return Batch(posts=posts)


NEW, BACKFILL = batch(1, timedelta(0)), batch(MANY_POSTS, timedelta(weeks=1))


@pytest.fixture
def db(home):
    with closing(Database(home)) as db:
        yield db


@pytest.fixture
def pipeline(db):
    return Pipeline(Config(), db, Workers(fake_analyzer()), lambda: NOW)


async def test_a_backfill_is_stored_only_once_a_new_post_is_analysed(pipeline, db):
    await pipeline.ingest("A", NEW)
    seen = []
    backfill = pipeline.ingest("B", BACKFILL, first=lambda store: seen.extend(holdings(store, "A")))
    await asyncio.gather(pipeline.analyse_pending(), backfill)
    assert [held.waiting for held in seen] == [0]


async def test_a_backfill_does_not_wait_where_nothing_is_analysing(pipeline):
    await pipeline.ingest("A", NEW)
    assert await asyncio.wait_for(pipeline.ingest("B", BACKFILL), 10) == MANY_POSTS
