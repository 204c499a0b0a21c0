"""Finds where a text names a course, however the name is punctuated."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

_PIECE = re.compile(r"(\d+|[^\W\d_]+)")
# "HIST 200 (2026/27)" is also called by the code before its remark.
_CODE = re.compile(r"(.*?\d.*?)(?:\s*[(\[:|]|\s[-–])")


class Naming(NamedTuple):
    """The courses that some words could mean, and the text on each side of those words."""

    courses: list[str]
    before: str
    after: str

    @property
    def rest(self) -> str:
        """Gives the text without the name."""
        return f"{self.before} {self.after}"


def naming_in(text: str, courses: Collection[str]) -> Naming:
    """Finds the name that covers most of the text. Several courses come if they fit equally."""
    fits: dict[tuple[int, int, int], list[tuple[str, re.Match[str]]]] = {}
    for course in courses:
        for looseness, pattern in enumerate(_patterns(course)):
            if found := pattern.search(text):
                letters = sum(map(len, _PIECE.findall(found[0])))
                fits.setdefault((letters, -looseness, len(found[0])), []).append((course, found))
                break
    if not fits:
        return Naming([], text, "")
    best = fits[max(fits)]
    _, found = best[0]
    return Naming([course for course, _ in best], text[: found.start()], text[found.end() :])


@lru_cache(maxsize=4096)
def _patterns(course: str) -> list[re.Pattern[str]]:
    """Matches a name as it is written, then with any punctuation, then by its code alone."""
    forms = [r"\s+".join(map(re.escape, course.split())), _loosely(course)]
    if code := _CODE.match(course):
        forms.append(_loosely(code[1]))
    return [re.compile(rf"(?<!\w){form}(?:['’]s)?(?!\w)", re.I) for form in forms if form]


def _loosely(name: str) -> str:
    def between(gap: str) -> str:
        if "&" in gap:
            return r"(?:\s+and\s+|[\W_]{0,3})"
        return r"[\W_]{0,3}" if gap else r"[\W_]?"

    parts = _PIECE.split(name)[1:-1]
    return "".join(between(part) if at % 2 else re.escape(part) for at, part in enumerate(parts))
