"""Puts an answer into words."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import groupby

from domain.period import Period
from domain.query import LAST_QUESTION, Query
from reports.findings.quotes import shorten
from reports.findings.ratings import wording_and_scale
from reports.findings.records import Finding, Holding, Section
from reports.findings.short_questions import gist
from reports.wording import headlines, phrases
from reports.wording.document import Document, Line, Run, led_by, note, plain
from reports.wording.phrases import count
from reports.wording.set_replies import NOTICES, help_document, outline_document
from store.reading.records import Rating

HEADINGS = {
    "summary": ("Summary", "of"),
    "trend": ("Trend", "in"),
    "search": ("What students say", "about"),
    "suggestions": ("What students ask for", "on"),
    "questions": ("What students ask or find confusing", "about"),
    "ratings": ("Ratings", "of"),
}
SECTION_TITLES = {"negative": "Complaints", "positive": "Liked"}
VERDICTS = {"gone": "Gone quiet", "worse": "Worse", "better": "Better", "steady": "No clear change"}
SAY_MORE = "Say “more” to see others."
BAR, LONGEST_RATED = 20, 140
# With so many times more praise than complaint, a summary leads with the praise.
MOSTLY = 3


def answer_document(finding: Finding, today: date, *, more: str = SAY_MORE) -> Document:
    """`more` tells how to see the causes that are not listed."""
    query = finding.query
    if finding.outline is not None:
        return outline_document(finding)
    if query.intent == "help":
        return [[plain(NOTICES[query.notice])]] if query.notice else help_document()
    finding = phrases.without_repeated_place(finding)
    top = [headlines.title(_understood(query), finding, today)]
    if query.notice:
        top.append(note(NOTICES[query.notice]))
    if finding.question:
        top.append(note(shorten(finding.question, 300)))
    if query.intent == "ratings":
        paragraphs = [top, *(_ratings(finding, today) or _no_ratings(finding))]
    elif not finding.tally.total:
        paragraphs = _without_comments(top, finding, today)
    else:
        paragraphs = _with_comments(top, finding, today, more)
    return [paragraph for paragraph in paragraphs if paragraph]


def _with_comments(top: list[Line], finding: Finding, today: date, more: str) -> Document:
    sections, tally = finding.sections, finding.tally
    if tally.positive > MOSTLY * tally.negative:
        sections = sections[::-1]
    listed = [list(_section(s, titled=len(sections) > 1)) for s in sections]
    if finding.query.more and not (finding.quotes or any(s.causes for s in sections)):
        return [[*top, plain(NOTICES["no_more"])]]
    if any(section.rest > section.withheld for section in sections):
        listed[-1].append(note(more))
    return [
        [*top, *_verdict(finding, today), plain(_headline(finding, today))],
        *_ratings(finding, today),
        [] if finding.query.more else list(_weeks(finding)),
        *listed,
        list(_quotes(finding)),
        [line for section in finding.asides for line in phrases.aside(section)],
        [*_rated_questions(finding), *phrases.other_languages(finding)],
    ]


def _understood(query: Query) -> str:
    subject = query.subject.name if query.subject else ""
    if number := query.question_number:
        question = "the last question" if number == LAST_QUESTION else f"question {number}"
        subject = f"{subject} in {question}" if subject else question
    but = f", other than {query.excluded.name}" if query.excluded else ""
    if query.intent == "why":
        return f"Why {query.polarity or 'negative'}{f' on {subject}' if subject else ''}{but}?"
    heading, preposition = HEADINGS[query.intent]
    if query.unanswered:
        heading = "Unanswered questions"
    return (f"{heading} {preposition} {subject}" if subject else heading) + but


def _verdict(finding: Finding, today: date) -> Iterator[Line]:
    if (found := finding.verdict) is None:
        return
    about = f" about {finding.query.subject.name}" if finding.query.subject else ""
    earlier = phrases.period(found.period_before, today)
    if found.claim == "gone":
        last = found.period_before.until
        text = (
            f"no complaint{about} since {phrases.period(Period(last, last), today)}, "
            f"in {count(found.among)} from the same sources."
        )
    else:
        where = f" in {' and '.join(shorten(s, 40) for s in found.sources)}" * bool(found.sources)
        text = (
            f"{count(found.complaints, 'complaint')}{about} among {count(found.among)}{where}, "
            f"against {found.complaints_before:,} among {found.among_before:,} in {earlier}."
        )
    yield led_by(f"{VERDICTS[found.claim]}: ", text)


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
    if finding.verdict:
        return headlines.share(replace(finding, change=None), kind, "")
    headline = headlines.share(finding, kind, earlier)
    if query.intent == "trend" and not (finding.change or finding.earlier_ratings):
        headline += " The period before has too little of the same kind to compare with."
    return headline


def _section(section: Section, *, titled: bool) -> Iterator[Line]:
    if titled and (section.causes or section.rest):
        yield led_by(SECTION_TITLES[section.kind])
    for number, cause in enumerate(section.causes, section.passed + 1):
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


def _ratings(finding: Finding, today: date) -> Document:
    earlier = {wording_and_scale(rating): rating for rating in finding.earlier_ratings}

    def line(rating: Rating) -> Line:
        before = earlier.get(wording_and_scale(rating))
        return phrases.rating(rating, LONGEST_RATED, earlier=before, among=finding.ratings)

    document = [
        [led_by(shorten(survey, 80)), *map(line, ratings)]
        for survey, ratings in groupby(finding.ratings, lambda rating: rating.question.survey)
    ]
    if finding.rated_periods:
        now, before = finding.rated_periods
        then = phrases.period(before, today) if before.since > date.min else "the answers before"
        document[-1].append(note(f"Rated in {phrases.period(now, today)}, against {then}."))
    elif document and finding.query.comparing and finding.query.intent == "ratings":
        document[-1].append(note("There are no earlier ratings of the same kind to compare with."))
    return document


def _no_ratings(finding: Finding) -> Document:
    others = finding.holding.subjects if finding.holding else []
    if not others:
        return [[plain("No rated question has been answered by five students or more.")]]
    listed = [Line([Run(gist(text, LONGEST_RATED, others))], "quote") for text in others]
    when = " in this period" if finding.query.since else ""
    return [[plain(f"No rated question matches{when}. These have ratings:"), *listed[:10]]]


def _rated_questions(finding: Finding) -> Iterator[Line]:
    if number := finding.rated_questions:
        yield note(f"For the {count(number, 'rated question')}, ask “what are the ratings?”.")


def _without_comments(top: list[Line], finding: Finding, today: date) -> Document:
    held, subject = finding.holding, finding.query.subject
    if finding.question and not (subject or (held and held.raised)):
        return [[*top, plain("This question has no written answers or ratings to show.")]]
    if held and held.comments:
        on = f" on {subject.name}" if subject else ""
        opening = f"No comments{on} in this period."
        said = [*_verdict(finding, today), plain(f"{opening} {_elsewhere(held, today)}")]
        if held.subjects and not finding.ratings:
            suggested = ", ".join(shorten(name, 40) for name in held.subjects)
            said.append(plain(f"You could ask about: {suggested}."))
        return [[*top, *said, *_rated_questions(finding)], *_ratings(finding, today)]
    if finding.ratings or held:
        only = plain("There are no comments to show, only ratings.")
        return [[*top, only], *(_ratings(finding, today) or _no_ratings(finding))]
    waiting = plain(
        "There are no comments to show yet. A survey's answers appear once at least five "
        "students have written and they can be released together."
    )
    return [[*top, waiting, *phrases.other_languages(finding)]]


def _elsewhere(held: Holding, today: date) -> str:
    if held.raised_in:
        return f"It came up in {count(held.raised)}, {phrases.period(held.raised_in, today)}."
    return f"The course has {count(held.comments)}, from {phrases.period(held.period, today)}."
