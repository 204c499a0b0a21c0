"""Finds the periods that a question names, in its lower-case words."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from bot.questions.calendar import DAY, Calendar, DateRange
from domain.errors import BackrowError
from lexicons.locales.messages import _

_MONTHS = "january february march april may june july august september october november december"
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_OTHERS = (
    "today yesterday days weeks months semester term fortnight sept between until past beginning"
)
PERIOD_WORDS = f"{_MONTHS} {_DAYS} {_OTHERS}".split()
_COUNTS = {
    **{word: n for words in (_NUMBERS, _ORDINALS) for n, word in enumerate(words.split(), 1)},
    **{"a": 1, "couple": 2, "few": 3, "several": 4},
}

NUMBER = rf"(?:\d{{1,3}}|{_NUMBERS.replace(' ', '|')})"
ORDINAL = rf"(?:\d\d?(?:st|nd|rd|th)|{_ORDINALS.replace(' ', '|')})"
_COUNT = rf"(?:a )?({NUMBER}|a|couple|few|several)(?: of)?"
_MONTH = f"({'|'.join(f'{name}|{name[:3]}' for name in _MONTHS.split())}|sept)"
_DAY = r"(\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?:(?: ,)? (20\d\d))?"
_UNIT = "(day|week|month|year)s?"
_TERM = "(?:term|semester|trimester|quarter)"
_LED = "(?:(?<=since )|(?<=before )|(?<=after )|(?<=from )|(?<=between ))"
_PART = "(?:start|beginning|middle|end) of |half ?way through |early |late |mid[ -]"
_VAGUE = f"(?:in )?(?:the )?(?:{_PART})?"
_TO = "(?:to|and|until|till|through)"
_DATE_IN_FULL = rf"(?:the )?(?:{_DAY} (?:of )?)?{_MONTH}(?: {_DAY})?(?: ,)? (20\d\d)"
_LEAD = (
    r"\b(?:(since|after|before|until|till|up to|prior to|from|between|than|to|with|vs|versus) "
    "(?:it was |they were )?)?"
)


class Mention(NamedTuple):
    """A period, the word that leads into it, and the characters that the two take up."""

    start: int
    end: int
    lead: str | None
    period: DateRange


def number(word: str) -> int:
    return _COUNTS.get(word) or int(word.rstrip("stndrh"))


def mentions(text: str, calendar: Calendar) -> list[Mention]:
    """In order. Where two readings overlap, the one that starts first wins, then the longer."""
    found: list[Mention] = []
    matches = sorted(_matches(text), key=lambda pair: (pair[0].start(), -pair[0].end()))
    for match, read in matches:
        if not found or match.start() >= found[-1].end:
            lead, *parts = match.groups()
            try:
                period = read(_seen_from(match, calendar), *parts)
                found.append(Mention(*match.span(), lead, period))
            except (ValueError, OverflowError) as error:
                raise BackrowError(
                    _('That date is not in the calendar. Write it as "5 October" or "2026-10-05".')
                ) from error
    return found


def period_of(found: list[Mention], calendar: Calendar, comparing: bool) -> DateRange | None:
    """The one period that the mentions add up to; for a comparison, the later of the two."""
    if not found:
        return None
    first, last = found[0], found[-1]
    if len(found) > 1:
        is_range = first.lead in ("since", "from") or first.period.since == first.period.until
        if comparing and not (is_range and first.lead):
            return max(first.period, last.period)
        return _range(first.period, last.period)
    if comparing and first.lead in ("than", "to", "with", "vs", "versus", "from"):
        return _what_follows(first.period, calendar)
    since, until = first.period
    if first.lead in ("since", "after"):
        since = until + DAY if first.lead == "after" else since
        return DateRange(since, max(since, calendar.today))
    if first.lead in ("before", "prior to"):
        return DateRange(date.min, max(since, date.min + DAY) - DAY)
    return DateRange(date.min, until) if first.lead in ("until", "till", "up to") else first.period


def baseline_of(found: list[Mention], period: DateRange | None) -> DateRange | None:
    """The earlier period that a comparison names."""
    return next((m.period for m in found if period and m.period.until < period.since), None)


def _seen_from(match: re.Match[str], calendar: Calendar) -> Calendar:
    """One end of a range lends its year to the other: "from 31 March to 13 April 2025"."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    if "compar" in before or not re.search(rf"\b{_MONTH}\b", match[0]):
        return calendar
    if end := re.match(rf" (?:{_TO}|,) {_DATE_IN_FULL}", after):
        return replace(calendar, today=_dated(calendar, end[1] or end[3], end[2], end[4]).until)
    start = re.search(rf"\b{_DATE_IN_FULL} (?:{_TO} |, )?$", before)
    if start and match[1] not in ("than", "with", "vs", "versus"):
        since = _dated(calendar, start[1] or start[3], start[2], start[4]).since
        return replace(calendar, today=since + timedelta(364))
    return calendar


def _range(first: DateRange, last: DateRange) -> DateRange:
    return DateRange(min(first.since, last.since), max(first.until, last.until))


