"""From a teacher's words to a finding."""

import re
from dataclasses import replace
from datetime import date

from bot.questions.parser import asks_for_more, parse
from bot.questions.words import in_english
from domain.period import ALL_TIME
from domain.query import Query, survey_names
from lexicons.stems import asked_words, has_any
from reports.findings.answer import answer
from reports.findings.inquiry import survey_questions
from reports.findings.records import Finding
from reports.findings.surveys.wordings import REPEATS_IT, most_alike
from store.database import Store
from store.reading.course import CourseReader
from store.reading.records import SurveyQuestion

_FOLLOW_UP = re.compile(r"(?i)\s*(and|what about|how about|(tell me |show me )?more (about|on))\b")
# The teacher has said that a survey question is meant, so the nearest need not be very near.
_NAMES_A_QUESTION = 0.4


def is_plain_follow_up(text: str) -> bool:
    """Tells whether the words themselves say that they follow an earlier question."""
    return bool(_FOLLOW_UP.match(in_english(text).lstrip("¿ "))) or asks_for_more(text)


def understand(
    store: Store, course: str, text: str, today: date, previous: Query | None = None
) -> Query:
    """Parses a question about a course. A follow-up builds on `previous`."""
    reader = CourseReader(store, course)
    starts = reader.course.starts or reader.first_day() or today
    courses, surveys = [reader.course.name], {q.survey for q in reader.questions().values()}
    query = parse(text, today, courses=courses, surveys=surveys, starts=starts, previous=previous)
    if query.names_question and query.subject:
        questions = survey_questions(reader, query)
        return _with_question(query, query.subject.name, questions, _NAMES_A_QUESTION) or query
    if _may_ask_as_a_survey_did(query):
        closed = [
            r.question for r in reader.ratings(ALL_TIME) if query.covers_survey(r.question.survey)
        ]
        as_ratings = replace(query, intent="ratings", notice=None)
        if asked := _with_question(as_ratings, text, closed, REPEATS_IT):
            is_of_two = query.notice == "two_subjects"
            return replace(as_ratings, point=text.strip(" \n?")) if is_of_two else asked
    if asked := _as_an_open_question_did(query, reader):
        return asked
    own = next((s for s in reader.own_subjects() if has_any(text, [s.name])), None)
    if own and query.intent != "help" and f'"{own.name.lower()}"' not in text.lower():
        return replace(query, subject=own, point=None)
    return query


def find(store: Store, course: str, query: Query, today: date, *, in_full: bool = False) -> Finding:
    """Answers a parsed question from what may be shown of a course."""
    return answer(CourseReader(store, course), query, today, in_full=in_full)


def _may_ask_as_a_survey_did(query: Query) -> bool:
    """ "Which tools do they use?" means nothing to the parser, but a survey may have asked it."""
    if query.intent == "help":
        return query.notice in (None, "beyond", "two_subjects")
    return query.intent == "ratings" and bool(query.subject and query.subject.meanings)


def _as_an_open_question_did(query: Query, reader: CourseReader) -> Query | None:
    """Narrows "what did they learn?" to the answers of those who were asked just that."""
    is_broad = query.intent == "summary" and not (query.subject or query.notice)
    if not (query.is_open and (query.point or is_broad)) or query.counting or query.question_number:
        return None
    closed = {rating.question.text for rating in reader.ratings(ALL_TIME)}
    questions = survey_questions(reader, query)
    if not asked_words(query.wording) or most_alike(query.wording, sorted(closed)):
        return None
    summary = replace(query, intent="summary", polarity=None, point=None)
    if not most_alike(query.wording, [question.text for question in questions], REPEATS_IT):
        return None
    shown = {comment.question_id for comment in reader.comments(ALL_TIME)}
    answered = [question for question in questions if question.id in shown]
    return _with_question(summary, query.wording, answered, REPEATS_IT)


def _with_question(
    query: Query, words: str, questions: list[SurveyQuestion], least: float
) -> Query | None:
    """Narrows a query to the latest survey question that is most like the words, if one is."""
    latest = questions[::-1]
    if not (alike := most_alike(words, [question.text for question in latest], least)):
        return None
    meant = latest[alike[0]]
    survey = max(survey_names(meant.survey), key=len, default=None)
    return replace(query, subject=None, survey=survey, question_number=meant.number, keywords=())
