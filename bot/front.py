"""How Backrow appears on a platform. One that brings no front of its own gets plain text."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from bot.app import App
from bot.config import CourseConfig
from connectors.platform.interfaces import Outgoing, Source
from domain.batch import Batch
from lexicons.locales.messages import N_
from reports.findings.records import Digest
from reports.render.text import as_text
from reports.wording.digests import digest_document
from reports.wording.document import Document

if TYPE_CHECKING:
    from aiohttp.web import RouteDef

    from bot.web.public import PublicDoor

Work = Callable[[], Awaitable[None]]
Control = dict[str, Any]

# Named, not imported, since they build on the service that uses them.
OWN_FRONTS = {"moodle": "bot.moodle.front:MoodleFront", "slack": "bot.slack.front:SlackFront"}


@dataclass(frozen=True)
class Message:
    """What is to be said, before it is laid out for a platform."""

    document: Document
    # Charts and buttons, in the layout of the platform that they were made for.
    controls: Sequence[Control] = ()


class Front:
    """The plain front: messages are text, and questions come through the messenger's inbox."""

    # How its people reach the public page, after "To get in, ".
    way_in = N_("send Backrow the message “open”")

    def __init__(self, app: App) -> None:
        self.app = app

    def read(
        self, source: Source[Any], course: CourseConfig, cursor: Mapping[str, str], *, full: bool
    ) -> AsyncIterator[Batch]:
        """Reads a course from the platform's source, with whatever must be done first."""
        return source.read(course, cursor, full=full)

    def lay_out(self, message: Message) -> Outgoing:
        """Lays a message out as the platform shows it."""
        return Outgoing(as_text(message.document))

    async def digest_document(self, finding: Digest) -> Document:
        """Words a digest at the length that suits the platform."""
        return digest_document(finding, self.app.now().date())

    async def digest_controls(self, finding: Digest) -> list[Control]:
        """Makes the chart and the buttons that go under a digest."""
        return []

    def framing_origins(self) -> list[str]:
        """Lists the origins from which the platform shows the public page in a frame."""
        return []

    def ways_in(self, door: "PublicDoor") -> list["RouteDef"]:
        """Makes the routes by which the platform sends its people to the public page."""
        return []

    def listening(self, catch_up: Work) -> AbstractAsyncContextManager[Work | None]:
        """Takes in what the platform pushes. `catch_up` reads what was missed during a break.

        What it gives, if anything, waits until the opt-outs from before the start are honoured.
        """
        return nullcontext()

    async def send_due_to_students(self) -> None:
        """Posts whatever students are due to be told or asked."""


def front_of(app: App, platform: str) -> Front:
    """Gives a platform's own front, or else the plain one."""
    front = resolve_name(OWN_FRONTS[platform]) if platform in OWN_FRONTS else Front
    return front(app)
