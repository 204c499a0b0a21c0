"""Moodle's REST protocol: one function call, with its errors and retries."""

import asyncio
import json
import time
from collections.abc import Iterator
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple

import aiohttp
import tenacity
from yarl import URL

from connectors.moodle.errors import NEW_TOKEN, WEB_SERVICES_OFF, MoodleError, Refusal, Unavailable
from connectors.retrying import is_busy, retry_after, retrying

Record = dict[str, Any]

ATTEMPTS = 4
BACKOFF = tenacity.wait_random_exponential(multiplier=0.5)
PARALLEL_READS = 4


@dataclass(frozen=True)
class Account:
    """The token's user and site. The rest of the site's information holds secrets."""

    id: int
    site_id: int
    release: str
    is_admin: bool
    functions: frozenset[str]


class Dated(NamedTuple):
    """An answer, and the time on Moodle's clock at which it was asked for."""

    answer: Any
    time: int


class Client:
    """Calls one site's web service functions with one token."""

    def __init__(self, url: str, token: str, timeout: float) -> None:
        self.url = _site_url(url)
        if not token.strip():
            raise MoodleError(f"There is no Moodle token. {NEW_TOKEN}")
        self._token = token.strip()
        self._timeout = timeout
        self._account: Account | None = None
        # Bulk reads queue here, so that a teacher's question never waits behind them.
        self.bulk = asyncio.Semaphore(PARALLEL_READS)

    def open(self) -> None:
        """Starts the HTTP session."""
        self._session = aiohttp.ClientSession(
            timeout=aiohttp.ClientTimeout(total=self._timeout),
            cookie_jar=aiohttp.DummyCookieJar(),
            trust_env=True,
        )

    async def close(self) -> None:
        """Ends the HTTP session."""
        await self._session.close()

    async def account(self, *, fresh: bool = False) -> Account:
        """Gives the token's account, which is asked for once unless `fresh`."""
        if fresh or self._account is None:
            info = await self.call("core_webservice_get_site_info")
            self._account = Account(
                id=info["userid"],
                site_id=info["siteid"],
                release=info["release"],
                is_admin=info["userissiteadmin"],
                functions=frozenset(function["name"] for function in info["functions"]),
            )
        return self._account

    async def call(self, function: str, **params: Any) -> Any:
        """Calls a function that is safe to repeat."""
        return (await self.dated_call(function, **params)).answer

    async def dated_call(self, function: str, **params: Any) -> Dated:
        """Calls a function, and gives its answer and the time on Moodle's clock when it began."""
        return await retrying(ATTEMPTS, BACKOFF)(self._post, function, params)

    async def call_once(self, function: str, **params: Any) -> Any:
        """Calls a function that may have taken effect even when its reply is lost."""
        return (await self._post(function, params)).answer

    async def document(self, path: str, posted: object = None, bearer: str = "") -> Any:
        """Gets JSON from a path of the site that is no web service, or posts JSON to it."""
        method, headers = (
            ("POST", {"Authorization": f"Bearer {bearer}"}) if posted else ("GET", None)
        )
        try:
            async with self._session.request(
                method, self.url / path, json=posted, headers=headers, allow_redirects=False
            ) as reply:
                if reply.status != 200 or reply.content_type != "application/json":
                    raise MoodleError(
                        f"Moodle refused {path} (HTTP {reply.status}). Start again from Moodle. If "
                        "it recurs, check that External tool is enabled there, and that its web "
                        "server passes the Authorization header to PHP."
                    )
                return await reply.json()
        except (aiohttp.ClientError, TimeoutError) as error:
            raise self._unreachable(error) from None

    async def _post(self, function: str, params: Record) -> Dated:
        form = {"wstoken": self._token, "wsfunction": function, "moodlewsrestformat": "json"}
        for name, value in params.items():
            form.update(_fields(name, value))
        began = time.monotonic()
        try:
            async with self._session.post(
                self.url / "webservice/rest/server.php", data=form, allow_redirects=False
            ) as reply:
                body = await reply.read()
        except (aiohttp.ClientError, TimeoutError) as error:
            raise self._unreachable(error) from None
        self._check_status(reply)
        try:
            answer = json.loads(body)
        except ValueError:
            raise MoodleError(
                f"{self.url} did not answer {function} with JSON. Check that `moodle.url` is "
                "Moodle's front page, with no login proxy before it, and that \"Display debug "
                'messages" is off under Site administration > Development > Debugging.'
            ) from None
        if isinstance(answer, dict) and "exception" in answer:
            raise Refusal(function, answer.get("errorcode") or "")
        date = reply.headers.get("Date")
        now = parsedate_to_datetime(date).timestamp() if date else time.time()
        return Dated(answer, int(now - (time.monotonic() - began)))

    def _unreachable(self, error: Exception) -> MoodleError:
        if isinstance(error, aiohttp.ClientSSLError):
            return MoodleError(
                f"No trusted connection could be made to {self.url}. Renew its certificate, or "
                "name your institution's certificate authority file in SSL_CERT_FILE."
            )
        return Unavailable(
            f"No answer came from Moodle at {self.url} ({type(error).__name__}). Check "
            "`moodle.url`, and that the site is up and can be reached from this server."
        )

    def _check_status(self, reply: aiohttp.ClientResponse) -> None:
        said = f"Moodle at {self.url} answered HTTP {reply.status}."
        if is_busy(reply):
            raise Unavailable(
                f"{said} It is busy, failing or in maintenance mode. Try later; "
                "`php admin/cli/maintenance.php --disable` ends maintenance.",
                retry_after(reply),
            )
        if reply.status == 403:
            raise MoodleError(f"{said} {WEB_SERVICES_OFF}")
        if 300 <= reply.status < 400:
            target = reply.headers.get("Location", "").partition("?")[0]
            raise MoodleError(
                f"{said} It redirects to {target}, and the token is not sent on. Set `moodle.url` "
                "to the site's own address, `$CFG->wwwroot`."
            )
        if reply.status != 200:
            raise MoodleError(f"{said} Set `moodle.url` to the address of Moodle's front page.")


def options(**values: object) -> list[Record]:
    """Writes values as the list of names and values that Moodle takes."""
    return [{"name": name, "value": value} for name, value in values.items()]


def _site_url(url: str) -> URL:
    problem = MoodleError(
        "`moodle.url` must be the address of Moodle's front page, such as "
        "https://moodle.example.edu, with no password or query."
    )
    try:
        site = URL(url.strip().rstrip("/"))
    except ValueError:
        raise problem from None
    if site.scheme not in ("http", "https") or not site.host or site.password or site.query:
        raise problem
    return site


def _fields(name: str, value: Any) -> Iterator[tuple[str, str]]:
    """Nests as PHP does: `options[0][name]`. Booleans are 0 and 1."""
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _fields(f"{name}[{key}]", inner)
    else:
        yield name, str(int(value) if isinstance(value, bool) else value)
