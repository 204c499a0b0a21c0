"""Tells a question about a programme from one about a course, and answers it."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from bot.questions.course_names import naming_in
from bot.questions.parser import parse
from domain.errors import BackrowError
from domain.programme import Programme, of_own_courses
from reports.findings.reviews.programme import ProgrammeFinding, across, courses_in, one_course
from store.database import Store


def asks_across_courses(text: str, today: date) -> bool:
    """Tells whether a question is about several courses at once."""
    with suppress(BackrowError):
        return parse(text, today).intent == "programme"
    return False


def programme_findings(
    store: Store, text: str, today: date, led: Sequence[Programme], taught: Sequence[str]
) -> list[ProgrammeFinding]:
    """Answers for the programmes that someone leads. Empty if it is about a course they teach.

    A teacher who leads none is answered for their own courses.
    """
    leading = {name: programme for programme in led for name in courses_in(store, programme)}
    named = naming_in(text, {*leading, *taught}).courses
    if any(name in taught for name in named):
        return []
    if len(named) == 1:
        return [one_course(store, leading[named[0]], named[0])]
    if taught and not asks_across_courses(text, today):
        return []
    wanted = naming_in(text, [programme.name for programme in led]).courses
    meant = [programme for programme in led if programme.name in wanted] or led
    return [across(store, programme) for programme in meant or [of_own_courses(taught)]]
