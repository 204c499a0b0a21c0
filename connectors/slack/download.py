"""Fetches a file that someone sent to the bot."""

import aiohttp
from slack_sdk.web.async_client import AsyncWebClient
from yarl import URL

from connectors.slack.client import SlackError, explained, scope_advice
from connectors.slack.messages import Json
from domain.errors import BackrowError

_FILE_HOST = URL("https://files.slack.com")
_DOING = "download the file from Slack"


async def download(client: AsyncWebClient, file: Json, limit: int) -> bytes:
    """Fetches a file's bytes from Slack's own hosts only, and no more than `limit` of them."""
    # A file linked from another service carries that service's address, chosen by its sender.
    url = URL(file.get("url_private_download") or file.get("url_private") or "")
    trusted = {_origin(_FILE_HOST), _origin(URL(client.base_url))}
    if _origin(url) not in trusted:
        raise BackrowError("That file is not stored in Slack. Upload the file itself, not a link.")
    _limit(file.get("size", 0), limit)
    assert client.session, "used outside `async with`"
    with explained(_DOING):
        async with client.session.get(
            url,
            headers={"Authorization": f"Bearer {client.token}"},
            allow_redirects=False,
            proxy=client.proxy,
            timeout=aiohttp.ClientTimeout(total=300),
        ) as response:
            if response.status == 404 or response.status >= 429:
                raise SlackError(_DOING, f"http_{response.status}", "Send the file again.")
            # A token that may not read files gets Slack's sign-in page, or is sent there.
            sign_in = response.content_type == "text/html" and file.get("mimetype") != "text/html"
            if response.status != 200 or sign_in:
                raise SlackError(_DOING, "not_allowed", scope_advice("files:read"))
            data = bytearray()
            async for chunk in response.content.iter_any():
                data += chunk
                _limit(len(data), limit)
    return bytes(data)


def _origin(url: URL) -> tuple[str, str | None, int | None]:
    return url.scheme, url.host, url.port


def _limit(size: int, limit: int) -> None:
    if size > limit:
        raise BackrowError(
            f"That file is over the limit of {limit / 1e6:g} MB. Send a smaller one."
        )
