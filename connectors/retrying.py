"""Tries a request again while its server is busy, as late as the server asks."""

from collections.abc import Callable

import aiohttp
import tenacity

from domain.errors import BackrowError

# A longer wait, such as the five minutes of an upgrade, is left to the next turn of the schedule.
LONGEST_WAIT_SECONDS = 30


class PassingError(BackrowError):
    """A failure that may pass. `retry_after` is the wait that the server asked for, in seconds."""

    def __init__(self, message: str, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


def is_busy(reply: aiohttp.ClientResponse) -> bool:
    """Tells whether a reply's status says that its server is limiting requests, or failing."""
    return reply.status == 429 or reply.status >= 500


def retry_after(reply: aiohttp.ClientResponse) -> int | None:
    """Gives the seconds that a reply asks its sender to wait, if it does."""
    wait = reply.headers.get("Retry-After", "")
    return int(wait) if wait.isdecimal() else None


def retrying(
    attempts: int, backoff: Callable[[tenacity.RetryCallState], float]
) -> tenacity.AsyncRetrying:
    """Makes a caller that repeats after a `PassingError`, by `backoff` where no wait is asked."""

    def wait(state: tenacity.RetryCallState) -> float:
        error = state.outcome.exception() if state.outcome else None
        asked = error.retry_after if isinstance(error, PassingError) else None
        return backoff(state) if asked is None else asked

    return tenacity.AsyncRetrying(
        retry=tenacity.retry_if_exception(_is_worth_retrying),
        stop=tenacity.stop_after_attempt(attempts),
        wait=wait,
        reraise=True,
    )


def _is_worth_retrying(error: BaseException) -> bool:
    return isinstance(error, PassingError) and (error.retry_after or 0) <= LONGEST_WAIT_SECONDS
