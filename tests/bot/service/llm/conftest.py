from contextlib import closing

import pytest

from bot.database import Database
from bot.service.llm.reading import LlmReader
from connectors.llm.settings import LlmSettings
from tests.standins.llm import fake_llm


@pytest.fixture
def llm():
    with fake_llm() as server:
        yield server


@pytest.fixture
def reader_with(course, home, llm):
    with closing(Database(home)) as db:

        def reader(**keys):
            settings = LlmSettings(**{"url": llm.url, "model": "big"} | keys)
            return LlmReader(settings, db, course.workers, lambda: course.now)

        yield reader


@pytest.fixture
def read(reader_with):
    """Has the large model read all that waits, and gives what went wrong."""
    return lambda **keys: reader_with(**keys).read()


@pytest.fixture
def causes(course):
    """Gives the causes of the course's problems, by name."""
    return lambda: {
        cause.label: cause
        for section in course.ask("why negative?", in_full=True).sections[:1]
        for cause in section.causes
    }
