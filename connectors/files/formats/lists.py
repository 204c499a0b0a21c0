"""A plain or bulleted list of comments, with or without a question above it."""

import re

from connectors.files.account import Account, Row
from connectors.files.columns.headings import is_heading, role_of

_BULLET = re.compile(r"(?:[-*+–] |[•◦▪●·] ?|\(?\d{1,3}[.)] )\s*(?=\S)")
_TITLE_ROWS = 5


def list_rows(rows: list[Row], account: Account, expect_heading: bool) -> list[Row]:
    """One column of rows as a table. Its first row is a heading only if it reads as one."""
    lines = [(number, next(filter(None, cells))) for number, cells in rows]
    bulleted = sum(bool(_BULLET.match(line)) for _, line in lines)
    if bulleted > 1 and bulleted >= len(lines) / 3:
        return _bulleted(lines, account)
    texts = [line for _, line in lines[:_TITLE_ROWS]]
    start = 0
    for index, text in enumerate(texts):
        if not is_heading(text, short_is_enough=expect_heading):
            break
        # Only a title can stand above the heading, and only one that is plainly a heading below.
        if index == 0 or (role_of(text) == "text" and role_of(texts[start - 1]) != "text"):
            start = index + 1
    for number, _ in lines[: max(0, start - 1)]:
        account.leave_out(number, "a title or a note")
    heading = texts[start - 1].lstrip("# ") if start else "Comments"
    return [(0, [heading]), *((number, [line]) for number, line in lines[start:])]


def _bulleted(lines: list[tuple[int, str]], account: Account) -> list[Row]:
    """A line with no bullet is the question of those below it, or goes on from the one above."""
    items: list[tuple[int, str, str]] = []
    question = ""
    for (number, line), (_, below) in zip(lines, [*lines[1:], (0, "")], strict=True):
        if bullet := _BULLET.match(line):
            items.append((number, question, line[bullet.end() :]))
        elif _BULLET.match(below) and not line[0].islower() and is_heading(line, True):
            question = line.strip("#*: ")
        elif items:
            first, asked, text = items.pop()
            items.append((first, asked, f"{text} {line}"))
        elif is_heading(line, True):
            account.leave_out(number, "a title or a note")
        else:
            items.append((number, question, line))
    if len({asked for _, asked, _ in items}) == 1:
        return [(0, [question or "Comments"]), *((number, [text]) for number, _, text in items)]
    return [(0, ["question", "text"]), *((n, [q or "Comments", text]) for n, q, text in items)]
