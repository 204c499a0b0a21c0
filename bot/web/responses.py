"""The three ways to answer a request: a page, a redirect and a refusal."""

from aiohttp import web


class Refused(Exception):
    """A request that gets only this status and message."""

    def __init__(self, status: int, message: str) -> None:
        self.status, self.message = status, message


def html(page: str, status: int = 200) -> web.Response:
    return web.Response(text=page, status=status, content_type="text/html")


def see_other(address: str) -> web.Response:
    """Sends the browser on, after a form was posted."""
    return web.Response(status=303, headers={"Location": address})
