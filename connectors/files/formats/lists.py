"""A plain or bulleted list of comments, with or without questions above them."""

import re
from typing import NamedTuple

from connectors.files.account import Account, Row
from connectors.files.columns.headings import is_heading, role_of
from connectors.files.columns.prose import is_stopped
from connectors.questions.answers import number as as_number
from lexicons.locales.messages import N_

_BULLET = re.compile(r"(?:[-*+–] |[•◦▪●·] ?|\(?\d{1,3}[.)] )\s*(?=\S)")
_TITLE_ROWS = 5
_NO_QUESTION = "Comments"


class Line(NamedTuple):
    number: int
    text: str
    # Whether it is the first, or the line above it is blank.
    opens: bool


def list_rows(rows: list[Row], account: Account, is_note: bool) -> list[Row]:
    """One column of rows as a table. A note is typed text, which seldom starts with a heading."""
    numbers = {number for number, _ in rows}
    lines = [Line(n, next(filter(None, cells)), n - 1 not in numbers) for n, cells in rows]
    bullets = sum(bool(_BULLET.match(line.text)) for line in lines)
    if bullets > 1 and bullets >= len(lines) / 3:
        asking, going_on = _bulleted(lines)
        lines = [line._replace(text=_without_bullet(line.text)) for line in lines]
    else:
        asking, going_on = _plain(lines, is_note)
    items: list[Row] = []
    question = _NO_QUESTION
    for index, line in enumerate(lines):
        if index in asking:
            question = line.text.strip("#* ").removesuffix(":")
            if index + 1 in asking:
                account.leave_out(line.number, N_("a title or a note"))
        elif index in going_on and items:
            items[-1][1][1] += f" {line.text}"
        else:
            items.append((line.number, [question, line.text]))
    if len({asked for _, (asked, _) in items}) > 1:
        return [(0, ["question", "text"]), *items]
    return [(0, [question]), *((number, [text]) for number, (_, text) in items)]


def _bulleted(lines: list[Line]) -> tuple[set[int], set[int]]:
    """The lines that head those below, and the lines that go on from the one above."""
    bare = {index for index, line in enumerate(lines) if not _BULLET.match(line.text)}
    asking: set[int] = set()
    for index in sorted(bare, reverse=True):
        text = lines[index].text
        leads = index + 1 < len(lines) and (index + 1 not in bare or index + 1 in asking)
        if leads and not text[0].islower() and is_heading(text, short_is_enough=True):
            asking.add(index)
    return asking, {index for index in bare - asking if not lines[index].opens}


def _plain(lines: list[Line], is_note: bool) -> tuple[set[int], set[int]]:
    """The same, where no bullet shows it. In a table's one column, every row is a comment."""
    worded = [index for index, line in enumerate(lines) if as_number(line.text) is None]
    if worded == [0] and len(lines) > 1:
        # Words above nothing but numbers are what those answer.
        return {0}, set()
    asking: set[int] = set()
    for index, line in enumerate(lines[:_TITLE_ROWS]):
        if not is_heading(line.text, short_is_enough=not is_note):
            break
        above = lines[index - 1].text
        is_set_off = role_of(line.text) == "text" or line.opens or above.startswith("#")
        is_title = role_of(above) != "text" and not above.endswith("?")
        if index == 0 or (is_set_off and is_title and is_heading(line.text, short_is_enough=False)):
            asking = set(range(index + 1))
    if not is_note:
        return asking, set()
    paragraphs = [line for line in lines if line.opens]
    wrapped = len(paragraphs) > 1 and not any(line.text[0].islower() for line in paragraphs)
    going_on = set()
    for index, line in enumerate(lines[1:], 1):
        leads = line.opens and index + 1 < len(lines) and not lines[index + 1].opens
        if asking and leads and is_heading(line.text, short_is_enough=False):
            asking.add(index)
        elif wrapped and line.text[0].islower() and not is_stopped(lines[index - 1].text):
            going_on.add(index)
    return asking, going_on


def _without_bullet(text: str) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text
