"""Finds the headings among a file's rows, and gives each column one heading and its cells."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import dropwhile, zip_longest

from connectors.files import limits
from connectors.files.cells import EMAIL, number, plain, words
from connectors.files.dates import looks_like_date
from connectors.files.grid import Row
from connectors.files.headings import CLOSED, DERIVED, OPEN, Role, question_text, role_of
from domain.errors import BackrowError

_TITLE_ROWS = 20
_IMPORT_ID = re.compile(r"""\{["']ImportId["']: ?["']([^"']*)""", re.IGNORECASE)
_STRAY = re.compile(r"[`~=_*-]{3,}|```[a-z]+|sep=.?|\x1a")
_SUBHEADINGS = {"response": False, "open ended response": True}


@dataclass
class Field:
    position: int
    heading: str
    cells: list[str]
    role: Role | None = None
    # Whether answers were typed or picked, where the exporter says.
    typed: bool | None = None


@dataclass(frozen=True)
class Table:
    fields: list[Field]
    row_numbers: list[int]

    def first(self, *roles: Role) -> Field | None:
        """The first filled column in the earliest of these roles."""
        found = (f for role in roles for f in self.fields if f.role == role and any(f.cells))
        return next(found, None)

    def cells(self, *roles: Role) -> list[str]:
        field = self.first(*roles)
        return field.cells if field else [""] * len(self.row_numbers)


def filled_rows(rows: Iterable[Row]) -> list[Row]:
    """The rows that hold something, within the limits."""
    kept: list[Row] = []
    # Most cells repeat, and so can share their memory.
    seen: dict[str, str] = {}
    total = widest = 0
    for row_number, cells in rows:
        total += len(cells)
        limits.check(total, limits.MAX_CELLS, "cells")
        cells = [seen.setdefault(cell, cell) for cell in map(str.strip, cells)]
        if any(cells):
            if max(map(len, cells)) > limits.MAX_CELL_CHARACTERS:
                raise limits.cell_too_long(row_number)
            kept.append((row_number, cells))
            widest = max(widest, len(cells))
            limits.check(len(kept) - 1, limits.MAX_ROWS, "rows")
            limits.check(widest, limits.MAX_COLUMNS, "columns")
            limits.check(widest * len(kept), limits.MAX_CELLS, "cells")
    return kept


def to_table(rows: list[Row]) -> Table:
    """`rows` starts with one row of headings."""
    return _table(rows[:1], rows[1:])


def find_table(rows: list[Row], separated: bool = False) -> Table:
    """`rows` may start with a title, and have up to three rows of headings."""
    rows = list(dropwhile(lambda row: _is_stray(row[1]), rows))
    rows = rows[_heading_row(rows) :]
    if not rows:
        return to_table(rows)
    top = rows[0][1]
    _refuse_other_layouts(top)
    depth = 2 if len(rows) > 1 and _continues(top, rows[1][1]) else 1
    if len(rows) > 2 and _IMPORT_ID.match(rows[2][1][0]):
        depth = 3
    body = [row for row in rows[depth:] if row[1] != top and not _is_rule(row[1])]
    while body and (_is_total(body[-1][1]) or _is_stray(body[-1][1])):
        body.pop()
    if separated:
        _refuse_spills(body, max(len(cells) for _, cells in rows[:depth]))
    return _table(rows[:depth], body)


def _heading_row(rows: list[Row]) -> int:
    filled = [[cell for cell in cells if cell] for _, cells in rows[:_TITLE_ROWS]]
    width = min(3, max(map(len, filled), default=0))
    for index, cells in enumerate(filled):
        if len(cells) >= width > 1 and not _is_note(cells) and index + 1 < len(rows):
            return index
        if len(cells) == 2 < width and all(map(role_of, cells)):
            return index
    if width == 1:
        named = (i for i, cells in enumerate(filled[:5]) if role_of(cells[0]) == "text")
        if (index := next(named, -1)) == 0 or (index > 0 and len(filled[0][0].split()) > 1):
            return index
    return 0


def _is_note(cells: list[str]) -> bool:
    """Such as "Exported:, 2 May 2026"."""
    return len(cells) == 2 and (
        cells[0].endswith(":") or looks_like_date(cells[1]) or number(cells[1]) is not None
    )


def _is_rule(cells: list[str]) -> bool:
    return len(cells) > 1 and all(len(cell) > 2 and not cell.strip("-=") for cell in cells)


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
    if headings == ["label", "question", "responses"]:
        raise BackrowError(
            "This is Moodle's Feedback analysis, which has totals and no row for each person. "
            'Open the activity\'s "Responses" tab and use "Download table data as" CSV.'
        )
    lone = words(top[0]) if len(top) == 1 and top[0].endswith((".", "!")) else None
    if any(looks_like_date(cell) or EMAIL.fullmatch(cell) for cell in top) or (
        lone and not (OPEN.search(lone) or CLOSED.search(lone) or "please" in lone)
    ):
        raise BackrowError(
            "The first row holds answers, not headings. "
            'Add a row of headings above it, such as "date" and "text".'
        )


def _refuse_spills(body: list[Row], width: int) -> None:
    for row_number, cells in body:
        if any(cells[width:]):
            raise BackrowError(
                f"Row {row_number} has more cells than there are headings. "
                "Put quotation marks around any text that holds the separator."
            )


def _continues(top: list[str], second: list[str]) -> bool:
    """Whether the second row is more headings, as in Qualtrics and SurveyMonkey."""
    pairs = [(words(a), words(b)) for a, b in zip_longest(top, second, fillvalue="")]
    echoes = sum(a.replace(" ", "") == b.replace(" ", "") for a, b in pairs if a and role_of(a))
    below_blanks = [b for a, b in pairs if not a and b]
    return len(pairs) > 1 and (
        any(b == "open ended response" or (a and b == "response") for a, b in pairs)
        or echoes >= 2
        or (pairs[0][0] in ("v1", "startdate") and not any(map(looks_like_date, second)))
        or (bool(below_blanks) and bool(pairs[0][0]) and not pairs[0][1])
    )


def _table(head: list[Row], body: list[Row]) -> Table:
    if not body:
        raise BackrowError(
            "The file has no rows of data. If it is a Moodle forum export, "
            'untick "Posts from" and "Posts to" and export it again.'
        )
    depth = len(head)
    fields: list[Field] = []
    above = ""
    for position, column in enumerate(zip_longest(*(c for _, c in head + body), fillvalue="")):
        above = column[0] or above
        heading, role, typed = _describe(above, *map(plain, column[:depth]))
        fields.append(Field(position, heading, list(column[depth:]), role, typed))
    _mark_points(fields)
    _drop_section_title(fields)
    return Table(fields, [row_number for row_number, _ in body])


def _describe(
    above: str, top: str, second: str = "", third: str = ""
) -> tuple[str, Role | None, bool | None]:
    typed = _SUBHEADINGS.get(words(second))
    role = None
    if not second or typed is not None:
        heading = top
    elif _is_code(top) or third:
        heading, role = second, role_of(top)
    else:
        heading = f"{question_text(plain(above))} - {second}"
        typed = words(second).endswith("please specify") or None
        role = role_of(second) if role_of(second) in ("name", "email", "identifier") else None
    if import_id := _IMPORT_ID.match(third):
        typed = import_id[1].upper().endswith("TEXT") or None
        if not import_id[1].upper().startswith("QID") or "_TEXT_" in import_id[1].upper():
            role = role or role_of(heading) or "system"
    if DERIVED.search(heading):
        role = "system"
    heading = question_text(heading)
    return heading, role or role_of(heading), typed


def _is_code(heading: str) -> bool:
    """Qualtrics has a name such as Q2 or EndDate above each wording."""
    return bool(re.fullmatch(r"[\w.#]+", heading)) or role_of(heading) == "system"


def _mark_points(fields: list[Field]) -> None:
    """Canvas follows each question with its points, headed by the most to be had, then totals."""
    roles = [field.role for field in fields]
    points = [f for f in fields[1:] if number(f.heading) is not None]
    if "system" in roles and points:
        for field in points + fields[points[-1].position :]:
            field.role = "system"


def _drop_section_title(fields: list[Field]) -> None:
    """As in "Week 3 survey: What went well?", on most of the questions."""
    titles = Counter(
        f.heading.partition(": ")[0] for f in fields if re.search(r": .*\?$", f.heading)
    )
    for title, count in titles.most_common(1):
        if count > max(1, len(fields) / 2):
            for field in fields:
                field.heading = field.heading.removeprefix(f"{title}: ")
                field.role = field.role or role_of(field.heading)