def _what_follows(baseline: DateRange, calendar: Calendar) -> DateRange:
    """ "Better than last week" asks about this week."""
    for unit in ("week", "month"):
        if baseline == calendar.unit(unit, back=1):
            return calendar.unit(unit)
    if baseline.until >= calendar.today:
        return baseline
    return DateRange(baseline.until + DAY, calendar.today)


def _dated(calendar: Calendar, day: str | None, month: str, year: str | None = None) -> DateRange:
    names = [name[:3] for name in _MONTHS.split()]
    position = int(month) if month.isdigit() else names.index(month[:3]) + 1
    return calendar.dated(int(year) if year else None, position, int(day) if day else None)


def _days(calendar: Calendar, first: str, last: str, month: str, year: str | None) -> DateRange:
    begins = _dated(calendar, first, month, year)
    return _range(begins, _dated(calendar, last, month, str(begins.since.year)))


def _weeks(calendar: Calendar, first: str, last: str | None = None) -> DateRange:
    return _range(calendar.course_week(number(first)), calendar.course_week(number(last or first)))


def _week_of(calendar: Calendar, day: str, month: str) -> DateRange:
    return replace(calendar, today=_dated(calendar, day, month).since).unit("week")


_READINGS: dict[str, Callable[..., DateRange]] = {
    "all[ -]time|ever since the start|from the start|of all times": lambda c: DateRange(
        date.min, c.today
    ),
    "today|todays|this morning|this afternoon|tonight": lambda c: c.unit("day"),
    "yesterday|last night": lambda c: c.unit("day", 1),
    f"(?:this|current) {_UNIT}": lambda c, unit: c.unit(unit),
    f"(?:last|previous|prev) {_UNIT}": lambda c, unit: c.unit(unit, 1),
    f"{_UNIT} before last": lambda c, unit: c.unit(unit, 2),
    "(?:this|last|the) weekend": lambda c: c.unit("weekend"),
    f"(?:this|current|the|all|whole|entire) {_TERM}(?! paper| project| test)"
    "|(?<=since )(?:the )?(?:start|beginning)"
    f"(?: of (?:the |this )?(?:{_TERM}|course))?|start of {_TERM}": lambda c: c.unit("term"),
    f"(?:last|previous) {_TERM}": lambda c: c.unit("term", 1),
    f"(?:(?<=the )last|(?:this )?past) {_UNIT}": lambda c, unit: c.latest(unit, 1),
    f"(?:last|past|previous|recent) {_COUNT} {_UNIT}": lambda c, n, unit: c.latest(unit, number(n)),
    "(?:last|past|this) fortnight": lambda c: c.latest("week", 2),
    "(?:last|past) (24|48|72) ?(?:hours|hrs|h)": lambda c, n: c.latest("day", int(n) // 24 + 1),
    f"{_COUNT} {_UNIT} ago": lambda c, n, unit: c.unit(unit, number(n)),
    f"weeks? ?({NUMBER})(?:(?:-| {_TO} | )({NUMBER}))?": _weeks,
    f"({ORDINAL}) week": _weeks,
    f"first ({NUMBER}) weeks": lambda c, n: _weeks(c, "1", n),
    f"week (?:of|beginning|commencing) {_DAY} {_MONTH}": _week_of,
    f"(?:{_LED}|on |last |this )({_DAYS.replace(' ', '|')})(?! lecture| lab| class)": (
        lambda c, name: c.weekday(_DAYS.split().index(name))
    ),
    r"(20\d\d)-(\d\d?)-(\d\d?)": lambda c, year, month, day: _dated(c, day, month, year),
    r"(\d\d?)[/.](\d\d?)[/.](20\d\d)": _dated,
    rf"{_LED}(\d\d?)/(\d\d?)": _dated,
    f"{_DAY}(?:-| {_TO} | ){_DAY} (?:of )?{_MONTH}{_YEAR}": _days,
    f"{_MONTH} {_DAY}(?:-| {_TO} ){_DAY}{_YEAR}": lambda c, m, a, b, y: _days(c, a, b, m, y),
    f"{_DAY} ?(?:of )?{_MONTH}{_YEAR}": _dated,
    f"{_MONTH} ?{_DAY}{_YEAR}": lambda c, month, day, year: _dated(c, day, month, year),
    # "May" is a month only after a word such as "in".
    f"(?:(?!may)|{_LED}|(?<=in )|(?<=and )|(?<=to )"
    f"|(?<=for )|(?<=during )){_MONTH}{_YEAR}": lambda c, m, y: _dated(c, None, m, y),
    r"(?:in|during) (20\d\d)": lambda c, year: DateRange(
        date(int(year), 1, 1), date(int(year), 12, 31)
    ),
}
# Compiling every pattern takes longer than the rest of a parse, and most questions name no period.
_HINT = re.compile(r"\d|day|week|month|year|term|ester|quarter|time|start|begin|night|morning|noon")


def _matches(text: str) -> Iterator[tuple[re.Match[str], Callable[..., DateRange]]]:
    if _HINT.search(text) or re.search(rf"\b{_MONTH}\b", text):
        for pattern, read in _READINGS.items():
            whole = rf"{_LEAD}{_VAGUE}(?:{pattern})(?![^ ])"
            yield from ((match, read) for match in re.finditer(rf"(?<![^ ]){whole}", text))
