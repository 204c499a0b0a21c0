"""Fixtures: `fake`, a stand-in with one small course, and `slack`, the connector joined to it."""

import pytest

from connectors.slack.workspace import Slack
from domain.person import Person
from tests.standins.slack import FakeSlack

TEACHER, ANA, BEN = "UTEACHER", "UANA", "UBEN"
CLASS, STAFF_ROOM = "CCLASS", "CSTAFF"
STAFF = frozenset({Person("slack", TEACHER)})


@pytest.fixture
async def fake():
    async with FakeSlack() as fake:
        for id, name in ((TEACHER, "Tess Marlow"), (ANA, "Ana Reyes"), (BEN, "Ben Okoro")):
            fake.add_user(name, id)
        fake.add_channel("stat101", [TEACHER, ANA, BEN], id=CLASS)
        fake.add_channel("stat101-staff", [TEACHER], private=True, id=STAFF_ROOM)
        yield fake


@pytest.fixture
async def slack(fake, monkeypatch):
    # The SDK's random pauses and back-off would make each retry cost up to seconds.
    monkeypatch.setattr("slack_sdk.http_retry.jitter.random.random", lambda: 0)
    pause = "slack_sdk.http_retry.async_handler.default_interval_calculator.backoff_factor"
    monkeypatch.setattr(pause, 0)
    async with Slack(fake.bot_token, fake.api_url) as slack:
        yield slack
