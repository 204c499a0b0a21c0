"""The pieces that answers, digests and alerts are worded from."""

from collections.abc import Iterator
from datetime import date

from reports.document import Line, Run, led_by, note, plain
from reports.findings import Action, Cause, Change, Finding, Quote, Section, Tally
from reports.quotes import shorten
from store.reading import Period, Rating

FEWEST_FOR_A_PERCENTAGE = 20
ASIDE_TITLES = {
    "suggestion": "Students ask for",
    "positive": "Liked",
    "negative": "Complaints",
}


def count(number: int, noun: str = "comment") -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def are(number: int) -> str:
    return "is" if number == 1 else "are"


def day(value: date) -> str:
    return f"{value.day} {value:%b}"


def period(span: Period, today: date) -> str:
    since, until = span
    year = "" if until.year == today.year else f" {until.year}"
    if since == until:
        return day(until) + year
    if since.year != until.year:
        return f"{day(since)} {since.year} – {day(until)} {until.year}"
    if since.month == until.month:
        return f"{since.day}–{day(until)}{year}"
    return f"{day(since)} – {day(until)}{year}"


def percent(tally: Tally, polarity: str) -> int:
    number: int = getattr(tally, polarity)
    return round(100 * number / tally.total)


def versus(now: float, before: float, unit: str = "") -> str:
    if now == before:
        return "the same as"
    return f"{'up' if now > before else 'down'} from {before:g}{unit}"


def compared_share(finding: Finding, polarity: str, earlier: str) -> str:
    """What follows "31 of 74 comments are negative", to the full stop."""
    tally, change = finding.tally, finding.change
    share = f": {percent(tally, polarity)}%" if tally.total >= FEWEST_FOR_A_PERCENTAGE else ""
    if change is None:
        return f"{share}."
    comparison = _comparison(change, polarity, earlier)
    if change.now.total == tally.total and share and "%" in comparison:
        return f": {comparison}."
    if change.now.total == tally.total:
        return f"{share}, against {_fraction(change.before, polarity)} {earlier}."
    return f"{share}. In {' and '.join(change.sources)} alone: {comparison}."


def _comparison(change: Change, polarity: str, earlier: str) -> str:
    now, before = change.now, change.before
    if min(now.total, before.total) < FEWEST_FOR_A_PERCENTAGE:
        return f"{_fraction(now, polarity)}, against {_fraction(before, polarity)} {earlier}"
    share = percent(now, polarity)
    return f"{share}%, {versus(share, percent(before, polarity), '%')} {earlier}"


def _fraction(tally: Tally, polarity: str) -> str:
    return f"{getattr(tally, polarity)} of {tally.total}"


def cause_lines(cause: Cause, number: int | None = None) -> Iterator[Line]:
    facts = [count(cause.count)]
    if cause.students and cause.students < cause.count:
        facts[0] += f" from {count(cause.students, 'student')}"
    if trend := cause.trend:
        facts.append("new" if trend.claim == "new" else f"rising since {day(trend.since)}")
    yield led_by(f"{number}. {cause.label}" if number else cause.label, " · ".join(["", *facts]))
    yield from map(quote_line, cause.quotes)
    if cause.action:
        yield note(action(cause.action))


def action(taken: Action) -> str:
    text = f"Acted on {day(taken.note.day)}: {shorten(taken.note.text, 120).rstrip('.')}."
    if taken.after is None:
        return text
    return f"{text} {taken.before:.1f} comments a week before, {taken.after:.1f} since."


def quote_line(quote: Quote) -> Line:
    text, start, end = quote.text, quote.start, quote.end
    where = shorten(quote.place, 40) + (f", {day(quote.day)}" if quote.day else "")
    if quote.question:
        where += f", asked “{shorten(quote.question, 60)}”"
    runs = [
        Run("“" + "…" * quote.cut_before + text[:start]),
        Run(text[start:end], bold=True),
        Run(text[end:] + "…" * quote.cut_after + "”  "),
        Run(where, url=quote.url),
    ]
    return Line(runs, "quote")


def rest(section: Section) -> str:
    """What became of the comments that are in no listed cause."""
    others = section.rest - section.withheld
    parts = []
    if others:
        parts.append(f"{others:,} more make{'s' * (others == 1)} other points.")
    if section.withheld:
        parts.append(f"{count(section.withheld)} {are(section.withheld)} counted but not quoted.")
    return " ".join(parts)


def aside(section: Section, title: str | None = None) -> Iterator[Line]:
    """Where several students agree on something, what only one said is left out."""
    if causes := [cause for cause in section.causes if cause.count > 1] or section.causes:
        listed = "; ".join(f"{cause.label} ({cause.count})" for cause in causes)
        yield led_by(f"{title or ASIDE_TITLES[section.kind]}: ", listed)


def rating(rated: Rating, longest: int = 200, *, earlier: Rating | None = None) -> Line:
    scale = f" on a scale of {rated.low:g} to {rated.high:g}" if rated.high is not None else ""
    if earlier:
        scale += f", against {earlier.mean:.1f} before"
    text = f"{scale} · {count(rated.count, 'answer')} · {shorten(rated.question.text, longest)}"
    return led_by(f"{rated.mean:.1f}", text)


def other_languages(finding: Finding) -> Iterator[Line]:
    if number := finding.other_languages:
        yield note(f"Not read: {count(number)} in a language that no model here covers.")


def more(finding: Finding) -> Iterator[Line]:
    if (others := finding.quotes_in_all - len(finding.quotes)) > 0:
        yield plain(f"And {others:,} more.")
