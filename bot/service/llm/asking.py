"""Puts one request to the large model, within the day's tokens, and checks its reply."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime

from bot.database import Database
from bot.secrets import find_secret
from connectors.llm.client import Completion, Endpoint, LlmError, TimedOut, TooLong
from connectors.llm.settings import KEY_VARIABLE, LlmSettings
from domain.assignment import Proposal
from domain.errors import BackrowError
from nlp.causes.llm.reply import Nonsense, Reply, proposals_in
from nlp.causes.llm.request import Request
from store.llm_use import add_tokens, llm_use

# English has about four. The rest allows for the reply.
CHARACTERS_IN_A_TOKEN = 3
AGAIN = "\n\nA first reply could not be used: {}. Please answer with care."

Messages = Sequence[Mapping[str, str]]


class Unusable(BackrowError):
    """The model answered, but not with a reading of this request."""


class Asker:
    def __init__(self, settings: LlmSettings, db: Database, now: Callable[[], datetime]) -> None:
        self._settings, self._db, self._now = settings, db, now

    async def ask(self, request: Request) -> list[Proposal]:
        """Returns the model's proposals. After nonsense, it has one more try."""
        *opening, last = messages = request.messages
        for _ in range(2):
            completion = await self._complete(messages)
            try:
                return proposals_in(completion.text, request)
            except Nonsense as nonsense:
                fault = str(nonsense)
            if completion.is_cut_short:
                raise TooLong(
                    f"The reply of {self._settings.model} was cut short. Give it a context of "
                    "32,000 tokens, and let it write 8,000."
                )
            messages = [*opening, last | {"content": last["content"] + AGAIN.format(fault)}]
        raise Unusable(
            f"The reply of {self._settings.model} could not be used: {fault}. "
            "If that lasts, set `llm.model` to a larger one."
        )

    async def _complete(self, messages: Messages) -> Completion:
        """Counts a request's tokens before it goes, so that one that never returns is counted."""
        today, cap = self._now().date(), self._settings.daily_tokens
        guess = sum(len(message["content"]) for message in messages) // CHARACTERS_IN_A_TOKEN
        if (await self._db.read(llm_use, today)).tokens_today + guess > cap:
            raise LlmError(
                f"The large model's {cap:,} tokens for today are used up. It reads on tomorrow, "
                "or when `llm.daily_tokens` is raised."
            )
        endpoint = Endpoint(self._settings, find_secret(KEY_VARIABLE))
        await self._db.write(add_tokens, today, guess)
        try:
            completion = await endpoint.complete(messages, Reply.model_json_schema())
        except LlmError as error:
            if not isinstance(error, TimedOut):
                await self._db.write(add_tokens, today, -guess)
            raise
        await self._db.write(add_tokens, today, (completion.tokens or guess) - guess)
        return completion
