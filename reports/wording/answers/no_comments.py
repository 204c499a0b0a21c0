"""Words the answers that have no comment to show, and says what the course does have."""

from datetime import date

from lexicons.locales.messages import _, ngettext
from lexicons.locales.names import called
from reports.findings.parts import Alternatives
from reports.findings.quotes import shorten
from reports.findings.records import NoCommentsYet, NoMatch
from reports.wording import headlines, phrases
from reports.wording.answers.ratings import pointer_to_ratings, rating_paragraphs, ratings_alone
from reports.wording.answers.stances import near_misses, no_clear_match
from reports.wording.document import Document, plain


def no_comments_yet(finding: NoCommentsYet, today: date) -> Document:
    """Says that the course has no comments, and gives its ratings if it has any."""
    unread = list(phrases.other_languages(finding.overview))
    if finding.ratings.shown or finding.other_questions:
        only = plain(_("There are no comments to show, only ratings."))
        return [[only, *unread], *ratings_alone(finding, today)]
    if unread:
        return [[plain(_("Nothing can be said of this course's comments.")), *unread]]
    waiting = plain(
        _(
            "There are no comments to show yet. A survey's answers appear once at least five "
            "students have written and they can be released together."
        )
    )
    return [[waiting]]


def no_match(finding: NoMatch, today: date) -> Document:
    """Says that no comment answers the question, and what could be asked instead."""
    query, alternatives = finding.query, finding.alternatives
    unread = list(phrases.other_languages(finding.overview))
    if finding.overview.question and not (query.subject or alternatives.raised or unread):
        return [
            [plain(_("Nothing is shown under a question until five students have answered it."))]
        ]
    lines = headlines.verdict(finding.verdict, query, today)
    rated = rating_paragraphs(finding.ratings, query, today)
    if (query.point or query.subject) and not alternatives.raised:
        if rated:
            return [*rated, near_misses(finding.overview), unread]
        lines += [no_clear_match(), plain(_elsewhere(alternatives, today))]
    else:
        lines.append(plain(f"{_none_in_this_period(finding)} {_elsewhere(alternatives, today)}"))
    if alternatives.subjects and not (rated or finding.overview.near_misses):
        suggested = ", ".join(shorten(called(name), 40) for name in alternatives.subjects)
        lines.append(plain(_("You could ask about: {subjects}.", subjects=suggested)))
    lines += [*pointer_to_ratings(finding.ratings), *unread]
    return [lines, *rated, near_misses(finding.overview)]


def _elsewhere(found: Alternatives, today: date) -> str:
    if found.raised_in:
        return ngettext(
            "It came up in {n} comment, {period}.",
            "It came up in {n} comments, {period}.",
            found.raised,
            period=phrases.period(found.raised_in, today),
        )
    return ngettext(
        "The course has {n} comment, from {period}.",
        "The course has {n} comments, from {period}.",
        found.comments,
        period=phrases.period(found.period, today),
    )


def _none_in_this_period(finding: NoMatch) -> str:
    query, is_partial = finding.query, finding.overview.other_languages
    if query.point:
        return _("No comments on this in this period.")
    if not query.subject:
        return (
            _("No comments that could be read in this period.")
            if is_partial
            else _("No comments in this period.")
        )
    subject = called(query.subject.name)
    if is_partial:
        return _("No comments on {subject} that could be read in this period.", subject=subject)
    return _("No comments on {subject} in this period.", subject=subject)
