"""OpenAI's chat completions protocol: one request, with its errors and retries."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import aiohttp
import tenacity
from pydantic import BaseModel, Field, ValidationError

from connectors.llm.settings import KEY_VARIABLE, LlmSettings
from connectors.retrying import PassingError, is_busy, retry_after, retrying
from domain.errors import BackrowError

ATTEMPTS = 3
BACKOFF = tenacity.wait_incrementing(start=1, increment=1)
CONNECT_SECONDS = 10
MOST_BYTES = 2_000_000
# Servers share no code for this, only such words.
OVER_THE_CONTEXT = re.compile(rb"(?i)context.(?:length|size|window)|too (?:long|large|many tokens)")
ADVICE = {
    400: "Check `llm.model`, and that the server takes a JSON schema as `response_format`.",
    401: f"Check {KEY_VARIABLE}.",
    403: f"Check {KEY_VARIABLE}.",
    404: "Check `llm.model`, and `llm.url`, which usually ends in /v1.",
}


class LlmError(BackrowError):
    """The endpoint gave no completion. What it said is left out, as it may quote the request."""


class TimedOut(LlmError):
    """The model may have done the work, and charged for it."""


class TooLong(LlmError):
    """The request does not fit the model's context."""


class Busy(LlmError, PassingError):
    """The endpoint is failing, or over its quota."""


class Completion(NamedTuple):
    text: str
    # Of the request and the reply together, if the server says.
    tokens: int | None
    is_cut_short: bool


class _Message(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    total_tokens: int | None = Field(None, ge=0, lt=2**31)


class _Body(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


class Endpoint:
    def __init__(self, settings: LlmSettings, key: str | None) -> None:
        self._settings = settings
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._name = f"The large model at {settings.url}"

    async def complete(
        self, messages: Sequence[Mapping[str, str]], schema: Mapping[str, Any]
    ) -> Completion:
        """Asks for a reply in this JSON schema, which a server is free to ignore."""
        # Temperature and length are left to the server, since some models refuse either.
        form = {"name": "reply", "strict": True, "schema": schema}
        request = {
            "model": self._settings.model,
            "messages": messages,
            "response_format": {"type": "json_schema", "json_schema": form},
        }
        try:
            body = _Body.model_validate_json(await retrying(ATTEMPTS, BACKOFF)(self._post, request))
        except ValidationError:
            raise LlmError(f"{self._name} sent no chat completion. {ADVICE[404]}") from None
        choice, tokens = body.choices[0], body.usage.total_tokens if body.usage else None
        return Completion(choice.message.content or "", tokens, choice.finish_reason == "length")

    async def _post(self, request: Mapping[str, Any]) -> bytes:
        url, seconds = self._settings.url, self._settings.timeout_seconds
        session = aiohttp.ClientSession(
            headers=self._headers,
            timeout=aiohttp.ClientTimeout(total=seconds, connect=CONNECT_SECONDS),
            # A proxy would carry what is meant for loopback off this machine.
            trust_env=url.startswith("https:"),
        )
        address, body = f"{url.rstrip('/')}/chat/completions", b""
        try:
            async with session, session.post(address, json=request, allow_redirects=False) as reply:
                while len(body) < MOST_BYTES and (more := await reply.content.readany()):
                    body += more
        except aiohttp.ClientError as error:
            raise LlmError(
                f"{self._name} cannot be reached ({type(error).__name__}). Check `llm.url`, and "
                "that its server is up."
            ) from None
        except TimeoutError:
            raise TimedOut(
                f"{self._name} did not answer within {seconds} seconds. If it is only slow, "
                "raise `llm.timeout_seconds`."
            ) from None
        self._check_status(reply, body)
        return body

    def _check_status(self, reply: aiohttp.ClientResponse, body: bytes) -> None:
        said = f"{self._name} answered HTTP {reply.status}."
        if reply.status == 413 or (reply.status == 400 and OVER_THE_CONTEXT.search(body)):
            raise TooLong(f"{said} Its context is too small: give it 32,000 tokens.")
        if is_busy(reply):
            raise Busy(f"{said} It is failing, busy or over its quota.", retry_after(reply))
        if reply.status != 200:
            raise LlmError(f"{said} {ADVICE.get(reply.status, 'Check `llm.url`.')}")
