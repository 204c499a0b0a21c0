"""From a teacher's words to a finding."""

import re
from dataclasses import replace
from datetime import date

from bot.questions.parser import asks_for_more, parse
from domain.query import Query, survey_names
from lexicons.stems import has_any
from reports.findings.answer import answer
from reports.findings.inquiry import survey_questions
from reports.findings.records import Finding
from reports.findings.surveys.wordings import most_alike
from store.database import Store
from store.reading.course import CourseReader

_FOLLOW_UP = re.compile(r"(?i)\s*(and|what about|how about|(tell me |show me )?more (about|on))\b")
# The teacher has said that a survey question is meant, so the nearest need not be very near.
_NAMES_A_QUESTION = 0.4


def is_plain_follow_up(text: str) -> bool:
    """Tells whether the words themselves say that they follow an earlier question."""
    return bool(_FOLLOW_UP.match(text)) or asks_for_more(text)


def understand(
    store: Store, course: str, text: str, today: date, previous: Query | None = None
) -> Query:
    """Parses a question about a course. A follow-up builds on `previous`."""
    reader = CourseReader(store, course)
    starts = reader.course.starts or reader.first_day() or today
    courses, surveys = [reader.course.name], {q.survey for q in reader.questions().values()}
    query = parse(text, today, courses=courses, surveys=surveys, starts=starts, previous=previous)
    if query.names_question and query.subject:
        return _with_survey_question(reader, query, query.subject.name)
    own = next((s for s in reader.own_subjects() if has_any(text, [s.name])), None)
    if own and query.intent != "help" and f'"{own.name.lower()}"' not in text.lower():
        return replace(query, subject=own, point=None)
    return query


def find(store: Store, course: str, query: Query, today: date, *, in_full: bool = False) -> Finding:
    """Answers a parsed question from what may be shown of a course."""
    return answer(CourseReader(store, course), query, today, in_full=in_full)


def _with_survey_question(reader: CourseReader, query: Query, words: str) -> Query:
    """Puts the number of the latest survey question that has these words in their place."""
    questions = survey_questions(reader, query)[::-1]
    if not (alike := most_alike(words, [q.text for q in questions], _NAMES_A_QUESTION)):
        return query
    meant = questions[alike[0]]
    survey = max(survey_names(meant.survey), key=len, default=None)
    return replace(query, subject=None, survey=survey, question_number=meant.number, keywords=())
