"""How a class answered, from an invented file to the words."""

from collections import Counter

import pytest

from reports.render.json_output import as_json

PACE = {"Too fast": 9, "About right": 3, "Too slow": 1}


def add(course, **columns):
    """Each column is its heading, and how many gave each answer."""
    cells = [[heading, *Counter(given).elements()] for heading, given in columns.values()]
    times = ["Timestamp", *["2026-11-02 10:00"] * (len(cells[0]) - 1)]
    course.add_file(zip(times, *cells, strict=True))


@pytest.mark.parametrize(
    ("heading", "given", "expected"),
    [
        (
            "The pace is",
            PACE,
            "The pace is · 13 answers\n   Too slow 1 · About right 3 · Too fast 9",
        ),
        (
            "The labs help",
            {"Strongly agree": 8, "Agree": 10, "Disagree": 7, "Not applicable": 2},
            "72% agree · mean 3.8 on a scale of 1 to 5 (5 = Strongly agree) · 25 answers\n"
            "   Disagree 7 · Agree 10 · Strongly agree 8 · Not applicable 2",
        ),
        ("The labs help", {"Agree": 4, "Disagree": 2}, "4 of 6 agree"),
        (
            "Rate the labs (1 = excellent, 5 = poor)",
            {"1": 4, "2": 1, "5": 1},
            "mean 1.8 on a scale of 1 to 5 (1 is best: excellent) · 6 answers\n"
            "   1: 4 · 2: 1 · 5: 1",
        ),
        ("Rate the labs", {"1": 3, "5": 3}, "does not say which end is good"),
        (
            "How many hours a week do you study?",
            {"2": 2, "6": 2, "30": 1},
            "median 6, from 2 to 30",
        ),
        (
            "Which of these did you use?",
            {"Slides;Book": 3, "Slides": 4, "Book;Videos": 2, "Videos": 1},
            "10 answers\n   Ticked: Slides 7 · Book 5 · Videos 3",
        ),
        (
            "Rank these",
            {"Labs;Book;Videos": 4, "Book;Labs;Videos": 2, "Labs;Videos;Book": 2},
            "Ranked first: Labs 6 · Book 2 · Videos 0",
        ),
    ],
)
def test_each_kind_of_question_is_shown_in_its_own_words(course, heading, given, expected):
    add(course, only=(heading, given))
    assert expected in course.says("what are the ratings?")


def test_a_file_of_one_rated_column_keeps_its_question(course):
    course.add_file([["Rate the whole course (1-5)"], *"445332"])
    assert "mean 3.5 on a scale of 1 to 5 · 6 answers" in course.says("what are the ratings?")


def test_json_has_the_options_and_no_mean_without_a_better_end(course):
    add(course, pace=("The pace is", PACE))
    (rating,) = as_json(course.ask("what are the ratings?"))["ratings"]
    assert {option["label"]: option["count"] for option in rating["options"]} == PACE
    assert (rating["count"], rating["mean"], rating["scale"]) == (13, None, None)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Rate your skill with R before the course", "Rate your skill with R after the course"),
        ("At the start, how good was your R?", "How good is your R now?"),
        ("pre_R_skill", "post_R_skill"),
    ],
)
def test_before_and_after_are_shown_as_a_pair(course, before, after):
    add(course, a=(before, {"1": 4, "5": 1}), b=(after, {"1": 1, "5": 4}))
    for question in ("what are the ratings?", "summarise question 1"):
        assert "mean 1.8 before, 4.2 after" in course.says(question)


def test_other_things_before_and_after_are_no_pair(course):
    marks = {"1": 4, "5": 1}
    add(course, a=("Rate the notes before class", marks), b=("Rate the quiz after class", marks))
    assert "Before (" not in course.says("what are the ratings?")


def test_a_closed_question_stands_beside_the_causes_on_its_subject(course):
    texts = {f"The lectures are too fast in week {n}.": 1 for n in range(13)}
    rooms = {"Yes": 10, "No": 3}
    add(
        course,
        room=("Is the room warm?", rooms),
        pace=("The pace of the lectures is", PACE),
        text=("Any comments?", texts),
    )
    said = course.says("why negative on lectures?")
    assert "Too fast 9" in said and "warm" not in said
    assert "Too fast 9" not in course.says("why negative?")
    for question in ("how many say it is too fast?", "what percent of students found the pace ok"):
        assert [r.question.number for r in course.ask(question).ratings.shown] == [2]
    assert course.ask("how many complaints on the pace?").query.intent != "ratings"
