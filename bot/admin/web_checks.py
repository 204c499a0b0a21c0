"""What `backrow doctor` checks of `[web]`: the port, and the proxy that stands before it."""

from aiohttp import ClientError, ClientSession, ClientSSLError, ClientTimeout
from yarl import URL

from bot.config import WebConfig
from bot.web.public import PING, PONG
from bot.web.server import open_port
from domain.check import Check
from domain.errors import BackrowError

TIMEOUT = ClientTimeout(total=5)
NOT_SERVED = "Not checked, as `backrow serve` does not serve it yet. Start or restart that first."
HOST_CHANGED = "Your proxy refuses the request, or changes its Host header. Have it pass Host on."
NO_FRAMES = "Your proxy adds X-Frame-Options, so Moodle cannot show the page in a frame. Remove it."
CERTIFICATE = "Its certificate is not trusted here. Check that it is current and for this name."
UNREACHED = "It cannot be reached from this server. Check web.url and your proxy, in a browser too."


async def check_web(settings: WebConfig) -> Check:
    """Asks for the page at its public address and, if that fails, on its own port."""
    subject = f"The page ({settings.address})"
    async with ClientSession(timeout=TIMEOUT) as session:
        through_proxy = await _through_proxy(session, subject, settings)
        if through_proxy.problem is None or await _is_served(session, settings):
            return through_proxy
    try:
        open_port(settings.host, settings.port).close()
    except BackrowError as error:
        return Check(subject, f"{error} See web.host and web.port.")
    return Check(subject, NOT_SERVED, advisory=True)


async def _through_proxy(session: ClientSession, subject: str, settings: WebConfig) -> Check:
    try:
        async with session.get(settings.address / PING, allow_redirects=False) as reply:
            is_backrow = await reply.read() == PONG
    except ClientSSLError:
        return Check(subject, CERTIFICATE)
    except (ClientError, TimeoutError):
        # Some networks let everyone reach a server's public address but the server itself.
        return Check(subject, UNREACHED, advisory=True)
    if reply.status == 403:
        return Check(subject, HOST_CHANGED)
    if not is_backrow:
        return Check(
            subject,
            f"Something else answers there (HTTP {reply.status}). Have your proxy pass web.url "
            f"on to port {settings.port}, without the path that web.url may have.",
        )
    if "X-Frame-Options" in reply.headers:
        return Check(subject, NO_FRAMES, advisory=True)
    return Check(subject)


async def _is_served(session: ClientSession, settings: WebConfig) -> bool:
    own = URL.build(scheme="http", host=settings.host, port=settings.port) / PING
    host = {"Host": str(settings.address.host_port_subcomponent)}
    try:
        async with session.get(own, headers=host, allow_redirects=False) as reply:
            return await reply.read() == PONG
    except (ClientError, TimeoutError):
        return False
