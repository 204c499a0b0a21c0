"""Numbers, dates and lists, as the language that is being spoken writes them.

English has Backrow's own short forms. Every other language has Babel's.
"""

from collections.abc import Sequence
from datetime import date
from functools import cache
from types import ModuleType

from lexicons.locales.speaking import ENGLISH, spoken_language


def number(value: int) -> str:
    """Writes a count: "1,200"."""
    return f"{value:,}" if _is_english() else _in_pattern(value, "#,##0")


def tenths(value: float) -> str:
    """Writes a mean or a score: "3.0"."""
    return f"{value:.1f}" if _is_english() else _in_pattern(float(f"{value:.1f}"), "0.0")


def amount(value: float) -> str:
    """Writes a number with only the digits that it needs: "2.5", "3"."""
    return f"{value:g}" if _is_english() else _in_pattern(value, "0.####")


def percentage(part: float, whole: float = 1) -> str:
    """Writes a share: "42%"."""
    percent = round(100 * part / whole)
    if _is_english():
        return f"{percent}%"
    return str(_babel().numbers.format_percent(percent / 100, locale=spoken_language()))


def day(value: date) -> str:
    """Writes a date without its year: "2 Nov"."""
    return f"{value.day} {value:%b}" if _is_english() else _in_skeleton(value, "MMMd")


def day_and_year(value: date) -> str:
    """Writes a date: "2 Nov 2026"."""
    return f"{day(value)} {value.year}" if _is_english() else _in_skeleton(value, "yMMMd")


def day_in_a_column(value: date) -> str:
    """Writes a date at the same width as any other: "02 Nov"."""
    return f"{value:%d %b}" if _is_english() else _in_skeleton(value, "MMdd").rjust(5)


def day_on_an_axis(value: date) -> str:
    """Writes a date for a chart, whose font has no accented letters."""
    return day(value) if _is_english() else _in_skeleton(value, "MMdd")


def weekday(value: date) -> str:
    """Names a date's day of the week."""
    if _is_english():
        return f"{value:%A}"
    return str(_babel().dates.format_date(value, "EEEE", spoken_language()))


def days(since: date, until: date, *, with_year: bool) -> str:
    """Writes a stretch of days: "2–29 Nov". One that spans two years has both."""
    with_year = with_year or since.year != until.year
    last = day_and_year(until) if with_year else day(until)
    if since == until:
        return last
    if not _is_english():
        skeleton = "yMMMd" if with_year else "MMMd"
        return str(_babel().dates.format_interval(since, until, skeleton, locale=spoken_language()))
    if since.year != until.year:
        return f"{day_and_year(since)} – {last}"
    return f"{since.day}–{last}" if since.month == until.month else f"{day(since)} – {last}"


def all_of(things: Sequence[str]) -> str:
    """Joins things with "and"."""
    if _is_english():
        return " and ".join(things)
    return str(_babel().lists.format_list(things, locale=spoken_language()))


def _is_english() -> bool:
    return spoken_language() == ENGLISH


def _in_pattern(value: float, pattern: str) -> str:
    return str(_babel().numbers.format_decimal(value, pattern, spoken_language()))


def _in_skeleton(value: date, skeleton: str) -> str:
    return str(_babel().dates.format_skeleton(skeleton, value, locale=spoken_language()))


@cache
def _babel() -> ModuleType:
    """Imports Babel when it is first needed, as that is slow."""
    import babel.dates
    import babel.lists
    import babel.numbers

    return babel
