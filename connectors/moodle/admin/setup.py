"""Moodle's part in `backrow init`."""

import asyncio

import click

from connectors.moodle.connection import MoodleSource
from connectors.moodle.declaration import TOKEN
from connectors.moodle.site import Moodle
from connectors.platform.admin import Setup
from connectors.platform.interfaces import ListedCourse


class MoodleSetup(Setup):
    """Asks for the site and its token, and proves them by listing its courses."""

    options = (
        click.Option(["--moodle-url"], metavar="URL", help=f"Its token is read from {TOKEN}."),
        click.Option(
            ["--allow-http"], is_flag=True, help="Accept a Moodle address with no encryption."
        ),
        click.Option(
            ["--trusted-roles"],
            metavar="ROLE,ROLE",
            help="The teachers' roles that Backrow's Moodle account has on a category.",
        ),
    )
    secrets = (TOKEN,)
    listing_flag = "--moodle-url"

    def before_courses(self) -> None:
        given = self.interviewer.flags.get("moodle_url")
        self.interviewer.ask("Moodle's address (empty for no Moodle)", self._connect, given)

    def _connect(self, url: str) -> None:
        interviewer = self.interviewer
        table: dict[str, object] = {"url": url.rstrip("/")}
        if interviewer.flags.get("allow_http"):
            table["allow_http"] = True
        if roles := interviewer.flags.get("trusted_roles"):
            table["trusted_roles"] = roles.replace(",", " ").split()
        timezone = interviewer.check("moodle", table)
        interviewer.ask_token("Moodle's token", TOKEN)
        # It is kept only once Moodle has accepted it.
        token = interviewer.take_token(TOKEN)

        async def list_courses() -> list[ListedCourse]:
            async with Moodle(url, token) as moodle:
                return await MoodleSource(moodle, timezone).courses()

        self.listed = asyncio.run(list_courses())
        interviewer.set("moodle", table)
        interviewer.tokens[TOKEN] = token
