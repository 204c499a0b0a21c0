"""A message, before it is given the form of a terminal, of Slack or of Moodle."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Run:
    """A stretch of text in one style. It is never read as markup."""

    text: str
    bold: bool = False
    url: str | None = None


@dataclass(frozen=True)
class Line:
    """A line of a message, made of runs."""

    runs: list[Run] = field(default_factory=list)
    # A chart in characters is for wherever an image cannot go.
    style: Literal["plain", "quote", "note", "chart"] = "plain"


# Paragraphs of lines.
Document = list[list[Line]]


def plain(text: str) -> Line:
    """Makes a line of ordinary text."""
    return Line([Run(text)])


def quoted(text: str) -> Line:
    """Makes a line that is set in, as a quote or an item of a list is."""
    return Line([Run(text)], "quote")


def note(text: str) -> Line:
    """Makes a line of small print."""
    return Line([Run(text)], "note")


def led_by(lead: str, text: str = "") -> Line:
    """Makes a line that opens in bold."""
    return Line([Run(lead, bold=True), Run(text)])
