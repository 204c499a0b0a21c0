"""Puts an answer, a digest or an alert into words."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby

from domain.query import Query
from reports import phrases
from reports.document import Document, Line, Run, led_by, note, plain
from reports.findings import Cause, Finding, Holding, Section
from reports.phrases import count, day
from reports.quotes import shorten
from store.reading import Period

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
QUIET_WEEK = 3
RATINGS_IN_A_DIGEST = 3
BAR = 20


def help_document() -> Document:
    examples = [Line([Run(example)], "quote") for example in EXAMPLES]
    return [[plain("Ask me what your students are saying. For example:"), *examples]]


def answer_document(finding: Finding, today: date) -> Document:
    query = finding.query
    if query.intent == "help":
        return help_document()
    top = [_title(_understood(query), finding, today)]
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


def digest_document(finding: Finding, today: date) -> Document:
    title, tally = _title("Weekly digest", finding, today), finding.tally
    stale = [
        plain(f"{source.title()} has not been read since {day(since)}, so this data is stale.")
        for source, since in finding.stale.items()
    ]
    problems, acted = finding.sections
    has_news = problems.count or acted.causes or finding.quotes or finding.ratings
    if tally.total <= QUIET_WEEK and not has_news:
        quiet = f": a quiet week, with {count(tally.total)} and no complaint."
        return [[Line([*title.runs, Run(quiet)]), *stale]]
    ratings = [phrases.rating(rating, 80) for rating in finding.ratings[:RATINGS_IN_A_DIGEST]]
    paragraphs = [
        [title, *stale, plain(_mood(finding, "the week before")), *ratings],
        [
            line
            for n, cause in enumerate(problems.causes, 1)
            for line in phrases.cause_lines(cause, n)
        ],
        [led_by(c.label, f" · {phrases.action(c.action)}") for c in acted.causes if c.action],
        [*phrases.aside(finding.asides[0], "Going well"), *phrases.aside(finding.asides[1])],
        [led_by(f"Unanswered: {finding.quotes_in_all}"), *map(phrases.quote_line, finding.quotes)]
        if finding.quotes
        else [],
        [*phrases.other_languages(finding), note("For improving the course, not for appraisal.")],
    ]
    return [paragraph for paragraph in paragraphs if paragraph]


def spike_document(course: str, cause: Cause) -> Document:
    students = count(cause.students or cause.count, "student")
    return [
        [led_by(f"{course}: ", f"{students} have just raised this."), *phrases.cause_lines(cause)]
    ]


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


def _title(heading: str, finding: Finding, today: date) -> Line:
    query, facts = finding.query, [finding.course]
    if query.since and query.until and query.since > date.min:
        facts.append(phrases.period(Period(query.since, query.until), today))
    if sources := finding.sources or ([query.source] if query.source else []):
        facts.append(", ".join(shorten(source, 40) for source in sources))
    return led_by(heading, " · ".join(["", *facts]))


def _headline(finding: Finding, today: date) -> str:
    query, of_all = finding.query, _of_all(finding)
    earlier = f"in {phrases.period(finding.change.period_before, today)}" if finding.change else ""
    if query.unanswered:
        waiting = finding.quotes_in_all
        return f"{count(waiting, 'question')} without a reply from staff, among {of_all}."
    if len(finding.sections) > 1:
        return _mood(finding, earlier)
    kind, number = finding.sections[0].kind, finding.sections[0].count
    one = "s" * (number == 1)
    if kind == "suggestion":
        return f"{number:,} of {of_all} ask{one} for something."
    if kind == "question":
        return f"{number:,} of {of_all} ask{one} a question or show{one} confusion."
    headline = _share(finding, kind, earlier)
    if query.intent == "trend" and not finding.change:
        headline += " The period before has too little of the same kind to compare with."
    return headline


def _of_all(finding: Finding) -> str:
    subject = finding.query.subject
    return count(finding.tally.total) + (f" on {subject.name}" if subject else "")


def _share(finding: Finding, polarity: str, earlier: str) -> str:
    number = getattr(finding.tally, polarity)
    share = phrases.compared_share(finding, polarity, earlier)
    return f"{number:,} of {_of_all(finding)} {phrases.are(number)} {polarity}{share}"


def _mood(finding: Finding, earlier: str) -> str:
    tally, change = finding.tally, finding.change
    mood = _share(finding, "negative", earlier)
    mood += f" {tally.positive:,} {phrases.are(tally.positive)} positive."
    if tally.score is not None:
        mood += f" Score {tally.score:.1f} of 5"
        if change and change.now.score and change.before.score:
            now, before = round(change.now.score, 1), round(change.before.score, 1)
            like = "," if change.now.total == tally.total else f"; like for like {now},"
            mood += f"{like} {phrases.versus(now, before).replace(' as', '')}"
        mood += "."
    return mood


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
