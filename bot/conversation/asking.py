"""From a teacher's words to a finding."""

import re
from dataclasses import replace
from datetime import date

from bot.questions.parser import asks_for_more, parse
from domain.query import Query
from reports.findings.answer import answer
from reports.findings.records import Finding
from reports.findings.surveys.counting import counted_words
from store.database import Store
from store.reading.course import CourseReader

_FOLLOW_UP = re.compile(r"(?i)\s*(and|what about|how about)\b")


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
    if not (query.notice or query.question_number) and (words := counted_words(reader, text)):
        return replace(query, intent="ratings", subject=None, polarity=None, keywords=words)
    return query


def find(store: Store, course: str, query: Query, today: date, *, in_full: bool = False) -> Finding:
    """Answers a parsed question from what may be shown of a course."""
    return answer(CourseReader(store, course), query, today, in_full=in_full)
