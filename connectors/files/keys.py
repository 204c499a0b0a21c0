"""Keys that come out the same at every export of a file.

Stored surveys, responses and posts are found again by these, so what goes into them cannot change.
"""

from collections import Counter

from connectors.files.cells import digest, essence, plain
from connectors.files.people import Rows


def survey_key(name: str, questions: list[str]) -> str:
    """The key of the survey with this name and these questions."""
    return f"file/survey/{digest(*map(essence, [name, *questions]))}"


def row_keys(rows: Rows, columns: list[list[str]]) -> list[str]:
    """A key for each row, from its author and these cells. Like rows are numbered, oldest first.

    Dates are no part of it: saving a file again can drop their seconds or shift their zone.
    """
    people = [person[0] if person else "" for person in rows.people]
    keys = list(map(digest, *map(_essences, [people, *columns])))
    ages = [when.replace(tzinfo=None).isoformat() if when else "" for when in rows.dates]
    seen: Counter[str] = Counter()
    for *_, index in sorted(zip(ages, *columns, range(len(keys)), strict=True)):
        seen[keys[index]] += 1
        keys[index] += f"-{seen[keys[index]]}"
    return keys


def _essences(cells: list[str]) -> list[bytes]:
    known = {cell: essence(plain(cell)) for cell in set(cells)}
    return [known[cell] for cell in cells]
