"""Which survey a file is, and which of its responses are known. Every file is invented."""

from datetime import datetime, timedelta
from random import Random

import pytest

from domain.errors import BackrowError
from domain.period import ALL_TIME
from domain.person import Person
from store.writing.erasure import erase
from store.writing.imports.recognition import WhichSurveyError
from store.writing.intake import Counts

MONDAY = datetime(2026, 11, 2, 10, 10, 30)
HEADINGS = {
    "time": "Timestamp",
    "email": "Email Address",
    "mark": "Rate the course (1-5)",
    "pace": "The pace of the lectures is",
    "text": "What could be improved?",
    "more": "What did you like most?",
}
THINGS = ["lectures", "slides", "labs", "notes", "quizzes", "videos", "readings", "tutorials"]
FAULTS = ["go too fast", "come too late", "are hard to read", "take too long", "lack examples"]
SHAPES = [
    ["time", "email", "mark", "pace", "text"],
    ["time", "mark", "text"],
    ["email", "mark", "text"],
    ["mark", "pace", "text"],
    ["time", "mark", "pace"],
]


def students(seed, number=12, start=MONDAY):
    random = Random(seed)

    def comment():
        thing, other = random.sample(THINGS, 2)
        return f"The {thing} and {other} {random.choice(FAULTS)} in week {random.randrange(99)}."

    return [
        {
            "time": str(start + timedelta(minutes=n)),
            "email": f"s{n}@uni.example",
            "mark": random.randint(1, 5),
            "pace": random.choice(["Too slow", "About right", "Too fast"]),
            "text": comment(),
            "more": comment(),
        }
        for n in range(number)
    ]


def table(rows, shape=SHAPES[0], **headings):
    return [[(HEADINGS | headings)[name] for name in shape]] + [
        [row[name] for name in shape] for row in rows
    ]


def counts(course):
    return [(r.question.survey, r.count) for r in course.reader.ratings(ALL_TIME) if r.mean]


@pytest.mark.parametrize("shape", SHAPES, ids="+".join)
@pytest.mark.parametrize("seed", range(4))
def test_a_later_export_adds_only_what_is_new_however_its_columns_changed(course, shape, seed):
    random, rows = Random(seed), students(seed, 18)
    course.add_file(table(rows[:12], shape), "first.csv")
    random.shuffle(rows)
    later = [
        table(rows, [*shape, "more"]),
        table(rows, [name for name in shape if name != "pace"]),
        table(rows, shape, mark="How good is the course, from 1 to 5?", text="What should change?"),
        table(rows, shape[::-1]),
    ][seed]
    account = course.add_file(later, "later.csv")
    assert account.surveys == {"first": True}
    assert (account.responses.new, account.responses.edited) == (6, 0)
    assert counts(course) == [("first", 18)]
    assert len(course.texts()) == 18 * (("text" in shape) + (seed == 0))


@pytest.mark.parametrize("shape", SHAPES, ids="+".join)
@pytest.mark.parametrize("days", [-7, 0, 1, 7])
def test_another_run_of_the_same_questions_is_another_survey(course, shape, days):
    course.add_file(table(students(1), shape), "responses.csv")
    again = students(2, start=MONDAY + timedelta(days=days, hours=3))
    account = course.add_file(table(again, shape), "responses.csv")
    assert account.responses == Counts(new=12)
    assert sorted(counts(course)) == [("responses", 12), ("responses (2)", 12)]


@pytest.mark.parametrize("shape", SHAPES[:4], ids="+".join)
def test_an_edited_answer_replaces_the_old(course, shape):
    rows = students(3, 6)
    course.add_file(table(rows, shape))
    # Google Forms moves the time of an edited response.
    rows[2] |= {"text": rows[2]["text"] + " Truly.", "time": "2026-11-04 09:00:00"}
    assert course.add_file(table(rows, shape)).responses == Counts(known=5, edited=1)
    assert sorted(course.texts()) == sorted(row["text"] for row in rows)


@pytest.mark.parametrize("shape", SHAPES, ids="+".join)
def test_the_same_file_saved_in_another_zone_adds_nothing(course, shape):
    course.add_file(table(students(4), shape))
    shifted = students(4, start=MONDAY + timedelta(hours=5, seconds=-30))
    account = course.add_file(table(shifted, shape), "copy.csv")
    assert (account.responses, account.id) == (Counts(known=12), None)


