"""Puts an answer into words."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby

from domain.query import Query
from reports import headlines, phrases
from reports.document import Document, Line, Run, led_by, note, plain
from reports.findings import Finding, Holding, Section
from reports.phrases import count
from reports.quotes import shorten

EXAMPLES = (
    "why negative on lectures?",
    "what do they like about the labs?",
    "how are we doing?",
    "is the workload getting worse?",
    "what are students saying about SPSS since October?",
    "what do they want changed?",
    "any unanswered questions?",
    "how did they rate the tutorials?",
)
HEADINGS = {
    "summary": ("Summary", "of"),
    "trend": ("Trend", "in"),
    "search": ("What students say", "about"),
    "suggestions": ("What students ask for", "on"),
    "questions": ("What students ask or find confusing", "about"),
    "ratings": ("Ratings", "of"),
}
SECTION_TITLES = {"negative": "Complaints", "positive": "Liked"}
BAR = 20


def help_document() -> Document:
    examples = [Line([Run(example)], "quote") for example in EXAMPLES]
    return [[plain("Ask me what your students are saying. For example:"), *examples]]


def answer_document(finding: Finding, today: date) -> Document:
    query = finding.query
    if query.intent == "help":
        return help_document()
    top = [headlines.title(_understood(query), finding, today)]
    if finding.question:
        top.append(note(shorten(finding.question, 300)))
    if query.intent == "ratings":
        return [top, *_ratings(finding)]
    if not finding.tally.total:
        return [[*top, *_nothing(finding, today)]]
    paragraphs = [
        [*top, plain(_headline(finding, today))],
        list(_weeks(finding)),
        *(list(_section(s, titled=len(finding.sections) > 1)) for s in finding.sections),
        list(_quotes(finding)),
        [line for section in finding.asides for line in phrases.aside(section)],
        list(phrases.other_languages(finding)),
    ]
    return [paragraph for paragraph in paragraphs if paragraph]


def _understood(query: Query) -> str:
    subject = query.subject.name if query.subject else ""
    if query.question_number:
        subject = f"{subject} in question {query.question_number}".removeprefix(" in ")
    if query.intent == "why":
        return f"Why {query.polarity or 'negative'}{f' on {subject}' if subject else ''}?"
    heading, preposition = HEADINGS[query.intent]
    if query.unanswered:
        heading = "Unanswered questions"
    return f"{heading} {preposition} {subject}" if subject else heading


def _headline(finding: Finding, today: date) -> str:
    query, of_all = finding.query, headlines.of_all(finding)
    earlier = f"in {phrases.period(finding.change.period_before, today)}" if finding.change else ""
    if query.unanswered:
        waiting = finding.quotes_in_all
        return f"{count(waiting, 'question')} without a reply from staff, among {of_all}."
    if len(finding.sections) > 1:
        return headlines.mood(finding, earlier)
    kind, number = finding.sections[0].kind, finding.sections[0].count
    one = "s" * (number == 1)
    if kind == "suggestion":
        return f"{number:,} of {of_all} ask{one} for something."
    if kind == "question":
        return f"{number:,} of {of_all} ask{one} a question or show{one} confusion."
    headline = headlines.share(finding, kind, earlier)
    if query.intent == "trend" and not finding.change:
        headline += " The period before has too little of the same kind to compare with."
    return headline


def _section(section: Section, *, titled: bool) -> Iterator[Line]:
    if titled and section.count:
        yield led_by(SECTION_TITLES[section.kind])
    for number, cause in enumerate(section.causes, 1):
        yield from phrases.cause_lines(cause, number)
    if rest := phrases.rest(section):
        yield note(rest)


def _quotes(finding: Finding) -> Iterator[Line]:
    if finding.quotes and not finding.query.unanswered:
        yield led_by("Also said")
    yield from map(phrases.quote_line, finding.quotes)
    yield from phrases.more(finding)


def _weeks(finding: Finding) -> Iterator[Line]:
    polarity = finding.query.polarity or "negative"
    most = max([BAR, *(getattr(tally, polarity) for _, tally in finding.weeks)])
    for start, tally in finding.weeks:
        number = getattr(tally, polarity)
        bar = "▇" * round(BAR * number / most)
        yield plain(f"{start:%d %b}  {bar} {number} {polarity} of {tally.total}")


def _ratings(finding: Finding) -> Document:
    if not finding.ratings:
        others = finding.holding.subjects if finding.holding else []
        if not others:
            return [[plain("No rated question has been answered by five students or more.")]]
        listed = [Line([Run(shorten(question, 160))], "quote") for question in others[:10]]
        return [[plain("No rated question matches. These have ratings:"), *listed]]
    return [
        [led_by(shorten(survey, 80)), *map(phrases.rating, ratings)]
        for survey, ratings in groupby(finding.ratings, lambda rating: rating.question.survey)
    ]


def _nothing(finding: Finding, today: date) -> Iterator[Line]:
    held: Holding | None = finding.holding
    if held is None:
        yield plain(
            "There are no comments to show yet. A survey's answers appear once at least five "
            "students have written and they can be released together."
        )
        yield from phrases.other_languages(finding)
        return
    subject = f" on {finding.query.subject.name}" if finding.query.subject else ""
    holds = f"{count(held.comments)}, from {phrases.period(held.period, today)}"
    yield plain(f"No comments{subject} in this period. The course has {holds}.")
    if held.subjects:
        yield plain(f"You could ask about: {', '.join(shorten(s, 40) for s in held.subjects)}.")
