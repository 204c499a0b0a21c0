"""Words the answers that list causes: what students say, and its trend."""

from dataclasses import replace
from datetime import date

from lexicons.locales import formats
from lexicons.locales.messages import N_, _, ngettext
from reports.findings.listing import in_reading_order
from reports.findings.parts import Concept, Section, Week
from reports.findings.records import CausesAnswer, OnComments, TrendAnswer
from reports.findings.surveys.pairs import pairs
from reports.wording import counted, headlines, phrases
from reports.wording.answers.ratings import pointer_to_ratings, rating_paragraphs
from reports.wording.answers.stances import direct_answer, is_outweighed, near_misses
from reports.wording.document import Document, Line, labelled, led_by, note, plain

COUNTED = {
    "negative": N_("{part} of {whole} with a problem"),
    "neutral": N_("{part} of {whole} neutral"),
    "positive": N_("{part} of {whole} with praise"),
}
LONGEST_BAR = 20


def listed_causes(finding: CausesAnswer, today: date, more: str) -> Document:
    """Words what students say, cause by cause. `more` tells how to see those not listed."""
    if number := finding.query.cause_number:
        return _one_cause(finding, number)
    sections, sources = in_reading_order(finding.sections, finding.tally), finding.overview.sources
    also_said = phrases.quote_lines(finding.other_sentences, sources)
    if finding.other_sentences.shown and any(section.causes for section in sections):
        also_said.insert(0, led_by(_("Also said")))
    rated = rating_paragraphs(finding.ratings, finding.query, today)
    if stance := finding.stance:
        is_aside = is_outweighed(stance, finding.query, finding.ratings)
        answer = [direct_answer(stance, finding.query, is_aside=is_aside)]
        opening = [*rated, answer] if is_aside else [answer, *rated]
    else:
        opening = [[plain(_causes_headline(finding, today)), *_concepts(finding.concepts)], *rated]
    if finding.other_sentences.shown:
        # The rest are quoted below, and counted there.
        sections = [replace(section, rest=section.withheld) for section in sections]
    elif finding.stance:
        sections = [section for section in sections if section.causes or section.withheld]
    return [
        *opening,
        *_sections(sections, sources, more),
        also_said,
        near_misses(finding.overview),
        *_closing(finding),
    ]


def trend(finding: TrendAnswer, today: date, more: str) -> Document:
    """Words how things have changed. `more` tells how to see the causes not listed."""
    query, polarity = finding.query, finding.section.kind
    # A verdict has made the comparison already.
    earlier = None if finding.verdict else _earlier(finding, today)
    headline = headlines.share(finding, polarity, earlier)
    is_compared = finding.ratings.earlier or pairs(finding.ratings.shown)
    if not (finding.verdict or finding.overview.change or is_compared):
        headline += " " + _("The period before has too little of the same kind to compare with.")
    opening = [[*headlines.verdict(finding.verdict, query, today), plain(headline)]]
    rated = rating_paragraphs(finding.ratings, query, today)
    # Where the comments show no change, a closed question is the answer.
    is_rated_first = rated and not (finding.verdict or finding.overview.change)
    is_charted = len(finding.weeks) > 1 and any(week.tally.total for week in finding.weeks)
    return [
        *([[], *rated, *opening] if is_rated_first else [*opening, *rated]),
        _bars(finding.weeks, polarity) if is_charted and not query.more else [],
        *_sections([finding.section], finding.overview.sources, more),
        *_closing(finding),
    ]


def _one_cause(finding: CausesAnswer, number: int) -> Document:
    causes = [cause for section in finding.sections for cause in section.causes]
    if not causes:
        return [[plain(_("That answer has no number {number}.", number=number))]]
    lines = list(phrases.cause_lines(causes[0], number, finding.overview.sources))
    if others := causes[0].count - len(causes[0].quotes):
        lines.append(note(ngettext("And {n} more.", "And {n} more.", others)))
    return [[], lines]


def _concepts(concepts: list[Concept]) -> list[Line]:
    named = ", ".join(f"{concept.name} ({concept.count})" for concept in concepts)
    return [labelled(_("Named most"), named)] if concepts else []


def _causes_headline(finding: CausesAnswer, today: date) -> str:
    if len(finding.sections) > 1:
        return headlines.mood(finding, _earlier(finding, today))
    (section,), among = finding.sections, counted.of_all(finding)
    if section.kind == "suggestion":
        return ngettext(
            "{n} of {comments} asks for something.",
            "{n} of {comments} ask for something.",
            section.count,
            comments=among,
        )
    if section.kind == "question":
        return ngettext(
            "{n} of {comments} asks a question or shows confusion.",
            "{n} of {comments} ask a question or show confusion.",
            section.count,
            comments=among,
        )
    return headlines.share(finding, section.kind, _earlier(finding, today))


def _earlier(finding: OnComments, today: date) -> str | None:
    change = finding.overview.change
    return _("in {period}", period=phrases.period(change.period_before, today)) if change else None


def _sections(sections: list[Section], sources: list[str], more: str) -> Document:
    paragraphs = []
    for section in sections:
        lines = []
        if len(sections) > 1 and (section.causes or phrases.rest(section)):
            lines.append(led_by(_(phrases.SECTION_TITLES[section.kind])))
        for number, cause in enumerate(section.causes, len(section.passed) + 1):
            lines += phrases.cause_lines(cause, number, sources)
        if rest := phrases.rest(section):
            lines.append(note(rest))
        paragraphs.append(lines)
    if any(section.rest > section.withheld for section in sections):
        paragraphs[-1].append(note(more))
    return paragraphs


def _bars(weeks: list[Week], polarity: str) -> list[Line]:
    most = max([LONGEST_BAR, *(week.tally.of(polarity) for week in weeks)])
    lines = []
    for week in weeks:
        number = week.tally.of(polarity)
        bar = "▇" * round(LONGEST_BAR * number / most)
        told = _(COUNTED[polarity], part=str(number), whole=str(week.tally.total))
        lines.append(plain(f"{formats.day_in_a_column(week.start)}  {bar} {told}"))
    return lines


def _closing(finding: CausesAnswer | TrendAnswer) -> Document:
    asides = [line for section in finding.asides for line in phrases.aside(section)]
    if finding.query.point:
        # The other side of a point is evidence too.
        quotes = [q for section in finding.asides for c in section.causes for q in c.quotes]
        asides += [phrases.quote_line(quote, finding.overview.sources) for quote in quotes]
    return [
        asides,
        [*pointer_to_ratings(finding.ratings), *phrases.other_languages(finding.overview)],
    ]
