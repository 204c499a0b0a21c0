"""Puts a finding into words, according to its kind."""

from collections.abc import Mapping
from datetime import date

from domain.query import LAST_QUESTION, Notice, Query
from reports.findings.quotes import shorten
from reports.findings.records import (
    Answer,
    CausesAnswer,
    Changes,
    Digest,
    FaultsAnswer,
    Finding,
    Help,
    NoCommentsYet,
    NoMatch,
    OnComments,
    ParticipationAnswer,
    RatingsAnswer,
    SurveyOutline,
    TrendAnswer,
    UnansweredPosts,
    UrgentAnswer,
    YouSaid,
    evidence,
)
from reports.wording import changes, comments, headlines, no_comments, triage
from reports.wording.digests import digest_document
from reports.wording.document import Document, note, plain
from reports.wording.participation import participation
from reports.wording.ratings import ratings_alone
from reports.wording.set_replies import NOTICES, help_document, outline_document

HEADINGS = {
    "summary": ("Summary", "of"),
    "trend": ("Trend", "in"),
    "search": ("What students say", "about"),
    "suggestions": ("What students ask for", "on"),
    "questions": ("What students ask or find confusing", "about"),
    "responses": ("Responses", "on"),
    "faults": ("What is broken", "in"),
    "urgent": ("What needs attention", "in"),
    "ratings": ("Ratings", "of"),
    "changes": ("What has changed", "in"),
    "you_said": ("You said, we did", "on"),
}
SAY_MORE = "Say “more” to see others."


def answer_document(
    finding: Finding, today: date, *, more: str = SAY_MORE, notices: Mapping[Notice, str] = NOTICES
) -> Document:
    """Puts a finding into words. `more` tells how to see the causes that are not listed."""
    match finding:
        case Digest():
            return digest_document(finding, today)
        case Help():
            notice = finding.query.notice
            return [[plain(notices[notice])]] if notice else help_document()
        case SurveyOutline():
            return outline_document(finding)
    if (body := _body(finding, today, more)) is None:
        body = [[plain(notices["no_more"])]]
    return _titled(finding, body, today, notices)


def _body(finding: Answer, today: date, more: str) -> Document | None:
    """Gives None where there is no more to show."""
    match finding:
        case RatingsAnswer():
            return [[], *ratings_alone(finding, today)]
        case Changes():
            return changes.changes(finding, today)
        case YouSaid():
            return changes.you_said(finding)
        case NoCommentsYet():
            return no_comments.no_comments_yet(finding, today)
        case NoMatch():
            return no_comments.no_match(finding, today)
        case ParticipationAnswer():
            return participation(finding)
        case _ if not _has_run_out(finding):
            return _listing(finding, today, more)
    return None


def _listing(finding: Answer, today: date, more: str) -> Document:
    match finding:
        case CausesAnswer():
            return comments.causes(finding, today, more)
        case TrendAnswer():
            return comments.trend(finding, today, more)
        case UnansweredPosts():
            return comments.unanswered(finding)
        case FaultsAnswer():
            return triage.reported_faults(finding)
    assert isinstance(finding, UrgentAnswer)
    return triage.urgent(finding)


def _has_run_out(finding: Answer) -> bool:
    """Says whether the teacher has asked for more, and none is left."""
    shown = evidence(finding)
    has_causes = any(section.causes for section in shown.sections)
    return finding.query.more > 0 and not (has_causes or shown.quotes.shown)


def _titled(
    finding: Answer, body: Document, today: date, notices: Mapping[Notice, str]
) -> Document:
    """Opens the first paragraph with how the question was understood, and drops empty ones."""
    top = [headlines.title(_heading(finding), finding, today)]
    if finding.query.notice:
        top.append(note(notices[finding.query.notice]))
    if isinstance(finding, OnComments) and finding.overview.question:
        top.append(note(shorten(finding.overview.question, 300)))
    opening, *others = body
    return [top + opening, *(paragraph for paragraph in others if paragraph)]


def _heading(finding: Answer) -> str:
    query = (finding.unspoken if isinstance(finding, CausesAnswer) else None) or finding.query
    if (point := query.point) and query.intent in ("why", "summary", "ratings"):
        return f"{shorten(point[:1].upper() + point[1:], 140)}?"
    return _understood(query)


def _understood(query: Query) -> str:
    subject = query.subject.name if query.subject else ""
    subject = f"“{shorten(query.point, 100)}”" if query.point else subject
    if number := query.question_number:
        question = "the last question" if number == LAST_QUESTION else f"question {number}"
        subject = f"{subject} in {question}" if subject else question
    but = f", other than {query.excluded.name}" if query.excluded else ""
    if query.intent == "why":
        on = f" on {subject}" if subject else ""
        return f"Why {query.polarity or 'negative'}{on}{but}?"
    heading, preposition = HEADINGS[query.intent]
    if query.unanswered:
        heading = "Unanswered questions"
    return (f"{heading} {preposition} {subject}" if subject else heading) + but
