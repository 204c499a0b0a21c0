"""Puts an answer's ratings into words."""

from datetime import date
from itertools import groupby

from domain.query import Query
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
        document.append([note(f"From {shorten(survey, 80)}:"), *lines])
    if document:
        document[-1] += unstated_ends(ratings.shown)
    if ratings.period and ratings.period_before:
        then = "the answers before"
        if ratings.period_before.since > date.min:
            then = phrases.period(ratings.period_before, today)
        now = phrases.period(ratings.period, today)
        document[-1].append(note(f"Rated in {now}, against {then}."))
    elif document and query.comparing and query.intent == "ratings":
        document[-1].append(note("There are no earlier ratings of the same kind to compare with."))
    return document


def ratings_alone(finding: RatingsAnswer | NoCommentsYet, today: date) -> Document:
    """Words ratings that are the whole answer or, where none matches, says what has ratings."""
    if finding.ratings.shown:
        return rating_paragraphs(finding.ratings, finding.query, today)
    others = finding.other_questions
    if not others:
        return [[plain("No rated question has been answered by five students or more.")]]
    listed = [
        quoted(short_question(text, LONGEST_QUESTION, others))
        for text in others[:OTHER_QUESTIONS_LISTED]
    ]
    when = " in this period" if finding.query.since else ""
    return [[plain(f"No rated question matches{when}. These have ratings:"), *listed]]


def pointer_to_ratings(ratings: Ratings) -> list[Line]:
    """Says how to see the rated questions, where there are some and none is shown."""
    if ratings.shown or not ratings.unshown:
        return []
    questions = phrases.count(len(ratings.unshown), "rated question")
    return [note(f"For the {questions}, ask “what are the ratings?”.")]
