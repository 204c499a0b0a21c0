"""A time that comes round each week."""

import re
from datetime import datetime, time, timedelta
from typing import NamedTuple

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


class Weekly(NamedTuple):
    weekday: int
    time: time

    @classmethod
    def parse(cls, value: object) -> "Weekly":
        """Reads a day and a time, such as "mon 08:00"."""
        parts = re.fullmatch(
            r"([a-z]{3,})\s+([01]?\d|2[0-3]):([0-5]\d)", str(value).strip().lower()
        )
        for weekday, name in enumerate(DAYS):
            if parts and name.startswith(parts[1]):
                return cls(weekday, time(int(parts[2]), int(parts[3])))
        raise ValueError('give a day and a 24-hour time, such as "mon 08:00"')

    def last(self, now: datetime) -> datetime:
        """Gives the latest time that it was due, by the clock on the wall."""
        day = now.date() - timedelta((now.weekday() - self.weekday) % 7)
        due = datetime.combine(day, self.time, now.tzinfo)
        return due if due <= now else due - timedelta(7)
