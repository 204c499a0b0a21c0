from contextlib import asynccontextmanager

import pytest
from aiohttp import ClientSession, web

from bot.admin.web_checks import check_web
from bot.config import WebConfig
from bot.web.server import open_port, serving
from tests.standins.campus import campus_fixture  # noqa: F401
from tests.standins.public_page import free_port


@asynccontextmanager
async def behind_proxy(campus, path="", *, passes_host=True, adds=None):
    port = free_port()

    async def forward(request):
        headers = {"Host": request.host} if passes_host else {}
        async with ClientSession(f"http://127.0.0.1:{port}") as session:
            reply = await session.get(request.path, headers=headers)
            return web.Response(body=await reply.read(), status=reply.status, headers=adds)

    proxy = web.Application()
    proxy.router.add_get("/{path:.*}", forward)
    with open_port("127.0.0.1", 0) as outer:
        url = f"http://127.0.0.1:{outer.getsockname()[1]}{path}"
        table = f"[web]\nurl = '{url}'\nport = {port}"
        async with serving(proxy, outer), campus.serve("", "", table):
            yield campus.app.config.web


async def test_a_sound_proxy_passes(campus):
    async with behind_proxy(campus) as settings:
        assert (await check_web(settings)).problem is None


@pytest.mark.parametrize(
    ("fault", "advice", "advisory"),
    [
        ({"passes_host": False}, "Have it pass Host on", False),
        ({"path": "/backrow"}, "without the path", False),
        ({"adds": {"X-Frame-Options": "DENY"}}, "X-Frame-Options", True),
    ],
)
async def test_a_proxys_fault_is_named(campus, fault, advice, advisory):
    async with behind_proxy(campus, **fault) as settings:
        check = await check_web(settings)
    assert advice in check.problem and check.advisory == advisory


async def test_a_page_that_is_served_with_no_proxy_before_it_is_a_note(campus):
    table = f"[web]\nurl = 'http://127.0.0.1:{free_port()}'\nport = {free_port()}"
    async with campus.serve("", "", table):
        check = await check_web(campus.app.config.web)
    assert "cannot be reached" in check.problem and check.advisory


async def test_a_port_that_another_program_has_fails():
    with open_port("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        async with serving(web.Application(), taken):
            check = await check_web(WebConfig(url=f"http://127.0.0.1:{port}", port=port))
    assert f"Port {port} of 127.0.0.1 cannot be opened" in check.problem and not check.advisory
