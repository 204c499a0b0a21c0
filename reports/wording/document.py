"""A message, before it is given the form of a terminal, of Slack or of Moodle."""

from dataclasses import dataclass, field
from typing import Literal

from lexicons.locales.messages import _, filled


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


def with_facts(lead: str, *facts: str) -> Line:
    """Makes a line that opens in bold, with a dot before each fact that is not empty."""
    return led_by(lead, "".join(f" · {fact}" for fact in facts if fact))


def labelled(label: str, text: str = "") -> Line:
    """Makes a line that opens with a label in bold, and a colon."""
    return led_by(_("{label}: ", label=label), text)


def headed(message: str, /, **values: object) -> Line:
    """Translates a message into a line that is in bold as far as its `|`."""
    lead, text = _(message).split("|")
    return led_by(filled(lead, values), filled(text, values))
