"""The problems and kinds of praise that students commonly raise, from the catalogue's files."""

import tomllib
from dataclasses import dataclass, field
from functools import cache

from domain.labels import Side
from lexicons.files import FOLDER
from lexicons.locales.messages import pgettext
from lexicons.locales.names import CAUSE

FILES: dict[Side, str] = {"problem": "problems.toml", "praise": "praise.toml"}


@dataclass(frozen=True)
class Statement:
    """One problem that a teacher could act on with one change, or one thing that works."""

    id: str
    side: Side
    name: str
    topic: str
    examples: list[str] = field(default_factory=list)
    # Something is broken or wrong, and can be mended today.
    fault: bool = False
    # The statement that asks for the reverse change.
    opposite: str | None = None
    # Words that tell it from its opposite: those of the complaint, and of the request.
    cues: list[str] = field(default_factory=list)
    # It is a different problem for each thing that it is said of.
    needs_subject: bool = False

    @property
    def title(self) -> str:
        """Its name in the language that is being spoken."""
        return pgettext(CAUSE, self.name)


@cache
def catalogue() -> dict[str, Statement]:
    """Returns every statement by its id, the problems first."""
    return {
        id: Statement(id, side, **entry)
        for side, name in FILES.items()
        for id, entry in tomllib.loads((FOLDER / "catalogue" / name).read_text("utf-8")).items()
    }
