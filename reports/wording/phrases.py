"""The pieces that answers, digests and alerts are worded from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from domain.period import Period
from reports.findings.quotes import shorten
from reports.findings.records import Action, Cause, Finding, Quote, Section, Tally
from reports.findings.short_questions import gist
from reports.wording.document import Line, Run, led_by, note, plain
from store.reading.records import Rating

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


def cause_lines(cause: Cause, number: int | None = None) -> Iterator[Line]:
    facts = [count(cause.count)]
    if cause.students and cause.students < cause.count:
        facts[0] += f" from {count(cause.students, 'student')}"
    if trend := cause.trend:
        facts.append("new" if trend.claim == "new" else f"rising since {day(trend.since)}")
    if cause.is_bare_verdict:
        facts.append("no reason given")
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
    facts = [
        shorten(quote.place, 40),
        quote.day and day(quote.day),
        quote.question and f"asked “{gist(quote.question, 60)}”",
    ]
    where = ", ".join(fact for fact in facts if fact)
    runs = [
        Run("“" + "…" * quote.cut_before + text[:start]),
        Run(text[start:end], bold=True),
        Run(text[end:] + "…" * quote.cut_after + "”" + "  " * bool(where)),
        Run(where, url=quote.url),
    ]
    return Line(runs, "quote")


def without_repeated_place(finding: Finding) -> Finding:
    """Where the title names the only survey, no quote need name it again."""

    def trimmed(quotes: list[Quote]) -> list[Quote]:
        return [replace(q, place="") if [q.place] == finding.sources else q for q in quotes]

    sections = [
        replace(section, causes=[replace(c, quotes=trimmed(c.quotes)) for c in section.causes])
        for section in finding.sections
    ]
    return replace(finding, sections=sections, quotes=trimmed(finding.quotes))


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


def rating(
    rated: Rating,
    longest: int = 200,
    *,
    earlier: Rating | None = None,
    among: Sequence[Rating] = (),
) -> Line:
    scale = f" on a scale of {rated.low:g} to {rated.high:g}" if rated.high is not None else ""
    if top := top_of_scale(rated):
        scale += f" ({top})"
    if earlier:
        scale += f", against {earlier.mean:.1f} before"
    asked = gist(rated.question.text, longest, [other.question.text for other in among])
    return led_by(f"{rated.mean:.1f}", f"{scale} · {count(rated.count, 'answer')} · {asked}")


def top_of_scale(rated: Rating) -> str | None:
    """A high mark for "How burdensome was it?" may mean "not at all"."""
    if rated.high is None:
        return None
    legend = rf"(?i)\b{rated.high:g} ?(?:[=:–-]|is|being|means) ?([a-z][^,;.()?\d]*)"
    named = re.search(legend, rated.question.text)
    return f"{rated.high:g} = {shorten(named[1], 30).removesuffix(' and')}" if named else None


def other_languages(finding: Finding) -> Iterator[Line]:
    if number := finding.other_languages:
        yield note(f"Not read: {count(number)} in a language that no model here covers.")


def more(finding: Finding) -> Iterator[Line]:
    if (others := finding.quotes_in_all - len(finding.quotes)) > 0:
        yield plain(f"And {others:,} more.")
