"""`serve` with a public address, registered in the Moodle stand-in."""

from contextlib import asynccontextmanager
from datetime import timedelta

from aiohttp import ClientSession
from yarl import URL

from bot.web.server import open_port
from tests.standins.moodle import COURSE, TEACHER
from tests.standins.page import Site

SAID = "The quokka lectures go too fast."


def free_port():
    with open_port("127.0.0.1", 0) as port:
        return port.getsockname()[1]


class PublicPage(Site):
    def __init__(self, campus, server, address, session):
        super().__init__(campus.app, None, session)
        self.campus, self.server, self.address = campus, server, address
        self.lti = campus.moodle.lti

    async def register(self, **changes):
        return await self.get(self.address / "lti/register" % (self.lti.registration() | changes))

    async def signed(self, user=TEACHER, course=COURSE, changes=None, **signing):
        """Logs in, and gives the form that Moodle would then post."""
        self.lti.user, self.lti.course = user, course
        sent = await self.request(
            "POST", self.address / "lti/login", data=self.lti.login(), allow_redirects=False
        )
        asked = URL(sent.headers["Location"]).query
        id_token = self.lti.id_token(asked["nonce"], changes, **signing)
        return {"id_token": id_token, "state": asked["state"]}

    async def post_launch(self, form, **options):
        return await self.request("POST", self.address / "lti/launch", data=form, **options)

    async def launch(self, *who, **how):
        return await self.post_launch(await self.signed(*who, **how))


@asynccontextmanager
async def public_page(campus, host="127.0.0.1", **config):
    port = free_port()
    address = URL(f"http://{host}:{port}")
    campus.moodle.post(SAID, at=campus.now - timedelta(1))
    others = f"{config.pop('others', '')}\n[web]\nurl = '{address}'\nport = {port}"
    async with campus.serve("", "", others, **config) as server, ClientSession() as session:
        page = PublicPage(campus, server, address, session)
        assert page.lti.tool or (await page.register()).status == 200
        yield page
