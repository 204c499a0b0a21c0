"""Finds the table among a file's rows: below its title and headings, and above its totals."""

import re
from itertools import zip_longest

from connectors.files.account import Account, Row
from connectors.files.cells import EMAIL
from connectors.files.columns.headings import is_heading, role_of
from connectors.files.columns.prose import is_handle, is_name, is_sentence
from connectors.files.dates import looks_like_date
from connectors.files.table import IMPORT_ID, Table, to_table
from connectors.questions.answers import number, words
from connectors.questions.ladders import rank
from domain.errors import BackrowError
from lexicons.locales.messages import N_

_TITLE_ROWS = 20
_STRAY = re.compile(r"[`~=_*-]{3,}|```[a-z]+|sep=.?|\x1a")


def without_rules(rows: list[Row], account: Account) -> list[Row]:
    """The rows that are no code fence, rule or mark of a spreadsheet's."""
    kept = []
    for row_number, cells in rows:
        if _is_stray(cells) or _is_rule(cells):
            account.leave_out(row_number, N_("a rule or a mark"))
        else:
            kept.append((row_number, cells))
    return kept


def find_table(rows: list[Row], account: Account, separated: bool) -> Table:
    """The table in rows that may start with a title, and have up to three rows of headings."""
    start = _heading_row(rows)
    for row_number, _ in rows[:start]:
        account.leave_out(row_number, N_("a title or a note"))
    rows = rows[start:]
    top = rows[0][1]
    _refuse_other_layouts(top)
    depth = 2 if len(rows) > 1 and _continues(top, rows[1][1]) else 1
    if len(rows) > 2 and IMPORT_ID.match(rows[2][1][0]):
        depth = 3
    head, body = [cells for _, cells in rows[:depth]], []
    for row_number, cells in rows[depth:]:
        if cells in head:
            account.leave_out(row_number, N_("the headings again"))
        else:
            body.append((row_number, cells))
    while body and _is_total(body[-1][1]):
        account.leave_out(body.pop()[0], N_("totals"))
    if body:
        _refuse_headless(top, body)
        _refuse_tallies(top, body)
    if separated:
        _refuse_spills(body, max(map(len, head)))
        _refuse_split_headings(top, body)
    return to_table(rows[:depth], body)


def _heading_row(rows: list[Row]) -> int:
    filled = [[cell for cell in cells if cell] for _, cells in rows[:_TITLE_ROWS]]
    width = min(3, max(map(len, filled), default=0))
    for index, cells in enumerate(filled):
        if len(cells) >= width > 1 and not _is_note(cells) and index + 1 < len(rows):
            return index
        if len(cells) == 2 < width and all(map(role_of, cells)):
            return index
        if (
            len(cells) > 1
            and index + 2 < len(rows)
            and _continues(rows[index][1], rows[index + 1][1])
        ):
            return index
    return 0


def _is_note(cells: list[str]) -> bool:
    """Such as "Exported:, 2 May 2026"."""
    return len(cells) == 2 and (
        cells[0].endswith(":") or looks_like_date(cells[1]) or number(cells[1]) is not None
    )


def _is_rule(cells: list[str]) -> bool:
    filled = list(filter(None, cells))
    return len(filled) > 1 and all(len(cell) > 2 and not cell.strip("-=:") for cell in filled)


def _is_stray(cells: list[str]) -> bool:
    """A code fence, a rule, Excel's separator hint or an end-of-file mark."""
    return not any(cells[1:]) and bool(_STRAY.fullmatch(cells[0]))


def _is_total(cells: list[str]) -> bool:
    label, *figures = filter(None, cells)
    sums = words(label) in ("total", "totals", "grand total", "sum", "average", "mean")
    return sums and label == cells[0] and bool(figures) and None not in map(number, figures)


