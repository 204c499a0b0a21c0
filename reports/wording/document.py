"""A message, before it is given the form of a terminal, of Slack or of Moodle."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Run:
    """Its text is never read as markup."""

    text: str
    bold: bool = False
    url: str | None = None


@dataclass(frozen=True)
class Line:
    runs: list[Run] = field(default_factory=list)
    # A chart in characters is for wherever an image cannot go.
    style: Literal["plain", "quote", "note", "chart"] = "plain"


# Paragraphs of lines.
Document = list[list[Line]]


def plain(text: str) -> Line:
    return Line([Run(text)])


def note(text: str) -> Line:
    return Line([Run(text)], "note")


def led_by(lead: str, text: str = "") -> Line:
    return Line([Run(lead, bold=True), Run(text)])
