"""Tells a wrong token, which stops `serve` from starting, from an outage, which does not."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from connectors.moodle.errors import MoodleError, Refusal
from connectors.slack.client import SlackError

PATIENCE_SECONDS = 10.0


@asynccontextmanager
async def signing_in() -> AsyncIterator[None]:
    """Gives up quietly on a system that is down or slow, so the caller must try it again."""
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                yield
    except SlackError as error:
        if not error.may_pass:
            raise
    except MoodleError as error:
        if isinstance(error, Refusal) and error.code == "invalidtoken":
            raise
