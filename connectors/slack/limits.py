"""Waits out Slack's rate limits, which hold for each method apart."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from slack_sdk.web.async_client import AsyncWebClient

# Its trigger lasts three seconds, so a wait would only put off the refusal.
_CANNOT_WAIT = "views.open"
_LIMITED_BY_CHANNEL = "chat.postMessage"
_MOST_REFUSALS = 10

Answer = dict[str, Any]


class QueueingClient(AsyncWebClient):
    """A client whose calls queue once Slack limits their method, and go in the order they came.

    The SDK's own handler wakes every waiting call at once, so in a crowd some never get through.
    """

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._queues: defaultdict[tuple[str, str | None], _Queue] = defaultdict(_Queue)

    # Later pages are fetched through this method, and not through `api_call`.
    async def _request(self, *, http_verb: str, api_url: str, req_args: Answer) -> Answer:
        send = partial(super()._request, http_verb=http_verb, api_url=api_url, req_args=req_args)
        method = api_url.rpartition("/")[2]
        if method == _CANNOT_WAIT:
            return await send()
        channel = req_args["json"]["channel"] if method == _LIMITED_BY_CHANNEL else None
        return await self._queues[method, channel].call(send)


class _Queue:
    """The calls that share one limit. They go side by side until Slack refuses one."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._opens = 0.0

    async def call(self, send: Callable[[], Awaitable[Answer]]) -> Answer:
        if not self._turn.locked() and not self._is_refusal(answer := await send()):
            return answer
        async with self._turn:
            for _ in range(_MOST_REFUSALS):
                await asyncio.sleep(self._opens - asyncio.get_running_loop().time())
                if not self._is_refusal(answer := await send()):
                    break
        return answer

    def _is_refusal(self, answer: Answer) -> bool:
        """Tells whether the call was over the limit, and if so notes when the next may go."""
        if answer["status_code"] != 429:
            return False
        wait = float(answer["headers"].get("Retry-After", 1))
        self._opens = asyncio.get_running_loop().time() + wait
        return True