def _refuse_other_layouts(top: list[str]) -> None:
    headings = [words(cell) for cell in top if cell]
    if headings[0] == "answer choices":
        raise BackrowError(
            "This is SurveyMonkey's summary, which has totals and no row for each person. "
            'Export "All individual responses" as CSV or XLSX.'
        )
    if {"post number", "part of post"} <= set(headings):
        raise BackrowError(
            "This is Piazza's table of contributions, which does not say which posts are private. "
            "Import class_content.json, or paste the public posts into a text file, one a line."
        )
    if headings == ["label", "question", "responses"]:
        raise BackrowError(
            "This is Moodle's Feedback analysis, which has totals and no row for each person. "
            'Open the activity\'s "Responses" tab and use "Download table data as" CSV.'
        )


def _refuse_tallies(top: list[str], body: list[Row]) -> None:
    """A row for each question, with the count of each option, holds no student's response."""
    options = {cell: position for position, cell in enumerate(top) if position and rank([cell])}
    if len(options) > 2 and rank(options):
        cells = [row[n] for _, row in body[:_TITLE_ROWS] for n in options.values() if n < len(row)]
        counts = [number(cell.rstrip("%")) for cell in cells if cell]
        if None not in counts and max(filter(None, counts), default=0) > 1:
            raise BackrowError(
                "This is a summary, with the totals of each option and no row for each person. "
                "Export the individual responses."
            )


def _refuse_headless(top: list[str], body: list[Row]) -> None:
    """A first row that is in every column like those below it would show answers as questions."""
    below = zip_longest(*(cells for _, cells in body[:_TITLE_ROWS]), fillvalue="")
    pairs = [(cell, column) for cell, column in zip(top, below, strict=False) if cell]
    alike = all(_shape(cell) in set(map(_shape, column)) - {None} for cell, column in pairs)
    if any(looks_like_date(cell) or EMAIL.fullmatch(cell) for cell in top) or (
        alike and any(_shape(cell) == "prose" for cell in top)
    ):
        raise BackrowError(
            "The first row holds answers, not headings. "
            'Add a row of headings above it, such as "date" and "text".'
        )


def _shape(cell: str) -> str | None:
    if number(cell) is not None:
        return "number"
    if not cell or is_heading(cell, short_is_enough=False):
        return None
    if rank([cell]):
        return "option"
    return "prose" if is_sentence(cell) else "name" if is_name(cell) or is_handle(cell) else None


def _refuse_spills(body: list[Row], width: int) -> None:
    for row_number, cells in body:
        if any(cells[width:]):
            raise BackrowError(
                f"Row {row_number} has more cells than there are headings. "
                "Put quotation marks around any text that holds the separator."
            )


def _refuse_split_headings(top: list[str], body: list[Row]) -> None:
    """A question that a comma splits in two would put later ones over the wrong answers."""
    widths = {len(cells) for _, cells in body}
    if len(widths) == 1 and any(top[max(widths) :]) and not top[0][:1].islower():
        for position, heading in enumerate(top):
            if heading.lstrip("¿")[:1].islower() and not role_of(heading):
                raise BackrowError(
                    f"The heading of column {position - 1} seems split in two: there are more "
                    "headings than cells below them. Put quotation marks around any heading that "
                    "holds the separator."
                )


def _continues(top: list[str], second: list[str]) -> bool:
    """Whether the second row is more headings, as in Qualtrics and SurveyMonkey."""
    pairs = [(words(a), words(b)) for a, b in zip_longest(top, second, fillvalue="")]
    echoes = sum(a.replace(" ", "") == b.replace(" ", "") for a, b in pairs if a and role_of(a))
    below_blanks = [b for a, b in pairs if not a and b]
    return len(pairs) > 1 and (
        any(b == "open ended response" or (a and b == "response") for a, b in pairs)
        or echoes >= 2
        or (len(below_blanks) > 1 and bool(rank(below_blanks)))
        or (pairs[0][0] in ("v1", "startdate") and not any(map(looks_like_date, second)))
        or (bool(below_blanks) and bool(pairs[0][0]) and not pairs[0][1])
    )
