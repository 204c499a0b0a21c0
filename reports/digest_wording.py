"""Puts a digest or an alert into words."""

from datetime import date

from reports import headlines, phrases
from reports.document import Document, Line, Run, led_by, note, plain
from reports.findings import Cause, Finding
from reports.phrases import count, day

QUIET_WEEK = 3
RATINGS_IN_A_DIGEST = 3


def digest_document(finding: Finding, today: date) -> Document:
    title, tally = headlines.title("Weekly digest", finding, today), finding.tally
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
        [title, *stale, plain(headlines.mood(finding, "the week before")), *ratings],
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
