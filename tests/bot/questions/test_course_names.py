from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.questions.course_names import naming_in
from bot.questions.parser import parse

OLD, NEW = "HIST 200 (2026/27)", "HIST200 [T1]"
COURSES = [OLD, NEW, "Stats & Data", "C", "C++", "C#", "MA1: Calculus", "Économie 1", "CS1", "CS10"]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *((name, [name]) for name in COURSES),
        ("hist200 2026-27", [OLD]),
        ("HIST 200 T1", [NEW]),
        ("HIST 200", [OLD, NEW]),
        ("stats and data", ["Stats & Data"]),
        ("ma1", ["MA1: Calculus"]),
        ("CS100", []),
    ],
)
def test_a_course_is_found_however_it_is_written(written, meant):
    assert naming_in(f"why negative on labs in {written}?", COURSES).courses == meant


@given(st.text("Qz7 &()[]/+#.:*\\|@é-", max_size=8))
def test_no_name_becomes_part_of_the_question(remark):
    name, today = f"AB1 {remark}".strip(), date(2027, 2, 1)
    query = parse(f"why negative on labs in {name}", today, courses=[name, "AB12"])
    assert (query.course, query.intent, query.subject.name) == (name, "why", "labs")
