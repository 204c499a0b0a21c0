"""Puts an answer's ratings into words."""

from datetime import date
from itertools import groupby

from domain.query import Query
from lexicons.locales.messages import _, ngettext
from reports.findings.parts import Ratings
from reports.findings.quotes import shorten
from reports.findings.records import NoCommentsYet, RatingsAnswer
from reports.findings.surveys.short_questions import short_question
from reports.wording import phrases
from reports.wording.closed_questions import rating_lines, unstated_ends
from reports.wording.document import Document, Line, note, plain, quoted

LONGEST_QUESTION, OTHER_QUESTIONS_LISTED = 140, 10


def rating_paragraphs(ratings: Ratings, query: Query, today: date) -> Document:
    """Words the ratings, in a paragraph for each survey."""
    document = []
    for survey, its_ratings in groupby(ratings.shown, lambda rating: rating.question.survey):
        lines = rating_lines(list(its_ratings), LONGEST_QUESTION, ratings.before)
        document.append([note(_("From {survey}:", survey=shorten(survey, 80))), *lines])
    if document:
        document[-1] += unstated_ends(ratings.shown)
    if ratings.period and ratings.period_before:
        now = phrases.period(ratings.period, today)
        rated = _("Rated in {period}, against the answers before.", period=now)
        if ratings.period_before.since > date.min:
            then = phrases.period(ratings.period_before, today)
            rated = _("Rated in {period}, against {earlier}.", period=now, earlier=then)
        document[-1].append(note(rated))
    elif document and query.comparing and query.intent == "ratings":
        document[-1].append(
            note(_("There are no earlier ratings of the same kind to compare with."))
        )
    return document


def ratings_alone(finding: RatingsAnswer | NoCommentsYet, today: date) -> Document:
    """Words ratings that are the whole answer or, where none matches, says what has ratings."""
    if finding.ratings.shown:
        return rating_paragraphs(finding.ratings, finding.query, today)
    others = finding.other_questions
    if not others:
        return [[plain(_("No rated question has been answered by five students or more."))]]
    listed = [
        quoted(short_question(text, LONGEST_QUESTION, others))
        for text in others[:OTHER_QUESTIONS_LISTED]
    ]
    if finding.query.since:
        return [
            [plain(_("No rated question matches in this period. These have ratings:")), *listed]
        ]
    return [[plain(_("No rated question matches. These have ratings:")), *listed]]


def pointer_to_ratings(ratings: Ratings) -> list[Line]:
    """Says how to see the rated questions, where there are some and none is shown."""
    if ratings.shown or not ratings.unshown:
        return []
    return [
        note(
            ngettext(
                "For the {n} rated question, ask “what are the ratings?”.",
                "For the {n} rated questions, ask “what are the ratings?”.",
                len(ratings.unshown),
            )
        )
    ]
