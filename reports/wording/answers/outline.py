"""Lists the surveys' questions, so that a teacher can ask about one by its number."""

from itertools import groupby

from domain.query import LAST_QUESTION
from lexicons.locales.messages import _, ngettext
from reports.findings.quotes import shorten
from reports.findings.records import SurveyOutline
from reports.findings.surveys.short_questions import short_question
from reports.wording.document import Document, Line, led_by, note, plain
from store.reading.records import SurveyQuestion

SURVEYS_LISTED, LONGEST_QUESTION = 5, 100


def outline_document(finding: SurveyOutline) -> Document:
    """Lists the latest surveys' questions by number."""
    surveys = [list(asked) for _, asked in groupby(finding.questions, lambda q: q.survey)]
    if not surveys:
        return [
            [
                plain(
                    _(
                        "{course} has no such survey with answers to show yet.",
                        course=finding.course,
                    )
                )
            ]
        ]
    number, latest = finding.query.question_number, surveys[::-1][:SURVEYS_LISTED]
    opening = _("The survey questions of {course}.", course=finding.course)
    if number and number != LAST_QUESTION:
        opening = _("There is no question {number}.", number=number)
    document = [[plain(f"{opening} " + _("Ask by number, as in “summarise question 1”."))]]
    document += [[led_by(shorten(s[0].survey, 80)), *_numbered(s)] for s in latest]
    if len(surveys) > 1:
        remark = _("A number means the latest survey's, unless you name one.")
        if older := len(surveys) - len(latest):
            remark += " " + ngettext(
                "Not listed: {n} older survey.", "Not listed: {n} older surveys.", older
            )
        document.append([note(remark)])
    return document


def _numbered(questions: list[SurveyQuestion]) -> list[Line]:
    """Lists questions. A follow-up is stored with the one before it, which is not said twice."""
    texts, lines, before = [question.text for question in questions], [], ""
    for question in questions:
        own = question.text.removeprefix(before).strip(" -") or question.text
        lines.append(plain(f"{question.number}. {short_question(own, LONGEST_QUESTION, texts)}"))
        before = question.text
    return lines