@pytest.mark.parametrize(
    ("name", "expected"), [("one", Counts(new=1, known=11)), ("two", Counts(new=12))]
)
def test_a_file_that_cannot_show_which_it_is_is_asked_about(course, name, expected):
    rows = students(5)
    course.add_file(table(rows, ["mark", "pace"]), "one.csv")
    rows[0]["mark"] = rows[0]["mark"] % 5 + 1
    with pytest.raises(WhichSurveyError, match=r'--survey "one".*--survey "two"'):
        course.add_file(table(rows, ["mark", "pace"]), "two.csv")
    assert counts(course) == [("one", 12)]
    account = course.add_file(table(rows, ["mark", "pace"]), "two.csv", survey=name)
    assert (account.responses, list(account.surveys)) == (expected, [name])


def test_comments_that_a_flag_puts_under_other_questions_are_not_doubled(course):
    rows = [[["Keep", "Change"][n % 2], row["text"]] for n, row in enumerate(students(8))]
    file = [["Box", "What do you think?"], *rows]
    course.add_file(file, ignore_columns=[0])
    assert course.add_file(file, question_column=0).responses == Counts(extended=12)
    assert (
        sorted(row["question"] for row in course.reader.export()) == ["Change"] * 6 + ["Keep"] * 6
    )


def test_texts_that_were_decoded_wrongly_are_mended(course):
    rows = [row | {"text": "CafÃ©: " + row["text"]} for row in students(9, 6)]
    course.add_file(table(rows, ["mark", "text"]))
    rows = [row | {"text": row["text"].replace("Ã©", "é")} for row in rows]
    assert course.add_file(table(rows, ["mark", "text"])).responses == Counts(edited=6)


def test_an_export_with_words_in_place_of_codes_doubles_nothing(course):
    rows = students(10)
    for row in rows[:3]:
        row["text"] = "Nothing much."
    course.add_file(table([row | {"pace": len(row["pace"]) - 7} for row in rows], SHAPES[3]))
    assert course.add_file(table(rows, SHAPES[3])).responses.new == 0
    assert len(course.texts()) == 12
    assert "Too fast" in course.says("ratings")


def test_a_growing_weekly_form_keeps_each_students_earlier_answers(course):
    weeks = [students(week, 6, MONDAY + timedelta(weeks=week)) for week in range(3)]
    course.add_file(table(weeks[0]))
    course.add_file(table(weeks[0] + weeks[1]))
    assert course.add_file(table(weeks[1] + weeks[2])).responses == Counts(new=6, known=6)
    assert counts(course) == [("survey", 18)]


def test_an_unknown_label_in_a_later_file_takes_the_mean_away(course):
    for day, labels in ((2, ["Agree", "Disagree"]), (9, ["Agree", "Wholly opposed"])):
        rows = [[f"2026-11-0{day} 10:0{n}", labels[n % 2]] for n in range(8)]
        course.add_file([["Timestamp", "The labs help"], *rows], survey="Labs")
    (rating,) = course.reader.ratings(ALL_TIME)
    assert (rating.mean, rating.count, len(rating.options)) == (None, 16, 3)


@pytest.mark.parametrize("called", ["ana@uni.example", "2291000", "ana silva"])
@pytest.mark.parametrize("everywhere", [True, False])
def test_any_identifier_erases_a_response_and_no_later_export_brings_it_back(
    course, called, everywhere
):
    people = [["Ana Silva", "2291000", "ana@uni.example"]]
    people += [[f"Bo Lind{'a' * n}", f"229100{n}", f"s{n}@uni.example"] for n in range(1, 7)]

    def export(shape):
        named = [["Name", "Student ID", "Email"], *people]
        return [a + b for a, b in zip(named, table(students(6, 7), shape), strict=True)]

    course.add_file(export(["text"]))
    erase(course.store, author=Person("file", called), course=None if everywhere else course.name)
    assert course.add_file(export(["text", "mark"])).responses == Counts(extended=6, barred=1)
    assert sorted(course.texts()) == sorted(row["text"] for row in students(6, 7)[1:])


def test_a_name_that_two_students_share_erases_neither(course):
    rows = [["Ana Silva", row["email"], row["text"]] for row in students(7, 5)]
    course.add_file([["Name", "Email", "What could be improved?"], *rows])
    with pytest.raises(BackrowError, match="Several students"):
        erase(course.store, author=Person("file", "ana silva"))
    assert len(course.texts()) == 5
