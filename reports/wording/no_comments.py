"""Words the answers that have no comment to show, and says what the course does have."""

from datetime import date

from reports.findings.parts import Alternatives
from reports.findings.quotes import shorten
from reports.findings.records import NoCommentsYet, NoMatch
from reports.wording import headlines, phrases
from reports.wording.document import Document, plain
from reports.wording.phrases import count
from reports.wording.ratings import pointer_to_ratings, rating_paragraphs, ratings_alone
from reports.wording.stances import near_misses, nobody_spoke


def no_comments_yet(finding: NoCommentsYet, today: date) -> Document:
    """Says that the course has no comments, and gives its ratings if it has any."""
    unread = list(phrases.other_languages(finding.overview))
    if finding.ratings.shown or finding.other_questions:
        only = plain("There are no comments to show, only ratings.")
        return [[only, *unread], *ratings_alone(finding, today)]
    if unread:
        return [[plain("Nothing can be said of this course's comments."), *unread]]
    waiting = plain(
        "There are no comments to show yet. A survey's answers appear once at least five "
        "students have written and they can be released together."
    )
    return [[waiting]]


def no_match(finding: NoMatch, today: date) -> Document:
    """Says that no comment answers the question, and what could be asked instead."""
    query, alternatives = finding.query, finding.alternatives
    unread = list(phrases.other_languages(finding.overview))
    if finding.overview.question and not (query.subject or alternatives.raised or unread):
        return [[plain("Nothing is shown under a question until five students have answered it.")]]
    on = f" on {query.subject.name}" if query.subject else ""
    on += phrases.of_those_read(finding.overview)
    lines = headlines.verdict(finding.verdict, query, today)
    if query.point and not alternatives.raised:
        lines += [nobody_spoke(finding.ratings), plain(_elsewhere(alternatives, today))]
    else:
        on = " on this" if query.point else on
        lines.append(plain(f"No comments{on} in this period. {_elsewhere(alternatives, today)}"))
    if alternatives.subjects and not finding.ratings.shown:
        suggested = ", ".join(shorten(name, 40) for name in alternatives.subjects)
        lines.append(plain(f"You could ask about: {suggested}."))
    lines += [*pointer_to_ratings(finding.ratings), *unread]
    return [lines, *rating_paragraphs(finding.ratings, query, today), near_misses(finding.overview)]


def _elsewhere(found: Alternatives, today: date) -> str:
    if found.raised_in:
        return f"It came up in {count(found.raised)}, {phrases.period(found.raised_in, today)}."
    return f"The course has {count(found.comments)}, from {phrases.period(found.period, today)}."
