"""A set of courses that is looked at as a whole."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Programme:
    name: str
    # Names of courses, in any case. A `*` stands for any characters.
    courses: tuple[str, ...]
    # False where the names are a platform's, in which a `*` is only itself.
    has_wildcards: bool = True

    def holds(self, course: str) -> bool:
        """Tells whether a course of this name is in the programme."""
        return bool(self._pattern.fullmatch(course))

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        star = ".*" if self.has_wildcards else r"\*"
        names = (star.join(map(re.escape, name.split("*"))) for name in self.courses)
        return re.compile("|".join(names), re.IGNORECASE)


def of_own_courses(courses: Iterable[str]) -> Programme:
    """Takes a teacher's own courses as a programme."""
    return Programme("your courses", tuple(courses), has_wildcards=False)


EVERY_COURSE = Programme("all courses", ("*",))
