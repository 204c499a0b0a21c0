"""Words the answers that are made of comments: causes, trends and unanswered posts."""

from datetime import date

from reports.findings.parts import Section, Week
from reports.findings.records import CausesAnswer, OnComments, TrendAnswer, UnansweredPosts
from reports.findings.surveys.pairs import pairs
from reports.wording import headlines, phrases
from reports.wording.document import Document, Line, led_by, note, plain
from reports.wording.phrases import count, verb
from reports.wording.ratings import pointer_to_ratings, rating_paragraphs

COUNTED = {"negative": "with a problem", "neutral": "neutral", "positive": "with praise"}
LONGEST_BAR = 20
# With so many times more praise than complaint, a summary leads with the praise.
MOSTLY = 3


def causes(finding: CausesAnswer, today: date, more: str) -> Document:
    """Words what students say, cause by cause. `more` tells how to see those not listed."""
    sections, sources = finding.sections, finding.overview.sources
    if finding.tally.positive > MOSTLY * finding.tally.negative:
        sections = sections[::-1]
    also_said = phrases.quote_lines(finding.other_sentences, sources)
    if finding.other_sentences.shown and any(section.causes for section in sections):
        also_said.insert(0, led_by("Also said"))
    return [
        [plain(_causes_headline(finding, today))],
        *rating_paragraphs(finding.ratings, finding.query, today),
        *_sections(sections, sources, more),
        also_said,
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
        headline += " The period before has too little of the same kind to compare with."
    return [
        [*headlines.verdict(finding.verdict, query, today), plain(headline)],
        *rating_paragraphs(finding.ratings, query, today),
        [] if query.more else _bars(finding.weeks, polarity),
        *_sections([finding.section], finding.overview.sources, more),
        *_closing(finding),
    ]


def unanswered(finding: UnansweredPosts) -> Document:
    """Words the questions that wait for a reply."""
    waiting = count(finding.posts.total, "question")
    return [
        [plain(f"{waiting} without a reply from staff, among {headlines.of_all(finding)}.")],
        phrases.quote_lines(finding.posts, finding.overview.sources),
        list(phrases.other_languages(finding.overview)),
    ]


def _causes_headline(finding: CausesAnswer, today: date) -> str:
    if len(finding.sections) > 1:
        return headlines.mood(finding, _earlier(finding, today))
    (section,) = finding.sections
    so_many = f"{section.count:,} of {headlines.of_all(finding)}"
    ask, show = verb(section.count, "ask"), verb(section.count, "show")
    if section.kind == "suggestion":
        return f"{so_many} {ask} for something."
    if section.kind == "question":
        return f"{so_many} {ask} a question or {show} confusion."
    return headlines.share(finding, section.kind, _earlier(finding, today))


def _earlier(finding: OnComments, today: date) -> str | None:
    change = finding.overview.change
    return f"in {phrases.period(change.period_before, today)}" if change else None


def _sections(sections: list[Section], sources: list[str], more: str) -> Document:
    paragraphs = []
    for section in sections:
        lines = []
        if len(sections) > 1 and (section.causes or phrases.rest(section)):
            lines.append(led_by(phrases.SECTION_TITLES[section.kind]))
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
        lines.append(
            plain(f"{week.start:%d %b}  {bar} {number} of {week.tally.total} {COUNTED[polarity]}")
        )
    return lines


def _closing(finding: CausesAnswer | TrendAnswer) -> Document:
    return [
        [line for section in finding.asides for line in phrases.aside(section)],
        [*pointer_to_ratings(finding.ratings), *phrases.other_languages(finding.overview)],
    ]
