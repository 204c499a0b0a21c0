"""The days that a named stretch of time covers."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from domain.errors import BackrowError
from lexicons.locales.messages import _

DAY = timedelta(days=1)


class DateRange(NamedTuple):
    since: date
    until: date


@dataclass(frozen=True)
class Calendar:
    today: date
    starts: date | None

    def unit(self, unit: str, back: int = 0) -> DateRange:
        """This day, week, weekend, month, year or term, or the one that was `back` before it."""
        if unit == "term":
            if back:
                return DateRange(date.min, self._first_day() - DAY)
            return DateRange(min(self.starts or date.min, self.today), self.today)
        if unit == "weekend":
            saturday = self.weekday(5).since
            return DateRange(saturday, saturday + DAY)
        first = {
            "day": self.today,
            "week": _monday(self.today),
            "month": self.today.replace(day=1),
            "year": self.today.replace(month=1, day=1),
        }[unit] - _length(unit, back)
        return _whole(unit, first)

    def latest(self, unit: str, count: int) -> DateRange:
        """So many days, weeks, months or years, ending today."""
        return DateRange(min(self.today - _length(unit, count) + DAY, self.today), self.today)

    def course_week(self, number: int) -> DateRange:
        return _whole("week", _monday(self._first_day()) + timedelta(weeks=number - 1))

    def weekday(self, number: int) -> DateRange:
        return _whole("day", self.today - timedelta((self.today.weekday() - number) % 7))

    def dated(self, year: int | None, month: int, day: int | None) -> DateRange:
        """A day or a whole month. With no year, the latest such that has begun."""
        if year is None:
            year = self.today.year - ((month, day or 1) > (self.today.month, self.today.day))
        return _whole(
            "month" if day is None else "day", date(year, month, 1 if day is None else day)
        )

    def _first_day(self) -> date:
        if self.starts is None:
            raise BackrowError(
                _(
                    'The first day of this course is not set. Ask with dates, as in "since 5 '
                    'October", or add `starts` to the course in config.toml.'
                )
            )
        return self.starts


def _monday(day: date) -> date:
    return day - timedelta(day.weekday())


def _length(unit: str, count: int) -> relativedelta:
    days, months = {"day": (1, 0), "week": (7, 0), "month": (0, 1), "year": (0, 12)}[unit]
    return relativedelta(days=days * count, months=months * count)


def _whole(unit: str, first: date) -> DateRange:
    return DateRange(first, first + _length(unit, 1) - DAY)
