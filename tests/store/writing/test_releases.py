from collections import Counter
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise

import pytest

from domain.batch import Batch
from domain.period import ALL_TIME, Period
from domain.survey import Option, Question, Response, Survey
from reports.render.text import as_text
from reports.wording.holdings import holdings_lines
from store.reading.holdings import holdings
from store.writing.ingest import ingest
from store.writing.releases import release_due
from tests.standins.course import NOW, picks, survey

ANSWERS = [f"Answer number {number}" for number in range(23)]


def test_no_two_successive_outputs_differ_by_fewer_than_five_students(course):
    shown = [set()]
    for count in range(1, len(ANSWERS) + 1):
        course.add(survey(ANSWERS[:count], complete=True))
        shown.append(set(course.texts()))
        assert count - len(shown[-1]) >= min(count, 5)
    course.now += timedelta(days=8)
    course.settle()
    shown.append(set(course.texts()))
    steps = [len(after ^ before) for before, after in pairwise(shown)]
    assert [step for step in steps if step] == [5, 5, 5, 8]


def test_four_students_are_never_released_however_many_only_rated(course):
    questions = [Question("Rate it", (1, 5)), Question("Why?")]
    responses = [
        Response(str(n), {1: "Too long"} if n < 4 else {}, choices=picks({0: 3})) for n in range(20)
    ]
    course.add(Survey("s", "Survey", questions, responses, closed=True), imported=True)
    assert course.texts() == []
    assert [(r.count, r.mean) for r in course.reader.ratings(ALL_TIME)] == [(20, 3)]


def test_one_student_answering_five_times_is_one_student(course):
    responses = [Response(str(n), {0: "Hello"}, author="moodle:7") for n in range(5)]
    course.add(Survey("s", "Survey", [Question("Well?")], responses, closed=True))
    assert course.texts() == []


def test_a_question_that_few_rated_is_not_reported(course):
    questions = [Question("Lectures", (1, 5)), Question("Labs", (1, 5))]
    responses = [
        Response(str(n), choices=picks({0: 4} | ({1: 1} if n < 2 else {}))) for n in range(9)
    ]
    course.add(Survey("s", "Survey", questions, responses, closed=True))
    assert [rating.question.text for rating in course.reader.ratings(ALL_TIME)] == ["Lectures"]


@pytest.mark.parametrize(
    ("weeks_ago", "released"),
    [
        ({3: 5, 2: 6}, {"2026-11-08": 5, "2026-11-15": 6}),
        ({3: 2, 2: 3, 1: 5}, {"2026-11-15": 5, "2026-11-22": 5}),
        ({3: 7, 1: 1}, {"2026-11-22": 8}),
    ],
)
def test_an_import_is_dated_by_week_where_each_has_five(course, weeks_ago, released):
    times = [NOW - timedelta(7 * weeks + 3) for weeks in Counter(weeks_ago).elements()]
    responses = [Response(str(n), {0: "Hello"}, submitted=time) for n, time in enumerate(times)]
    course.add(Survey("s", "Survey", [Question("Well?")], responses, closed=True), imported=True)
    assert Counter(row["date"] for row in course.reader.export()) == released


def test_a_later_export_with_two_more_responses_holds_them_back(course):
    course.add(survey(ANSWERS[:6], closed=True, named=True), imported=True)
    assert course.add(survey(ANSWERS[:8], closed=True, named=True), imported=True) == 2
    assert len(course.texts()) == 6


def test_a_survey_waits_until_all_of_it_is_analysed(course):
    ingest(course.store, course.name, Batch(surveys=[survey(ANSWERS, closed=True)]), str, NOW)
    release_due(course.store, NOW)
    assert course.store.execute("SELECT count(day) FROM comments").fetchone() == (0,)


def test_a_deletion_takes_effect_at_once_and_a_changed_answer_is_held_again(course):
    whole = survey(ANSWERS[:7], closed=True, complete=True)
    course.add(whole)
    changed = replace(whole.responses[1], texts={0: "Second thoughts"})
    course.add(replace(whole, responses=[changed, *whole.responses[2:]]))
    assert sorted(course.texts()) == ANSWERS[2:7]


def test_an_export_follows_neither_the_order_of_responses_nor_their_writers(course):
    questions = [Question("Best thing?"), Question("Worst thing?")]
    responses = [Response(str(n), {0: f"Good {n * 3 % 7}", 1: f"Bad {n}"}) for n in range(7)]
    course.add(Survey("s", "Survey", questions, responses, closed=True))
    assert course.texts() == [f"{word} {n}" for word in ("Good", "Bad") for n in range(7)]


def test_a_follow_up_is_about_the_question_before_it(course):
    questions = [
        Question("Rate the tutorials", (1, 5)),
        Question("Please explain your choice.", follows=0),
    ]
    responses = [Response(str(n), {1: "They are too long."}) for n in range(5)]
    course.add(Survey("s", "Survey", questions, responses, closed=True))
    assert course.ask("why negative on tutorials?").tally.negative == 5


