"""Slack's part in `backrow doctor`."""

from collections.abc import Mapping

from connectors.platform.admin import Checkup
from connectors.slack.admin import checks
from connectors.slack.declaration import SlackKeys
from connectors.slack.workspace import Slack
from domain.check import Check
from domain.person import Person


class SlackCheckup(Checkup[SlackKeys]):
    """Checks both tokens, the scopes and each course's channels."""

    def __init__(self, slack: Slack, app_token: str | None) -> None:
        self._slack, self._app_token = slack, app_token

    async def check(self, courses: Mapping[str, SlackKeys]) -> list[Check]:
        return await checks.check(self._slack, self._app_token, courses)

    async def why_unreachable(self, person: Person) -> str | None:
        if await checks.is_reachable(self._slack, person):
            return None
        return "Their Slack profile's menu has Copy member ID."
