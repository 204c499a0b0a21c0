"""The pieces that answers, digests and alerts are worded from."""

from collections.abc import Iterator, Sequence
from datetime import date

from domain.period import Period
from lexicons.locales import formats
from lexicons.locales.messages import N_, _, ngettext, npgettext
from reports.findings.parts import Action, Cause, Overview, Quote, Quotes, Section, Tally
from reports.findings.quotes import shorten
from reports.findings.surveys.short_questions import short_question
from reports.wording.document import Line, Run, labelled, note, plain, with_facts

FEWEST_FOR_A_PERCENTAGE = 20
SECTION_TITLES = {"negative": N_("Problems"), "positive": N_("Liked")}


def count(number: int, noun: str = "comment") -> str:
    """Words a number of things for an admin, in English: "1 comment", "1,200 comments"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def comments(number: int) -> str:
    """Words a number of comments."""
    return ngettext("{n} comment", "{n} comments", number)


def among_comments(number: int) -> str:
    """Words a number of comments that something is counted among."""
    return npgettext("after of, in or among", "{n} comment", "{n} comments", number)


def students(number: int) -> str:
    """Words a number of students."""
    return ngettext("{n} student", "{n} students", number)


def answers(number: int) -> str:
    """Words a number of answers to a question."""
    return ngettext("{n} answer", "{n} answers", number)


def posts(number: int) -> str:
    """Words a number of posts."""
    return ngettext("{n} post", "{n} posts", number)


def part_of(part: object, whole: object) -> str:
    """Words a share as its two counts: "14 of 74"."""
    return _("{part} of {whole}", part=part, whole=whole)


def in_quotes(words: str) -> str:
    """Puts words in quotation marks."""
    return _("“{words}”", words=words)


def quotation_marks() -> list[str]:
    """Gives what opens a quotation, and what closes it."""
    return _("“{words}”").split("{words}")


def period(span: Period, today: date) -> str:
    """Words a period: "2–29 Nov". The year is given unless it is this one."""
    return formats.days(span.since, span.until, with_year=span.until.year != today.year)


def percent(tally: Tally, polarity: str) -> str:
    """Words the percentage of comments that have a polarity."""
    return formats.percentage(tally.of(polarity), tally.total)


def cause_lines(
    cause: Cause, number: int | None = None, sources: Sequence[str] = ()
) -> Iterator[Line]:
    """Words a cause, its quotes and what was done about it. `sources` are those in the title."""
    facts = [comments(cause.count)]
    if cause.students and cause.students < cause.count:
        facts[0] = ngettext(
            "{comments} from {n} student",
            "{comments} from {n} students",
            cause.students,
            comments=facts[0],
        )
    if trend := cause.trend:
        rising = _("rising since {day}", day=formats.day(trend.since))
        facts.append(_("new") if trend.claim == "new" else rising)
    yield with_facts(f"{number}. {cause.label}" if number else cause.label, *facts)
    for quote in cause.quotes:
        yield quote_line(quote, sources)
    if cause.action:
        yield note(action(cause.action))


def action(taken: Action) -> str:
    """Words a teacher's note on a cause, and how often the cause came up before and since."""
    text = acted_on(taken.note.day, taken.note.text)
    if taken.after is None:
        return text
    before, after = formats.tenths(taken.before), formats.tenths(taken.after)
    rates = _("{before} comments a week before, {after} since.", before=before, after=after)
    return f"{text} {rates}"


def acted_on(day: date, did: str) -> str:
    """Words what a teacher did, and when."""
    return _("Acted on {day}: {did}.", day=formats.day(day), did=shorten(did, 120).rstrip("."))


def quote_line(quote: Quote, sources: Sequence[str] = ()) -> Line:
    """Words a quote, with its point in bold. If the title's only source is its place, that goes."""
    facts = []
    if list(sources) != [quote.place]:
        facts.append(shorten(quote.place, 40))
    if quote.day:
        facts.append(formats.day(quote.day))
    if quote.question:
        facts.append(_("asked “{question}”", question=short_question(quote.question, 60)))
    where = ", ".join(fact for fact in facts if fact)
    opening, closing = quotation_marks()
    gap = "  " if where else ""
    runs = [
        Run(opening + "…" * quote.cut_before + quote.text[: quote.start]),
        Run(quote.text[quote.start : quote.end], bold=True),
        Run(quote.text[quote.end :] + "…" * quote.cut_after + closing + gap),
        Run(where, url=quote.url),
    ]
    return Line(runs, "quote")


def quote_lines(quotes: Quotes, sources: Sequence[str]) -> list[Line]:
    """Words a list of quotes, and says how many more there are."""
    lines = [quote_line(quote, sources) for quote in quotes.shown]
    if (others := quotes.total - len(quotes.shown)) > 0:
        lines.append(plain(ngettext("And {n} more.", "And {n} more.", others)))
    return lines


def rest(section: Section) -> str:
    """Says what became of the comments that are in no listed cause."""
    parts = []
    if others := section.rest - section.withheld:
        parts.append(
            ngettext("{n} more makes other points.", "{n} more make other points.", others)
        )
    if bare := section.unexplained:
        parts.append(
            ngettext(
                "{n} comment is negative without naming a problem.",
                "{n} comments are negative without naming a problem.",
                bare,
            )
        )
    if withheld := section.withheld:
        parts.append(
            ngettext(
                "{n} comment is counted but not quoted.",
                "{n} comments are counted but not quoted.",
                withheld,
            )
        )
    return " ".join(parts)


def aside(section: Section, title: str | None = None) -> Iterator[Line]:
    """Words a section in one line. Where several agree, what only one said is left out."""
    if causes := [cause for cause in section.causes if cause.count > 1] or section.causes:
        listed = "; ".join(f"{cause.label} ({cause.count})" for cause in causes)
        yield labelled(title or _(SECTION_TITLES[section.kind]), listed)


def stale(source: str, since: date) -> str:
    """Warns that a source is failing."""
    return _(
        "{source} has not been read since {day}, so this data is stale.",
        source=source.title(),
        day=formats.day(since),
    )


def other_languages(overview: Overview) -> Iterator[Line]:
    """Says how many comments were not read, if any."""
    if number := overview.other_languages:
        yield note(
            ngettext(
                "Not read: {n} comment in a language that no model here covers.",
                "Not read: {n} comments in a language that no model here covers.",
                number,
            )
        )
