"""A finding for another program. Every kind has the same fields, empty where it has none."""

from datetime import date
from typing import Any

from reports.findings.parts import Cause, Quote, Section
from reports.findings.records import (
    Finding,
    NoCommentsYet,
    NoMatch,
    RatingsAnswer,
    TrendAnswer,
    evidence,
)
from store.reading.records import Rating


def as_json(finding: Finding) -> dict[str, Any]:
    """Returns what `ask --json` and `digest --json` print."""
    query, shown = finding.query, evidence(finding)
    tally = shown.overview.tally
    verdict = finding.verdict if isinstance(finding, TrendAnswer | NoMatch) else None
    return {
        "course": finding.course,
        "intent": query.intent,
        "subject": query.subject.name if query.subject else None,
        "polarity": query.polarity,
        "since": _date(query.since),
        "until": _date(query.until),
        "total": tally.total,
        "problems": tally.problems,
        "counts": {
            "negative": tally.negative,
            "neutral": tally.neutral,
            "positive": tally.positive,
        },
        "score": None if tally.score is None else round(tally.score, 2),
        "verdict": verdict.claim if verdict else None,
        "causes": _causes(shown.sections),
        "also": _causes(shown.asides),
        "quotes": [_quote(quote) for quote in shown.quotes.shown],
        "ratings": [_rating(rating) for rating in shown.ratings.shown + shown.ratings.unshown],
        "nearest": _nearest(finding),
    }


def _nearest(finding: Finding) -> list[str]:
    match finding:
        case NoMatch():
            return finding.alternatives.subjects
        case RatingsAnswer() | NoCommentsYet():
            return finding.other_questions
        case _:
            return []


def _causes(sections: list[Section]) -> list[dict[str, Any]]:
    return [_cause(cause, section.kind) for section in sections for cause in section.causes]


def _cause(cause: Cause, kind: str) -> dict[str, Any]:
    return {
        "label": cause.label,
        "kind": kind,
        "count": cause.count,
        "students": cause.students,
        "trend": cause.trend.claim if cause.trend else None,
        "quotes": [_quote(quote) for quote in cause.quotes],
    }


def _quote(quote: Quote) -> dict[str, Any]:
    return {
        "text": quote.text,
        "phrase": quote.text[quote.start : quote.end] or quote.text,
        "place": quote.place,
        "date": _date(quote.day),
        "url": quote.url,
    }


def _rating(rating: Rating) -> dict[str, Any]:
    return {
        "survey": rating.question.survey,
        "question": rating.question.text,
        "kind": rating.kind,
        "count": rating.count,
        "options": [{"label": option.label, "count": option.count} for option in rating.options],
        "agree": rating.agreeing,
        "mean": None if rating.mean is None else round(rating.mean, 2),
        "good_end": rating.good_end,
        "scale": None if rating.high is None else [rating.low, rating.high],
    }


def _date(day: date | None) -> str | None:
    return day.isoformat() if day else None
