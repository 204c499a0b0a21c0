"""Puts a digest or an alert into words."""

from collections.abc import Iterator
from datetime import date

from reports.findings.ratings import wording_and_scale
from reports.findings.records import Cause, Finding
from reports.findings.short_questions import SHARED_WORDS, shared_words
from reports.wording import headlines, phrases
from reports.wording.document import Document, Line, Run, led_by, note, plain
from reports.wording.phrases import count, day
from store.reading.records import Rating

QUIET_WEEK = 3
RATINGS_IN_A_DIGEST, LONGEST_QUESTION = 3, 80
BARS = "▁▂▃▄▅▆▇█"


def digest_document(finding: Finding, today: date) -> Document:
    finding = phrases.without_repeated_place(finding)
    query, tally = finding.query, finding.tally
    is_weekly = not (query.since and query.until) or (query.until - query.since).days < 7
    title = headlines.title("Weekly digest" if is_weekly else "Survey digest", finding, today)
    stale = [
        plain(f"{source.title()} has not been read since {day(since)}, so this data is stale.")
        for source, since in finding.stale.items()
    ]
    problems, acted = finding.sections
    has_news = problems.count or acted.causes or finding.quotes or finding.ratings
    if tally.total <= QUIET_WEEK and not has_news:
        quiet = f": a quiet week, with {count(tally.total)} and no complaint."
        return [[Line([*title.runs, Run(quiet)]), *stale]]
    mood = _mood(finding, "the week before" if is_weekly else "the weeks before")
    paragraphs = [
        [title, *stale, *_changes(problems.causes), *mood, *_ratings(finding), *_chart(finding)],
        [
            line
            for n, cause in enumerate(problems.causes, 1)
            for line in phrases.cause_lines(cause, n)
        ],
        [led_by(c.label, f" · {phrases.action(c.action)}") for c in acted.causes if c.action],
        [*phrases.aside(finding.asides[0], "Going well"), *phrases.aside(finding.asides[1])],
        list(_unanswered(finding)),
        [*phrases.other_languages(finding), note("For improving the course, not for appraisal.")],
    ]
    return [paragraph for paragraph in paragraphs if paragraph]


def _changes(causes: list[Cause]) -> Iterator[Line]:
    for claim in ("new", "rising"):
        if labels := [c.label for c in causes if c.trend and c.trend.claim == claim]:
            yield led_by(f"{claim.title()}: ", "; ".join(labels))


def _mood(finding: Finding, earlier: str) -> list[Line]:
    """A score has a line of its own, to stand next to the ratings."""
    if not finding.tally.total:
        return [] if finding.ratings else [plain("No comments this week.")]
    if finding.tally.score is None:
        return [plain(headlines.mood(finding, earlier))]
    return [plain(headlines.share(finding, "negative", earlier)), plain(headlines.score(finding))]


def _ratings(finding: Finding) -> Iterator[Line]:
    """Those that moved most come first."""
    earlier = {wording_and_scale(rating): rating for rating in finding.earlier_ratings}

    def moved(rating: Rating) -> float:
        return abs(rating.mean - earlier.get(wording_and_scale(rating), rating).mean)

    ratings = sorted(finding.ratings, key=moved, reverse=True)
    shown = RATINGS_IN_A_DIGEST
    if len(ratings) > shown:
        last, following = (rating.question.text for rating in ratings[shown - 1 : shown + 1])
        # "Before the course" means little without "after the course".
        is_pair = shared_words(last, following) >= SHARED_WORDS
        shown += is_pair or len(ratings) == shown + 1
    for rating in ratings[:shown]:
        before = earlier.get(wording_and_scale(rating))
        line = phrases.rating(rating, LONGEST_QUESTION, earlier=before, among=ratings)
        yield Line([Run("Rated "), *line.runs])
    if others := len(ratings[shown:]):
        yield plain(f"And {count(others, 'more rating')}: ask “how did they rate the course?”")


def _chart(finding: Finding) -> Iterator[Line]:
    counts = [tally.negative for _, tally in finding.weeks]
    if len(counts) > 1 and (most := max(counts)):
        bars = "".join(BARS[round((len(BARS) - 1) * number / most)] for number in counts)
        since = day(finding.weeks[0][0])
        yield Line([Run(f"{bars} Negative comments by week since {since}, peak {most:,}")], "chart")


def _unanswered(finding: Finding) -> Iterator[Line]:
    if finding.quotes:
        yield led_by(f"Unanswered: {finding.quotes_in_all}")
        yield from map(phrases.quote_line, finding.quotes)
        yield from phrases.more(finding)


def spike_document(course: str, cause: Cause) -> Document:
    students = count(cause.students or cause.count, "student")
    return [
        [led_by(f"{course}: ", f"{students} have just raised this."), *phrases.cause_lines(cause)]
    ]
