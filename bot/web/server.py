"""The page's routes, and the listener that serves them."""

import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.app import App
from bot.web import arranging, asking, correcting, programmes, viewing
from bot.web.door import Door
from bot.web.guards import View, admitted, guard, in_language
from bot.web.importing import Importer
from domain.errors import BackrowError

WITHOUT_A_COURSE = ("", "courses", "programme", "upload", "reading", "import")


def page_server(app: App, door: Door) -> web.Application:
    """Makes the server. A route added to it needs no key, and still passes `guard`."""
    importer = Importer()
    looks: dict[str, View] = {
        "": viewing.start,
        "courses": viewing.courses,
        "{view:overview|causes|topics|surveys|weeks|changes|words}": viewing.view,
        "comments": viewing.comments,
        "report": viewing.report,
        "review": viewing.review,
        "programme": programmes.programme,
        "ask": asking.ask,
        "correct": correcting.form,
        "imports": importer.earlier,
        "reading": importer.reading,
        "progress": importer.progress,
    }
    actions: dict[str, View] = {
        "relabel": correcting.relabel,
        "hide": correcting.hide,
        "acted": arranging.acted,
        "rename": arranging.rename,
        "merge": arranging.merge,
        "move": arranging.move,
        "release": arranging.release,
        "upload": importer.upload,
        "import": importer.confirm,
        "undo": importer.undo,
    }
    server = web.Application(middlewares=[in_language(app.config.language), guard(door)])
    for method, views in (("GET", looks), ("POST", actions)):
        for name, view in views.items():
            handler = admitted(app, door, view, needs_course=name not in WITHOUT_A_COURSE)
            server.router.add_route(method, f"/s/{{key}}/{name}", handler)
    server.on_cleanup.append(importer.stop)
    return server


def open_port(host: str, port: int) -> socket.socket:
    """Opens a port, or any free one for 0."""
    try:
        return socket.create_server((host, port))
    except OSError as error:
        raise BackrowError(
            f"Port {port} of {host} cannot be opened ({error.strerror}). Choose another."
        ) from None


@asynccontextmanager
async def serving(server: web.Application, port: socket.socket) -> AsyncIterator[None]:
    """Serves on an open port. Requests are not logged, since their addresses hold keys."""
    runner = web.AppRunner(server, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.SockSite(runner, port).start()
        yield
    finally:
        await runner.cleanup()