def test_a_question_that_one_more_answered_does_not_change(course):
    def pulse(students):
        answers = [{0: 4} | ({1: 5} if n < 6 else {}) for n in range(students)]
        responses = [Response(str(n), choices=picks(given)) for n, given in enumerate(answers)]
        return Survey("s", "S", [Question("Labs"), Question("Tutor")], responses, closed=True)

    course.add(pulse(5))
    course.add(pulse(10))
    assert [rating.count for rating in course.reader.ratings(ALL_TIME)] == [10, 5]


def test_an_answer_to_a_question_that_few_answered_is_shown_without_it(course):
    questions = [Question("How was your adjustment handled?"), Question("Anything else?")]
    responses = [Response(str(n), {1: f"Hello {n}"}) for n in range(5)]
    responses[0].texts[0] = "The lectures are too fast."
    course.add(Survey("s", "S", questions, responses, closed=True))
    asked = {row["text"]: (row["survey"], row["question"]) for row in course.reader.export()}
    assert asked["The lectures are too fast."] == ("S", None)
    assert asked["Hello 0"] == ("S", "Anything else?")
    assert "too fast" not in course.says("summarise question 1")
    assert "too fast" not in course.says("why negative on adjustment?")
    complaints = course.says("why negative in the survey?")
    assert "too fast" in complaints and "adjustment" not in complaints


@pytest.mark.parametrize(("answered", "shown"), [([0, 1, 2, 3, 4, 4], 0), ([0] * 5 + [1], 6)])
def test_answers_that_nothing_joins_may_all_be_one_students(course, answered, shown):
    questions = [Question(f"Question {n}?") for n in range(5)]
    responses = [Response(str(n), {at: f"Hello {n}"}) for n, at in enumerate(answered)]
    course.add(Survey("s", "S", questions, responses, closed=True, unjoined=True), imported=True)
    assert len(course.texts()) == shown


@pytest.mark.parametrize(("students", "reason"), [(4, "until five students'"), (7, "quiet week")])
def test_status_gives_the_true_reason_for_holding_back(course, students, reason):
    course.add(survey(ANSWERS[:students]))
    _, line = as_text([holdings_lines(*holdings(course.store))]).splitlines()
    assert f"{students} held back" in line and reason in line


def test_a_survey_first_read_long_after_it_was_answered_is_no_news(course):
    times = [NOW - timedelta(60)] * 12 + [NOW]
    responses = [Response(str(n), {0: "Hello"}, submitted=time) for n, time in enumerate(times)]
    course.add(Survey("s", "S", [Question("Well?")], responses))
    assert Counter(row["date"] for row in course.reader.export()) == {"2026-10-04": 8}


@pytest.mark.parametrize("id", ["17", None])
def test_a_mended_typo_leaves_one_question_and_holds_nothing_back(course, id):
    for text, best in (("Rate teh labs", "Graet"), ("Rate the labs", "Great")):
        rated = Question(text, kind="single", options=(Option(best), Option("Poor")), id=id)
        responses = [Response(str(n), {1: "Hello"}, choices={0: (best,)}) for n in range(5)]
        course.add(Survey("s", "S", [rated, Question("Else?")], responses, closed=True))
        course.now += timedelta(1)
    assert "Rate the labs · 5 answers\n   Great 5 · Poor 0" in course.says("ratings")
    assert "teh" not in course.says("which questions does the survey have?")
    assert {row["date"] for row in course.reader.export()} == {str(NOW.date())}


def test_a_later_file_does_not_narrow_a_scale(course):
    for part, scale in enumerate([None, (1, 5), (1, 4), None]):
        when = NOW - timedelta(30 - 7 * part)
        responses = [Response(str(n), choices=picks({0: 4}), submitted=when) for n in range(5)]
        asked = [Question("Labs", scale=scale)]
        course.add(Survey("s", "S", asked, responses, closed=True, named=True), imported=True)
    assert [(rating.low, rating.high) for rating in course.reader.ratings(ALL_TIME)] == [(1, 5)]


def test_no_two_periods_give_away_the_rating_of_a_question_that_one_answered(course):
    questions = [Question("Labs", (1, 5)), Question("Tutor", (1, 5))]
    earlier = NOW - timedelta(14)
    responses = [
        Response(f"a{n}", choices=picks({0: 4, 1: 5}), submitted=earlier) for n in range(5)
    ]
    responses += [Response(f"b{n}", choices=picks({0: 4}), submitted=NOW) for n in range(5)]
    responses.append(Response("last", choices=picks({1: 1}), submitted=NOW))
    course.add(Survey("s", "S", questions, responses, closed=True), imported=True)
    first_week = Period(until=NOW.date() - timedelta(7))
    assert [rating.count for rating in course.reader.ratings(first_week)] == [5]
    assert [rating.count for rating in course.reader.ratings(ALL_TIME)] == [10, 6]
