"""Reads a column of dates in any spelling, and asks where day and month could be either way."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache

from connectors.files.cells import printable, says_nothing
from connectors.questions.answers import number
from domain.errors import BackrowError

# A zone's abbreviation is passed over: several zones share one, and Google writes EST in summer.
_CLOCK = re.compile(
    r"(?:T|,? (?:at )?|^)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s?(?:([ap])\.? ?m\b\.?)?"
    r" ?(?:(z|utc|gmt)|[a-z]{2,5})? ?(?:([+-])(\d\d?):?(\d\d)?)?$",
    re.IGNORECASE,
)
_YEAR_FIRST = re.compile(r"(\d{4})[-/.] ?(\d\d?)[-/.] ?(\d\d?)\.?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{4}|\d\d)")
_MONTH = r"[^\W\d]{3,}\.?"
_WORDED = re.compile(
    rf"([^\W\d][\w.-]*,? )?(\d\d?(st|nd|rd|th|\.)?[ -](de )?{_MONTH},?[ -](de )?(19|20)?\d\d"
    rf"|{_MONTH} \d\d?(st|nd|rd|th)?,? (19|20)\d\d)"
)
# East Asian dates and halves of the day, and the year that C's ctime puts after the time.
_RESPELLED = [
    (re.compile(r"^(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일] ?"), r"\1-\2-\3 "),
    (re.compile(r"(?:上午|午前|오전) ?([\d:]+)"), r"\1 am"),
    (re.compile(r"(?:下午|午後|오후) ?([\d:]+)"), r"\1 pm"),
    (re.compile(r"^(\w{3} \w{3} +\d\d?) ([\d:]{8}.*) (\d{4})$"), r"\1 \3 \2"),
]
# LimeSurvey gives this to every response of a survey that keeps no dates.
_ANONYMISED = date(1980, 1, 1)
_SPREADSHEET_EPOCH = datetime.fromisoformat("1899-12-30")


def looks_like_date(cell: str) -> bool:
    if len(cell) > 70:
        return False
    day, clock = _split(cell)
    if _YEAR_FIRST.fullmatch(day) or _YEAR_LAST.fullmatch(day):
        return True
    # "10 out 10" has the shape of "10 Oct 10", so words also need a time or a whole year.
    return bool(_WORDED.fullmatch(day) and (clock or re.search(r"\d{4}|-", day)))


def is_unix_time(cell: str) -> bool:
    """Whether it could count the seconds or milliseconds up to a day from 2001 to 2033."""
    return bool(re.fullmatch(r"1\d{9}(\d{3}|\.\d+)?", cell))


def has_time(cell: str) -> bool:
    return bool(_split(cell)[1])


def day_order(cells: list[str]) -> bool | None:
    """Whether the day comes first, if any of these dates shows it."""
    days = {_split(cell)[0] for cell in cells if _YEAR_LAST.match(cell)}
    found = [match for day in days if (match := _YEAR_LAST.fullmatch(day))]
    if any(int(match[1]) > 12 for match in found):
        return True
    if any(int(match[3]) > 12 for match in found):
        return False
    # Nobody writes the month first with dots.
    return any(match[2] == "." for match in found) or None


def read_dates(
    cells: list[str], day_first: bool | None, position: int, heading: str, rows: list[int]
) -> list[datetime | None]:
    """Each cell's date. One that is invalid, ambiguous or in the future is refused."""
    column = f'column {position} ("{heading}")'
    advice = (
        "Correct it, check --day-first or --month-first, "
        f"or leave dates out with --ignore {position}."
    )
    dates: dict[str, datetime | None] = {}
    # It is already tomorrow somewhere.
    latest = datetime.now(UTC).date() + timedelta(days=1)
    for row, cell in zip(rows, cells, strict=True):
        if cell in dates:
            continue
        if day_first is None and (match := _YEAR_LAST.match(cell)) and _is_ambiguous(match):
            raise BackrowError(
                f"The date {match[0]} in {column}, row {row}, could have its day or its month "
                "first. Say which with --day-first or --month-first."
            )
        try:
            dates[cell] = _moment(cell, bool(day_first))
        except (ValueError, OverflowError, OSError):
            if not says_nothing(cell):
                # Any other cell may be a student's words.
                value = f" ({printable(cell)})" if looks_like_date(cell) else ""
                raise BackrowError(
                    f"Row {row} of {column} is not a valid date{value}. {advice}"
                ) from None
            dates[cell] = None
        if (when := dates[cell]) and when.date() == _ANONYMISED:
            dates[cell] = None
        elif when and when.date() > latest:
            raise BackrowError(
                f"Row {row} of {column} is dated {when.date()}, which is in the future. {advice}"
            )
    return [dates[cell] for cell in cells]


def _is_ambiguous(match: re.Match[str]) -> bool:
    return int(match[1]) != int(match[3])


def _split(cell: str) -> tuple[str, re.Match[str] | None]:
    if not (cell.isascii() and cell[:1].isdigit()):
        for spelling, usual in _RESPELLED:
            cell = spelling.sub(usual, cell).rstrip()
    clock = _CLOCK.search(cell, max(0, cell.find(":") - 7))
    return (cell[: clock.start()] if clock else cell), clock


def _moment(cell: str, day_first: bool) -> datetime:
    if (value := number(cell)) is not None:
        return _from_number(value)
    day, clock = _split(cell)
    return datetime.combine(_day(day, day_first), _time(clock) if clock else time())


def _from_number(value: float) -> datetime:
    """A spreadsheet's count of days, digits such as 20260131, or Unix (milli)seconds."""
    if 30_000 < value < 80_000:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(value * 86_400))
    if value < 1e8:
        return datetime.fromisoformat(str(int(value)))
    return datetime.fromtimestamp(value / 1000 if value > 1e11 else value, UTC)


def _time(clock: re.Match[str]) -> time:
    hour, minute, second, half, utc, sign, zone_hours, zone_minutes = clock.groups()
    hours = int(hour)
    if half:
        hours = hours % 12 + (12 if half.lower() == "p" else 0)
    zone = UTC if utc else None
    if sign:
        offset = timedelta(hours=int(zone_hours), minutes=int(zone_minutes or 0))
        zone = timezone(-offset if sign == "-" else offset)
    return time(hours, int(minute), int(second or 0), tzinfo=zone)


@lru_cache(maxsize=4096)
def _day(text: str, day_first: bool) -> date:
    """A file has many times but few days, so only the day meets the slow, general parser."""
    if match := _YEAR_FIRST.fullmatch(text):
        year, month, day = map(int, match.groups())
    elif match := _YEAR_LAST.fullmatch(text):
        first, second, year = map(int, match.group(1, 3, 4))
        day, month = (first, second) if day_first else (second, first)
        year = year + 2000 if year < 100 else year
    else:
        year, month, day = _worded(text).timetuple()[:3]
    if not 1970 < year < 2200:
        raise ValueError
    return date(year, month, day)


def _worded(text: str) -> datetime:
    if len(text) > 70 or not re.search(r"\d\D+\d", text):
        raise ValueError
    # It takes half a second to import, and most files have no worded dates.
    import dateparser

    found = dateparser.parse(text, settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]})
    if found is None:
        raise ValueError
    return found
