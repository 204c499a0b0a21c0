"""A file's columns, each with one heading and its cells."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import zip_longest

from connectors.files.account import Row
from connectors.files.cells import plain
from connectors.files.columns.headings import DERIVED, Role, question_text, role_of
from connectors.questions.answers import number, words
from domain.errors import BackrowError

IMPORT_ID = re.compile(r"""\{["']ImportId["']: ?["']([^"']*)""", re.IGNORECASE)
_SUBHEADINGS = {"response": False, "open ended response": True}


@dataclass
class Field:
    """A column. Its role is what its heading says that it holds, and None for a question."""

    position: int
    heading: str
    cells: list[str]
    role: Role | None = None
    # Whether answers were typed or picked, where the exporter says.
    typed: bool | None = None
    # Whether its heading and cells are part of the survey's and the responses' keys.
    keyed: bool = False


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

    def only(self, rows: list[int]) -> "Table":
        """The table of these rows, which count from 0."""
        fields = [replace(f, cells=[f.cells[row] for row in rows]) for f in self.fields]
        return Table(fields, [self.row_numbers[row] for row in rows])


def to_table(head: list[Row], body: list[Row]) -> Table:
    """The columns of these rows, under one to three rows of headings."""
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
    if import_id := IMPORT_ID.match(third):
        typed = import_id[1].upper().endswith("TEXT") or None
        if not import_id[1].upper().startswith("QID") or "_TEXT_" in import_id[1].upper():
            role = role or role_of(heading) or "system"
    if heading.endswith(" - Selected Choice"):
        typed = False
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
