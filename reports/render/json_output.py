"""A finding for another program. Every kind has the same fields, empty where it has none."""

from datetime import date
from typing import Any

from domain.labels import LISTED_AS
from reports.findings.parts import Cause, Quote, Section
from reports.findings.records import (
    Changes,
    Finding,
    NoCommentsYet,
    NoMatch,
    ParticipationAnswer,
    RatingsAnswer,
    TrendAnswer,
    YouSaid,
    evidence,
)
from reports.findings.reviews.programme import ProgrammeFinding
from reports.findings.reviews.records import CauseChange, Cohort, Comparison, RatingChange, Remedy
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
        "set_aside": shown.overview.other_languages,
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
        "faults": [
            {"label": report.label, "replied": report.is_replied, "quote": _quote(report.quote)}
            for report in shown.faults.shown
        ],
        "responses": [
            {"place": place.place, "students": place.students, "comments": place.comments}
            for place in (finding.places if isinstance(finding, ParticipationAnswer) else [])
        ],
        "nearest": _nearest(finding),
        "comparison": _comparison(finding.comparison) if isinstance(finding, Changes) else None,
        "you_said": list(map(_response, finding.responses)) if isinstance(finding, YouSaid) else [],
    }


def programme_json(finding: ProgrammeFinding) -> dict[str, Any]:
    """Returns what `ask --json` prints for a programme."""

    def counted(causes: dict[str, int]) -> list[dict[str, Any]]:
        return [{"label": name, "students": students} for name, students in causes.items()]

    return {
        "programme": finding.name,
        "recurring": [
            {"label": cause.name, "students": cause.students, "courses": cause.courses}
            for cause in finding.recurring
        ],
        "courses": [
            {
                "course": course.name,
                "total": course.comments,
                "problems": counted(course.problems),
                "praise": counted(course.praise),
                "compared_with": course.compared_with,
                "changes": [_cause_change(cause) for cause in course.changes],
                "ratings": [_rating(rating) for rating in course.ratings],
            }
            for course in finding.courses
        ],
    }


def _comparison(compared: Comparison | None) -> dict[str, Any] | None:
    if compared is None:
        return None
    return {
        "against": compared.against,
        "before": _cohort(compared.before),
        "now": _cohort(compared.now),
        "causes": [_cause_change(cause) for cause in compared.causes],
        "ratings": [_rating_change(change) for change in compared.ratings],
    }


def _cohort(cohort: Cohort) -> dict[str, Any]:
    return {"course": cohort.course, "surveys": cohort.surveys, "respondents": cohort.respondents}


def _cause_change(cause: CauseChange) -> dict[str, Any]:
    return {
        "label": cause.name,
        "kind": LISTED_AS[cause.side],
        "claim": cause.claim,
        "before": list(cause.before),
        "now": list(cause.now),
    }


def _rating_change(change: RatingChange) -> dict[str, Any]:
    before, now = _rating(change.before), _rating(change.now)
    return {"before": before, "now": now, "changed": change.is_beyond_chance}


def _response(response: Remedy) -> dict[str, Any]:
    notes = [note.text for note in response.notes]
    return {"label": response.name, "count": response.count, "did": notes}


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
