"""Findings for a terminal, a Moodle message or another program."""

import re
from typing import Any

from reports.findings.records import Cause, Finding, Quote
from reports.wording.document import Document, Line, Run

# Control codes, and the marks that reorder text.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def inert(text: str) -> str:
    return UNPRINTABLE.sub(" ", text)


def as_text(document: Document, *, styled: bool = False) -> str:
    """`styled` is for a terminal. Without it, a quote's cause is marked with asterisks."""
    return "\n\n".join("\n".join(_line(line, styled) for line in lines) for lines in document)


def _line(line: Line, styled: bool) -> str:
    def run(part: Run) -> str:
        text = inert(part.text)
        if part.bold and text and (styled or line.style == "quote"):
            return f"\x1b[1m{text}\x1b[22m" if styled else f"*{text}*"
        return f"{text} {inert(part.url)}" if part.url else text

    return ("   " if line.style == "quote" else "") + "".join(map(run, line.runs))


def as_json(finding: Finding) -> dict[str, Any]:
    query, tally = finding.query, finding.tally
    return {
        "course": finding.course,
        "intent": query.intent,
        "subject": query.subject and query.subject.name,
        "polarity": query.polarity,
        "since": query.since and query.since.isoformat(),
        "until": query.until and query.until.isoformat(),
        "total": tally.total,
        "counts": {
            "negative": tally.negative,
            "neutral": tally.neutral,
            "positive": tally.positive,
        },
        "score": tally.score and round(tally.score, 2),
        "verdict": finding.verdict and finding.verdict.claim,
        "causes": [_cause(c, s.kind) for s in finding.sections for c in s.causes],
        "also": [_cause(c, s.kind) for s in finding.asides for c in s.causes],
        "quotes": list(map(_quote, finding.quotes)),
        "ratings": [
            {
                "survey": rating.question.survey,
                "question": rating.question.text,
                "count": rating.count,
                "mean": round(rating.mean, 2),
                "scale": None if rating.high is None else [rating.low, rating.high],
            }
            for rating in finding.ratings
        ],
        "nearest": finding.holding.subjects if finding.holding else [],
    }


def _cause(cause: Cause, kind: str) -> dict[str, Any]:
    return {
        "label": cause.label,
        "kind": kind,
        "count": cause.count,
        "students": cause.students,
        "trend": cause.trend and cause.trend.claim,
        "quotes": list(map(_quote, cause.quotes)),
    }


def _quote(quote: Quote) -> dict[str, Any]:
    return {
        "text": quote.text,
        "phrase": quote.text[quote.start : quote.end] or quote.text,
        "place": quote.place,
        "date": quote.day and quote.day.isoformat(),
        "url": quote.url,
    }
