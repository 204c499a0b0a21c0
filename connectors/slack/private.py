"""Shows things that one person alone sees: passing replies, forms and the Home tab."""

from slack_sdk.web.async_client import AsyncWebClient

from connectors.slack.client import explained
from connectors.slack.messages import Json
from connectors.slack.posting import Blocks, content
from domain.person import Person


class Private:
    """Shows things to one person."""

    def __init__(self, client: AsyncWebClient) -> None:
        self._client = client

    async def whisper(
        self, person: Person, channel: str, text: str, blocks: Blocks, thread_ts: str | None
    ) -> None:
        """Shows a passing message in a channel to one person."""
        with explained(f"reply in Slack channel {channel}"):
            await self._client.chat_postEphemeral(
                channel=channel, user=person.id, thread_ts=thread_ts, **content(text, blocks)
            )

    async def respond(
        self, url: str, text: str, blocks: Blocks, thread_ts: str | None, *, replace: bool
    ) -> None:
        """Replies privately to a command or a button.

        `url` is a command's or a button's. What replaces a message is seen by all who saw it.
        """
        assert self._client.session, "used outside `async with`"
        body = {
            "response_type": "ephemeral",
            "replace_original": replace,
            **content(text, blocks),
            **({"thread_ts": thread_ts} if thread_ts else {}),
        }
        with explained("reply in Slack"):
            async with self._client.session.post(url, json=body, proxy=self._client.proxy) as reply:
                reply.raise_for_status()

    async def open_modal(self, trigger: str, view: Json) -> str:
        """Opens a pop-up view, and gives its id."""
        with explained("open a form in Slack"):
            opened = await self._client.views_open(trigger_id=trigger, view=dict(view))
        return opened["view"]["id"]

    async def update_modal(self, id: str, view: Json) -> None:
        """Replaces what a pop-up view shows."""
        with explained("fill a form in Slack"):
            await self._client.views_update(view_id=id, view=dict(view))

    async def publish_home(self, person: Person, blocks: Blocks) -> None:
        """Replaces what a person's Home tab shows."""
        view = {"type": "home", "blocks": list(blocks)}
        with explained("show the Home tab in Slack"):
            await self._client.views_publish(user_id=person.id, view=view)
