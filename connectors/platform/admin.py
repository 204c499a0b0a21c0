"""A platform's part in `backrow init` and in `backrow doctor`."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import tzinfo
from typing import Any, ClassVar, Generic, Protocol

import click

from connectors.platform.interfaces import Keys, ListedCourse
from domain.check import Check
from domain.person import Person


class Interviewer(Protocol):
    """Asks the admin, and keeps a config that is valid after every answer."""

    # Every flag of `backrow init`, by its parameter's name.
    flags: Mapping[str, Any]
    tokens: dict[str, str]

    def say(self, text: str) -> None:
        """Tells the admin something."""

    def confirm(self, question: str) -> bool:
        """Asks for a yes or a no. With no terminal it is a no."""

    def ask(self, question: str, take: Callable[[str], None], given: str | None = None) -> str:
        """Hands an answer to `take`, and asks again while that raises. `given` is a flag's."""

    def ask_token(self, question: str, variable: str, prefix: str = "") -> None:
        """Asks for a token unseen, and adds it to `tokens` if it is typed or already set."""

    def take_token(self, variable: str) -> str:
        """Takes a token out of `tokens`, and raises if there is none."""

    def check(self, key: str, value: object) -> tzinfo:
        """Raises unless the config would be valid with this value, and gives its time zone."""

    def set(self, key: str, value: object) -> None:
        """Sets one of the config's top-level keys or tables."""

    def course_keys(self, course: str) -> Mapping[str, Any]:
        """Gives the keys that a course has so far."""

    def add_course(self, course: str, **keys: object) -> None:
        """Follows a course, and sets these keys of it."""


class Setup:
    """What `backrow init` asks about one platform."""

    # Its flags, and the variables that hold its tokens.
    options: ClassVar[Sequence[click.Option]] = ()
    secrets: ClassVar[Collection[str]] = ()
    # The flag without which it cannot list its courses, if it ever can.
    listing_flag: ClassVar[str | None] = None

    def __init__(self, interviewer: Interviewer) -> None:
        self.interviewer = interviewer
        # The courses to choose among, once the platform has listed them.
        self.listed: list[ListedCourse] | None = None
        # Each token that is still to be added: how its line starts, and where it is found.
        self.missing_tokens: dict[str, str] = {}

    def before_courses(self) -> None:
        """Asks what it must know to list its courses."""

    def after_courses(self) -> None:
        """Asks how the chosen courses are tied to it."""


class Checkup(Generic[Keys]):
    """What `backrow doctor` checks on one platform. None of it sends a message."""

    # What an admin who is reached on this platform would never hear of.
    admin_caveat: ClassVar[str | None] = None

    async def sign_in(self) -> None:
        """Raises if nothing more can be checked."""

    async def check(self, courses: Mapping[str, Keys]) -> list[Check]:
        """Checks the account, its permissions and each course."""
        return []

    async def check_digests(self, courses: Mapping[str, Keys]) -> list[Check]:
        """Checks that these courses' digests, which go to this platform, will reach somebody."""
        return []

    async def why_unreachable(self, person: Person) -> str | None:
        """Says what to change so that a message would reach this person. None if one would."""
        return "Their platform takes no messages."
