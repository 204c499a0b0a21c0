"""Who wrote each row and when, and keys that come out the same at every export."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from connectors.files.cells import digest, essence, is_no_answer, plain, words
from connectors.files.dates import day_order, has_time, looks_like_date, read_dates
from connectors.files.headings import role_of
from connectors.files.reading import FileOptions
from connectors.files.table import Field, Table
from domain.person import Person

_NOBODY = re.compile(r"(anonym\w*|anon|unknown|guest|deleted( user)?)( ?\d+)?")
_FINISHED = re.compile(r"submi|complet|end|recorded|created")
_STAFF = re.compile(
    r"true|yes|y|1|staff|(non ?)?(editing ?)?teacher|instructor|lecturer|tutor|professor|ta"
    r"|teaching assistant|admin"
)


@dataclass(frozen=True)
class Rows:
    """Each list has an entry for every row of the table."""

    table: Table
    options: FileOptions

    @cached_property
    def names(self) -> list[str]:
        first, last = self.table.cells("first"), self.table.cells("last")
        joined = (f"{a} {b}".strip() for a, b in zip(first, last, strict=True))
        names = [a or b for a, b in zip(self.table.cells("name"), joined, strict=True)]
        known = {name: _somebody(name) for name in set(names)}
        return [known[name] for name in names]

    @cached_property
    def people(self) -> list[tuple[str, ...]]:
        """All that a row calls its author, the most exact first."""
        rows = list(
            zip(self.table.cells("email"), self.table.cells("user"), self.names, strict=True)
        )
        known = {row: tuple(filter(None, map(_normal, row))) for row in set(rows)}
        return [known[row] for row in rows]

    @cached_property
    def authors(self) -> list[Person | None]:
        sources = (self.table.first(role) for role in ("email", "user", "name", "first", "last"))
        if any(field and field.position in self.options.ignore_columns for field in sources):
            return [None] * len(self.people)
        return [Person("file", person[0]) if person else None for person in self.people]

    @cached_property
    def by_staff(self) -> list[bool]:
        named = {_normal(re.sub(r"^(file|moodle):", "", who)) for who in self.options.staff}
        roles = self.table.cells("staff")
        staff_roles = {role for role in set(roles) if _STAFF.fullmatch(words(role))}
        return [
            role in staff_roles or not named.isdisjoint(person)
            for role, person in zip(roles, self.people, strict=True)
        ]

    def names_of(self, staff: bool) -> frozenset[str]:
        pairs = zip(self.names, self.by_staff, strict=True)
        names = {name for name, by_staff in pairs if by_staff == staff and len(name) < 100}
        return frozenset(name for name in names if name and not re.search(r"[\d@]", name))

    @cached_property
    def dates(self) -> list[datetime | None]:
        fields = [f for f in self.table.fields if f.role == "date" and any(f.cells)]
        usable = [f for f in fields if f.position not in self.options.ignore_columns]
        day_first = self.options.day_first
        if day_first is None:
            day_first = day_order([cell for field in fields for cell in field.cells])
        if day_first is None and any(f.heading.lower() == "submitted on:" for f in fields):
            # Moodle's Questionnaire, in every locale.
            day_first = True
        rows = self.table.row_numbers
        dates: list[datetime | None] = [None] * len(rows)
        for field in sorted(filter(_dates_the_row, usable), key=_rank):
            wanted = ["" if when else cell for when, cell in zip(dates, field.cells, strict=True)]
            found = read_dates(wanted, day_first, field.position, field.heading, rows)
            dates = [a or b for a, b in zip(dates, found, strict=True)]
        return dates

    def keys(self, columns: list[list[str]]) -> list[str]:
        """From the author and these cells. Rows that are alike are numbered, oldest first.

        Dates are no part of it: saving a file again can drop their seconds or shift their zone.
        """
        people = [person[0] if person else "" for person in self.people]
        prints = list(map(digest, *map(_essences, [people, *columns])))
        ages = [when.replace(tzinfo=None).isoformat() if when else "" for when in self.dates]
        order = sorted(zip(ages, *columns, range(len(prints)), strict=True))
        keys = prints.copy()
        seen: Counter[str] = Counter()
        for *_, index in order:
            seen[prints[index]] += 1
            keys[index] += f"-{seen[prints[index]]}"
        return keys


def author_named(name: str) -> Person:
    """The author whom a file calls by this address, id or name."""
    return Person("file", _normal(name.strip()))


def _essences(cells: list[str]) -> list[bytes]:
    known = {cell: essence(plain(cell)) for cell in set(cells)}
    return [known[cell] for cell in cells]


def _somebody(cell: str) -> str:
    if is_no_answer(cell) and not cell.isdigit():
        return ""
    return "" if _NOBODY.fullmatch(cell.casefold()) else " ".join(plain(cell).split())


def _normal(cell: str) -> str:
    return cell and (cell.casefold() if "@" in cell else words(_somebody(cell)))


def _dates_the_row(field: Field) -> bool:
    """Unlike the answer to "When was your lab?"."""
    if role_of(field.heading) == "date":
        return True
    cells = set(field.cells) - {""}
    stamped = field.position == 0 or any(map(has_time, cells))
    return stamped and "?" not in field.heading and all(map(looks_like_date, cells))


def _rank(field: Field) -> bool:
    """When a response was finished comes before when it was started."""
    return not _FINISHED.search(words(field.heading))
