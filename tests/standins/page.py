"""The served page on loopback, behind a door whose keys a test decides."""

from contextlib import asynccontextmanager, closing

from aiohttp import ClientSession
from selectolax.lexbor import LexborHTMLParser
from yarl import URL

from bot.app import App
from bot.config import load_config
from bot.database import Database
from bot.web.door import Door
from bot.web.server import open_port, page_server, serving
from tests.standins.course import NOW


def words(node):
    """Gives a node's text on one line."""
    return " ".join(node.text(separator=" ").split())


class ListedDoor(Door):
    how_to_get_in = "Ask for a key."

    def __init__(self, address):
        self.address, self.visitors = address, {}

    async def visitor(self, key):
        visitor = self.visitors.get(key)
        if isinstance(visitor, Exception):
            raise visitor
        return visitor


class Page:
    """A response, parsed."""

    def __init__(self, response, html):
        self.status, self.url, self.headers = response.status, response.url, response.headers
        self.html, self.tree = html, LexborHTMLParser(html)

    def text(self, selector="main"):
        return words(self.tree.css_first(selector))

    def comments(self):
        return [node.text() for node in self.tree.css("#comment-list .text")]

    def link(self, selector):
        return self.url.join(URL(self.tree.css_first(selector).attributes["href"]))

    def form(self, selector):
        """Gives where a form is sent, and its hidden fields."""
        form = self.tree.css_first(selector)
        hidden = {i.attributes["name"]: i.attributes["value"] for i in form.css("[type=hidden]")}
        return self.url.join(URL(form.attributes["action"])), hidden


class Site:
    def __init__(self, app, door, session):
        self.app, self.door, self._session = app, door, session

    def at(self, view, key="teacher", **query):
        return (self.door.address / "s" / key / view).with_query({"course": "STAT101"} | query)

    async def get(self, url, **options):
        return await self.request("GET", url, **options)

    async def submit(self, page, selector, **fields):
        url, hidden = page.form(selector)
        return await self.request("POST", url, data=hidden | fields)

    async def request(self, method, url, **options):
        async with self._session.request(method, url, **options) as response:
            return Page(response, await response.text())


@asynccontextmanager
async def served_site(home):
    with closing(Database(home)) as db, open_port("127.0.0.1", 0) as port:
        app = App(load_config(home), db, lambda: NOW, {})
        door = ListedDoor(URL(f"http://127.0.0.1:{port.getsockname()[1]}"))
        async with serving(page_server(app, door), port), ClientSession() as session:
            yield Site(app, door, session)
