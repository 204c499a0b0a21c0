"""Fixtures for a test module to import: the invented site, a connector to it, and a reader."""

import pytest

from connectors.moodle.site import Moodle
from tests.standins.moodle import COURSE, FakeMoodle
from tests.standins.moodle_reader import Reader


@pytest.fixture(name="site")
async def site_fixture():
    async with FakeMoodle() as site:
        yield site


@pytest.fixture(name="moodle")
async def moodle_fixture(site):
    async with Moodle(site.url, site.token) as moodle:
        yield moodle


@pytest.fixture(name="reader")
def reader_fixture(moodle):
    return Reader(moodle, COURSE)
