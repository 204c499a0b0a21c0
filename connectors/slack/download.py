"""Fetches a file that someone sent to the bot."""

import aiohttp
from slack_sdk.web.async_client import AsyncWebClient
from yarl import URL

from connectors.slack.client import SlackError, explained, scope_advice
from connectors.slack.messages import Json
from domain.errors import BackrowError

# They serve signed addresses, which need no token.
_STORES = (URL("https://slack-edge.com"), URL("https://slack-files.com"))
_MOST_REDIRECTS = 5
_DOING = "download the file from Slack"


async def download(client: AsyncWebClient, file: Json, limit: int) -> bytes:
    """Fetches a file's bytes from Slack's own hosts only, and no more than `limit` of them."""
    # A file linked from another service carries that service's address, chosen by its sender.
    url = URL(file.get("url_private_download") or file.get("url_private") or "")
    slack = URL(client.base_url)
    if not _is_private_file(url, slack):
        raise BackrowError("That file is not stored in Slack. Upload the file itself, not a link.")
    _limit(file.get("size", 0), limit)
    assert client.session, "used outside `async with`"
    signed_in = {"Authorization": f"Bearer {client.token}"}
    with explained(_DOING):
        # Enterprise Grid redirects to another host, for which aiohttp would drop the token.
        for _ in range(_MOST_REDIRECTS):
            async with client.session.get(
                url,
                headers=signed_in if _is_private_file(url, slack) else None,
                allow_redirects=False,
                proxy=client.proxy,
                timeout=aiohttp.ClientTimeout(total=300),
            ) as response:
                if not 300 <= response.status < 400:
                    return await _content(response, file, limit)
                url = url.join(URL(response.headers.get("Location", ""), encoded=True))
                _check_redirect(url, slack)
    raise SlackError(_DOING, "too_many_redirects", "Send the file again.")


async def _content(response: aiohttp.ClientResponse, file: Json, limit: int) -> bytes:
    if response.status == 404 or response.status >= 429:
        raise SlackError(_DOING, f"http_{response.status}", "Send the file again.")
    is_sign_in_page = response.content_type == "text/html" and file.get("mimetype") != "text/html"
    if response.status != 200 or is_sign_in_page:
        raise _not_allowed()
    data = bytearray()
    async for chunk in response.content.iter_any():
        data += chunk
        _limit(len(data), limit)
    return bytes(data)


def _check_redirect(url: URL, slack: URL) -> None:
    if _is_private_file(url, slack) or any(_is_under(url, store) for store in _STORES):
        return
    # A token that may not read files is sent to the sign-in page.
    if _is_under(url, slack):
        raise _not_allowed()
    advice = f"It was redirected to {url.host}, which is not Slack's. Use `backrow import`."
    raise SlackError(_DOING, "redirected", advice)


def _is_private_file(url: URL, slack: URL) -> bool:
    return _is_under(url, slack) and url.path.startswith("/files")


def _is_under(url: URL, site: URL) -> bool:
    """Tells whether an address is on the site's host, or on a subdomain of it."""
    is_reached_alike = (url.scheme, url.port) == (site.scheme, site.port)
    return is_reached_alike and f".{url.host}".endswith(f".{site.host}")


def _not_allowed() -> SlackError:
    return SlackError(_DOING, "not_allowed", scope_advice("files:read"))


def _limit(size: int, limit: int) -> None:
    if size > limit:
        raise BackrowError(
            f"That file is over the limit of {limit / 1e6:g} MB. Send a smaller one."
        )
