"""Puts a finding into words, according to its kind."""

from collections.abc import Mapping
from datetime import date

from domain.query import LAST_QUESTION, Notice, Query
from lexicons.locales.messages import N_, _
from lexicons.locales.names import called, capitalised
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
from reports.wording import changes, headlines
from reports.wording.answers import causes, no_comments, triage
from reports.wording.answers.outline import outline_document
from reports.wording.answers.participation import participation
from reports.wording.answers.ratings import ratings_alone
from reports.wording.answers.set_replies import NOTICES, help_document
from reports.wording.digests import digest_document
from reports.wording.document import Document, note, plain
from reports.wording.phrases import in_quotes
from reports.wording.you_said import you_said

# Each alone, and with a subject.
HEADINGS = {
    "summary": (N_("Summary"), N_("Summary of {subject}")),
    "trend": (N_("Trend"), N_("Trend in {subject}")),
    "search": (N_("What students say"), N_("What students say about {subject}")),
    "suggestions": (N_("What students ask for"), N_("What students ask for on {subject}")),
    "questions": (
        N_("What students ask or find confusing"),
        N_("What students ask or find confusing about {subject}"),
    ),
    "unanswered": (N_("Unanswered questions"), N_("Unanswered questions about {subject}")),
    "responses": (N_("Responses"), N_("Responses on {subject}")),
    "faults": (N_("What is broken"), N_("What is broken in {subject}")),
    "urgent": (N_("What needs attention"), N_("What needs attention in {subject}")),
    "ratings": (N_("Ratings"), N_("Ratings of {subject}")),
    "changes": (N_("What has changed"), N_("What has changed in {subject}")),
    "you_said": (N_("You said, we did"), N_("You said, we did on {subject}")),
    "negative": (N_("Why negative"), N_("Why negative on {subject}")),
    "neutral": (N_("Why neutral"), N_("Why neutral on {subject}")),
    "positive": (N_("Why positive"), N_("Why positive on {subject}")),
}
SAY_MORE = N_("Say “more” to see others.")


def answer_document(
    finding: Finding, today: date, *, more: str = SAY_MORE, notices: Mapping[Notice, str] = NOTICES
) -> Document:
    """Puts a finding into words. `more` tells how to see the causes that are not listed."""
    match finding:
        case Digest():
            return digest_document(finding, today)
        case Help():
            notice = finding.query.notice
            return [[plain(_(notices[notice]))]] if notice else help_document()
        case SurveyOutline():
            return outline_document(finding)
    if (body := _body(finding, today, _(more))) is None:
        body = [[plain(_(notices["no_more"]))]]
    return _titled(finding, body, today, notices)


def _body(finding: Answer, today: date, more: str) -> Document | None:
    """Gives None where there is no more to show."""
    match finding:
        case RatingsAnswer():
            return [[], *ratings_alone(finding, today)]
        case Changes():
            return changes.changes(finding, today)
        case YouSaid():
            return you_said(finding)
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
            return causes.listed_causes(finding, today, more)
        case TrendAnswer():
            return causes.trend(finding, today, more)
        case UnansweredPosts():
            return triage.unanswered(finding)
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
        top.append(note(_(notices[finding.query.notice])))
    if isinstance(finding, OnComments) and finding.overview.question:
        top.append(note(shorten(finding.overview.question, 300)))
    opening, *others = body
    return [top + opening, *(paragraph for paragraph in others if paragraph)]


def _heading(finding: Answer) -> str:
    query = finding.query
    if query.point and query.intent in ("why", "summary", "ratings"):
        point = query.point_as_said or query.point
        return _("{question}?", question=shorten(capitalised(point), 140))
    return _understood(query)


def _understood(query: Query) -> str:
    is_why = query.intent == "why"
    kind = (query.polarity or "negative") if is_why else query.intent
    alone, with_subject = HEADINGS["unanswered" if query.unanswered and not is_why else kind]
    subject = _subject(query)
    heading = but_for(_(with_subject, subject=subject) if subject else _(alone), query)
    return _("{question}?", question=heading) if is_why else heading


def but_for(heading: str, query: Query) -> str:
    """Adds to a heading the subject that a question leaves out, if any."""
    if query.excluded is None:
        return heading
    return _(
        "{heading}, other than {subject}", heading=heading, subject=called(query.excluded.name)
    )


def _subject(query: Query) -> str:
    subject = called(query.subject.name) if query.subject else ""
    if query.point:
        subject = in_quotes(shorten(query.point_as_said or query.point, 100))
    if not (number := query.question_number):
        return subject
    question = _("question {number}", number=number)
    question = _("the last question") if number == LAST_QUESTION else question
    return _("{subject} in {question}", subject=subject, question=question) if subject else question
