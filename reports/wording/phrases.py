"""The pieces that answers, digests and alerts are worded from."""

from collections.abc import Iterator, Sequence
from datetime import date

from domain.period import Period
from reports.findings.parts import Action, Cause, Overview, Quote, Quotes, Section, Tally
from reports.findings.quotes import shorten
from reports.findings.surveys.short_questions import short_question
from reports.wording.document import Line, Run, led_by, note, plain

FEWEST_FOR_A_PERCENTAGE = 20
SECTION_TITLES = {"negative": "Problems", "positive": "Liked"}


def count(number: int, noun: str = "comment") -> str:
    """Words a number of things: "1 comment", "1,200 comments"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def verb(number: int, plural: str) -> str:
    """Makes a regular verb agree with a number: "1 asks", "2 ask"."""
    return f"{plural}s" if number == 1 else plural


def are(number: int) -> str:
    """Returns "is" or "are", to agree with a number."""
    return "is" if number == 1 else "are"


def day(value: date) -> str:
    """Words a date: "2 Nov"."""
    return f"{value.day} {value:%b}"


def period(span: Period, today: date) -> str:
    """Words a period: "2–29 Nov". The year is given unless it is this one."""
    since, until = span.since, span.until
    year = "" if until.year == today.year else f" {until.year}"
    if since == until:
        return day(until) + year
    if since.year != until.year:
        return f"{day(since)} {since.year} – {day(until)} {until.year}"
    if since.month == until.month:
        return f"{since.day}–{day(until)}{year}"
    return f"{day(since)} – {day(until)}{year}"


def percent(tally: Tally, polarity: str) -> int:
    """Returns the percentage of comments that have a polarity."""
    return round(100 * tally.of(polarity) / tally.total)


def cause_lines(
    cause: Cause, number: int | None = None, sources: Sequence[str] = ()
) -> Iterator[Line]:
    """Words a cause, its quotes and what was done about it. `sources` are those in the title."""
    facts = [count(cause.count)]
    if cause.students and cause.students < cause.count:
        facts[0] += f" from {count(cause.students, 'student')}"
    if trend := cause.trend:
        facts.append("new" if trend.claim == "new" else f"rising since {day(trend.since)}")
    yield led_by(f"{number}. {cause.label}" if number else cause.label, " · ".join(["", *facts]))
    for quote in cause.quotes:
        yield quote_line(quote, sources)
    if cause.action:
        yield note(action(cause.action))


def action(taken: Action) -> str:
    """Words a teacher's note on a cause, and how often the cause came up before and since."""
    text = f"Acted on {day(taken.note.day)}: {shorten(taken.note.text, 120).rstrip('.')}."
    if taken.after is None:
        return text
    return f"{text} {taken.before:.1f} comments a week before, {taken.after:.1f} since."


def quote_line(quote: Quote, sources: Sequence[str] = ()) -> Line:
    """Words a quote, with its point in bold. If the title's only source is its place, that goes."""
    facts = []
    if list(sources) != [quote.place]:
        facts.append(shorten(quote.place, 40))
    if quote.day:
        facts.append(day(quote.day))
    if quote.question:
        facts.append(f"asked “{short_question(quote.question, 60)}”")
    where = ", ".join(fact for fact in facts if fact)
    opening = "“…" if quote.cut_before else "“"
    closing = "…”" if quote.cut_after else "”"
    gap = "  " if where else ""
    runs = [
        Run(opening + quote.text[: quote.start]),
        Run(quote.text[quote.start : quote.end], bold=True),
        Run(quote.text[quote.end :] + closing + gap),
        Run(where, url=quote.url),
    ]
    return Line(runs, "quote")


def quote_lines(quotes: Quotes, sources: Sequence[str]) -> list[Line]:
    """Words a list of quotes, and says how many more there are."""
    lines = [quote_line(quote, sources) for quote in quotes.shown]
    if (others := quotes.total - len(quotes.shown)) > 0:
        lines.append(plain(f"And {others:,} more."))
    return lines


def rest(section: Section) -> str:
    """Says what became of the comments that are in no listed cause."""
    others = section.rest - section.withheld
    parts = []
    if others:
        parts.append(f"{others:,} more {verb(others, 'make')} other points.")
    if bare := section.unexplained:
        parts.append(f"{count(bare)} {are(bare)} negative without naming a problem.")
    if section.withheld:
        parts.append(f"{count(section.withheld)} {are(section.withheld)} counted but not quoted.")
    return " ".join(parts)


def aside(section: Section, title: str | None = None) -> Iterator[Line]:
    """Words a section in one line. Where several agree, what only one said is left out."""
    if causes := [cause for cause in section.causes if cause.count > 1] or section.causes:
        listed = "; ".join(f"{cause.label} ({cause.count})" for cause in causes)
        yield led_by(f"{title or SECTION_TITLES[section.kind]}: ", listed)


def stale(source: str, since: date) -> str:
    """Warns that a source is failing."""
    return f"{source.title()} has not been read since {day(since)}, so this data is stale."


def of_those_read(overview: Overview) -> str:
    """Keeps a claim about some comments from passing for one about those that were set aside."""
    return " that could be read" if overview.other_languages else ""


def other_languages(overview: Overview) -> Iterator[Line]:
    """Says how many comments were not read, if any."""
    if number := overview.other_languages:
        yield note(f"Not read: {count(number)} in a language that no model here covers.")
