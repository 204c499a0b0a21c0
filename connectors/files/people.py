"""Who wrote each row of a table, and when."""

import re
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from connectors.files.cells import plain, says_nothing
from connectors.files.columns.decision import Decision
from connectors.files.columns.headings import role_of
from connectors.files.columns.prose import is_handle, is_name, sample, share
from connectors.files.dates import day_order, has_time, looks_like_date, read_dates
from connectors.files.reading import FileOptions
from connectors.files.table import Field, Table
from connectors.questions.answers import words
from connectors.questions.personal import is_private
from domain.person import Person

_NOBODY = re.compile(r"(anonym\w*|anon|unknown|guest|deleted( user)?)( ?\d+)?")
_FINISHED = re.compile(r"submi|complet|end|recorded|created")
_STAFF = re.compile(
    r"true|yes|y|1|staff|(non ?)?(editing ?)?teacher|instructor|lecturer|tutor|professor|ta"
    r"|teaching assistant|admin"
)
_PERSONS = ("email", "user", "name", "first", "last")


@dataclass(frozen=True)
class Rows:
    """Each list has an entry for every row of the table."""

    table: Table
    decisions: list[Decision]
    options: FileOptions

    @cached_property
    def names(self) -> list[str]:
        """The author's full name, or ""."""
        first, last = self.table.cells("first"), self.table.cells("last")
        joined = (f"{a} {b}".strip() for a, b in zip(first, last, strict=True))
        names = [a or b for a, b in zip(self.table.cells("name"), joined, strict=True)]
        known = {name: _somebody(name) for name in set(names)}
        return [known[name] for name in names]

    @cached_property
    def people(self) -> list[tuple[str, ...]]:
        """The author's address, id and name, the most exact first."""
        return _spelled([self.table.cells("email"), self.table.cells("user"), self.names])

    @cached_property
    def identifiers(self) -> list[tuple[Person, ...]]:
        """All that a row calls its author: those, and then any other id or nickname."""
        ignored = self.options.ignore_columns
        if any(f.role in _PERSONS and f.position in ignored for f in self.table.fields):
            return [()] * len(self.people)
        others = [d.field.cells for d in self.decisions if self._identifies(d)]
        more = _spelled(others) if others else self.people
        return [
            tuple(Person("file", name) for name in dict.fromkeys(person + also))
            for person, also in zip(self.people, more, strict=True)
        ]

    @cached_property
    def authors(self) -> list[Person | None]:
        """The most exact of the author's identifiers."""
        return [names[0] if names else None for names in self.identifiers]

    @cached_property
    def by_staff(self) -> list[bool]:
        """Whether the row's role, or the user, says that its author is staff."""
        named = {_normal(re.sub(r"^(file|moodle):", "", who)) for who in self.options.staff}
        field = self.table.first("staff")
        flagged = {*self.options.ignore_columns, *self.options.rating_columns}
        flagged |= {*self.options.text_columns, *self.options.choice_columns}
        roles = field.cells if field and field.position not in flagged else self.table.cells()
        staff_roles = {role for role in set(roles) if _STAFF.fullmatch(words(role))}
        return [
            role in staff_roles or not named.isdisjoint(person)
            for role, person in zip(roles, self.people, strict=True)
        ]

    def names_of(self, staff: bool) -> frozenset[str]:
        """The full names of the staff, or of the students."""
        pairs = zip(self.names, self.by_staff, strict=True)
        names = {name for name, by_staff in pairs if by_staff == staff and len(name) < 100}
        return frozenset(name for name in names if name and not re.search(r"[\d@]", name))

    @cached_property
    def date_fields(self) -> list[Field]:
        """The columns that date the rows, the best first."""
        fields = [d.field for d in self.decisions if d.kind == "date" and any(d.field.cells)]
        if self.options.date_column is not None:
            return [field for field in fields if field.position == self.options.date_column]
        stamps = list(filter(_is_stamp, fields)) or list(filter(_may_date_the_row, fields))[:1]
        # When a response was finished comes before when it was started.
        return sorted(stamps, key=lambda field: not _FINISHED.search(words(field.heading)))

    @cached_property
    def dates(self) -> list[datetime | None]:
        """When the row was written, by the best column that says."""
        fields = [d.field for d in self.decisions if "date" in (d.kind, d.field.role)]
        day_first = self.options.day_first
        if day_first is None:
            day_first = day_order([cell for field in fields for cell in field.cells])
        if day_first is None and any(f.heading.lower() == "submitted on:" for f in fields):
            # Moodle's Questionnaire, in every locale.
            day_first = True
        rows = self.table.row_numbers
        dates: list[datetime | None] = [None] * len(rows)
        for field in self.date_fields:
            wanted = ["" if when else cell for when, cell in zip(dates, field.cells, strict=True)]
            found = read_dates(wanted, day_first, field.position, field.heading, rows)
            dates = [a or b for a, b in zip(dates, found, strict=True)]
        return dates

    def _identifies(self, decision: Decision) -> bool:
        field = decision.field
        if decision.kind != "identifier":
            return False
        if field.role in ("email", "user", "name"):
            return True
        # A bare "id" is the author's only beside their name, and a short one only counts rows.
        if field.role is None or (field.role == "id" and any(self.people)):
            counts = sample(field.cells)
            named = share(counts, lambda cell: len(cell) > 3 and (is_handle(cell) or is_name(cell)))
            return named > 0.5 and len(counts) > 0.8 * counts.total() and len(counts) > 1
        return False


def author_named(name: str) -> Person:
    """The author whom a file calls by this address, id or name."""
    return Person("file", _normal(name.strip()))


def _spelled(columns: list[list[str]]) -> list[tuple[str, ...]]:
    rows = list(zip(*columns, strict=True))
    known = {row: tuple(filter(None, map(_normal, row))) for row in set(rows)}
    return [known[row] for row in rows]


def _somebody(cell: str) -> str:
    if says_nothing(cell) or _NOBODY.fullmatch(cell.casefold()):
        return ""
    return " ".join(plain(cell).split())


def _normal(cell: str) -> str:
    return cell and (cell.casefold() if "@" in cell else words(_somebody(cell)))


def _is_stamp(field: Field) -> bool:
    if role_of(field.heading) == "date" or field.role is None:
        return True
    stamped = field.position == 0 or any(map(has_time, set(field.cells)))
    return stamped and _may_date_the_row(field)


def _may_date_the_row(field: Field) -> bool:
    """Unlike a birthday, or the answer to "When was your lab?"."""
    dated = all(looks_like_date(cell) or says_nothing(cell) for cell in set(field.cells))
    return dated and "?" not in field.heading and not is_private(field.heading)
