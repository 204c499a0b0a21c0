"""A run of whole days."""

from datetime import date, timedelta
from typing import NamedTuple


class Period(NamedTuple):
    """The days from `since` to `until`, both included."""

    since: date = date.min
    until: date = date.max

    @property
    def days(self) -> int:
        return (self.until - self.since).days + 1

    def before(self, days: int | None = None) -> "Period":
        """Returns the period that ends where this begins, of the same length unless given."""
        first = self.since.toordinal()
        since = max(1, first - (days or self.days))
        until = max(1, first - 1)
        return Period(date.fromordinal(since), date.fromordinal(until))

    @classmethod
    def ending(cls, until: date, days: int) -> "Period":
        return cls(until - timedelta(days - 1), until)


ALL_TIME = Period()
