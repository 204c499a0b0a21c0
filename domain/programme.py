"""A set of courses, and those who lead it."""

import re
from dataclasses import dataclass
from functools import cached_property

from domain.person import Person


@dataclass(frozen=True)
class Programme:
    name: str
    # Names of courses, in any case. A `*` stands for any characters.
    courses: tuple[str, ...]
    leads: tuple[Person, ...] = ()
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
