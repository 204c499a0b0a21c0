"""The Web API client: what it retries, and what its failures mean."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import aiohttp
from slack_sdk.errors import SlackApiError, SlackRequestError
from slack_sdk.http_retry import HttpRequest, HttpResponse, RetryState
from slack_sdk.http_retry.async_handler import AsyncRetryHandler
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from connectors.slack.limits import QueueingClient
from domain.errors import BackrowError

_HARMLESS_POSTS = ("/auth.test", "/conversations.open", "/apps.connections.open")
_PASSING_ERRORS = {"internal_error", "fatal_error", "service_unavailable", "request_timeout"}
_NEW_TOKEN = "Set SLACK_BOT_TOKEN to the Bot User OAuth Token under OAuth & Permissions."
LET_POST = "Let Backrow post there, under the channel's Settings > Posting permissions."
_ADVICE = {
    **dict.fromkeys(
        ("invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive"),
        _NEW_TOKEN,
    ),
    "not_allowed_token_type": _NEW_TOKEN,
    "not_in_channel": "Type /invite @Backrow in that channel.",
    "channel_not_found": "Check the channel's id, and type /invite @Backrow in that channel.",
    "is_archived": "Unarchive the channel, or name another in the config.",
    **dict.fromkeys(("restricted_action", "restricted_action_read_only_channel"), LET_POST),
    **dict.fromkeys(("file_not_found", "file_deleted"), "Send the file again."),
    "ratelimited": "Slack is limiting requests. Try again later.",
}


class SlackError(BackrowError):
    """`code` is Slack's own word for the failure, or `unreachable`."""

    def __init__(self, doing: str, code: str, advice: str) -> None:
        super().__init__(f"Could not {doing} ({code}). {advice}")
        self.code = code
        self.may_pass = code in {"unreachable", "bad_response", "ratelimited", *_PASSING_ERRORS}


class _RetryReads(AsyncRetryHandler):
    """A write that fails this way may have happened, so only reads are tried again."""

    async def _can_retry_async(
        self,
        *,
        state: RetryState,
        request: HttpRequest,
        response: HttpResponse | None = None,
        error: Exception | None = None,
    ) -> bool:
        if request.method != "GET" and not request.url.endswith(_HARMLESS_POSTS):
            return False
        if response is None:
            return isinstance(error, aiohttp.ClientError | TimeoutError)
        return response.status_code >= 500 or (response.body or {}).get("error") in _PASSING_ERRORS


def make_client(token: str, api_url: str) -> AsyncWebClient:
    """Makes a client that waits out rate limits, and retries only what is safe to repeat."""
    # At DEBUG the SDK logs whole messages.
    logger = logging.getLogger(__name__)
    logger.setLevel(logging.INFO)
    retries = [_RetryReads(max_retry_count=3)]
    return QueueingClient(token, api_url, logger=logger, retry_handlers=retries)


@contextmanager
def explained(doing: str) -> Iterator[None]:
    """Raises `SlackError` in place of the SDK's errors, which quote Slack's whole answer."""
    try:
        yield
    except SlackApiError as error:
        data = getattr(error.response, "data", None)
        answer = data if isinstance(data, dict) else {}
        code = answer.get("error", "bad_response")
        advice = _ADVICE.get(code, "If it happens again, run `backrow doctor`.")
        if code == "missing_scope":
            advice = scope_advice(answer.get("needed", "that `backrow doctor` names"))
        raise SlackError(doing, code, advice) from None
    except (aiohttp.ClientError, TimeoutError, SlackRequestError):
        advice = "Slack did not answer. Check the network, and api_url under [slack]."
        raise SlackError(doing, "unreachable", advice) from None


def scope_advice(scope: str) -> str:
    """Words the advice to add a scope."""
    return f"Add the bot scope {scope} under OAuth & Permissions, then reinstall the app."


async def every(field: str, first_page: AsyncSlackResponse) -> list[Any]:
    """Collects one field's items from every page of an answer."""
    return [item async for page in first_page for item in page[field]]
