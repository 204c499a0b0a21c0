# Rows of a table read best whole.
# ruff: noqa: E501

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.person import Person
from tests.connectors.files.writing import COMMENTS, answers, beside_comments, read, to_csv
from tests.standins.course import scores_of


def kind(heading, cells):
    return beside_comments({heading: cells}).columns[0].kind


def first_question(columns, **options):
    return beside_comments(columns, **options).batch.surveys[0].questions[0]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Masukan", "terlalu cepat|bagus|kurang jelas|tidak ada|suara kecil|-"),
        ("Sugerencias", "nada|Nada|nada|nada|El ritmo es muy alto|Que suban las notas antes|nada"),
        ("Vorschläge", "Mehr Beispiele|Weniger Stoff|Folien früher|nichts"),
        ("意見", "速すぎる|課題が多い|特になし|特になし"),
        ("Q5", "too fast|more examples|ok|less reading"),
    ],
)
def test_short_comments_are_known_by_their_cells(heading, cells):
    assert kind(heading, cells) == "text"


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("nick", "sunnyday|bluefox|Kiwi|the real tom|jojo"),
        ("nick", "爱学习的猫咪老师|风中的叶子和花|山东大学张三丰|阿强"),
        ("Cargo", "Analista de datos|Docente|Jefe de proyecto|Contador"),
        ("What do you do for a living?", "Nurse|analyst|Head of data science|trainee"),
        ("Nama lengkap", "budi santoso putra|siti nur aisyah|Agus Salim|dewi sri lestari"),
        ("key", "-LxA8f2kQ|-Lx9bbT0z|-LxC3dd_e"),
        (
            "Agent",
            "Mozilla/5.0 (X11; Linux x86_64) Gecko/20100101|Mozilla/5.0 (iPad; CPU OS 17_1) Safari/604",
        ),
        ("Q3", "18-20|21-24|25-34|18-20"),
        ("Q1", "M|F|F|M|F"),
        ("Q7", "White|Asian|White|Black|Asian"),
        ("Do you have a disability?", "Yes|No|No"),
        ("votes", "0|3|1|0|5|2|0"),
        ("seed", "7|3|5"),
        ("sentiment", "positive|negative|neutral"),
    ],
)
def test_what_is_no_answer_about_the_course_is_left_out(heading, cells):
    assert kind(heading, cells) in ("identifier", "unsure", "other")


def test_what_follows_a_question_about_the_student_is_left_out_with_it():
    columns = {"Do you have a disability?": "Yes|No|No", "Please explain": "I cannot hear well.||"}
    assert list(answers(beside_comments(columns))) == ["What should change?"]


def test_an_unsure_column_is_brought_in_by_a_flag():
    columns = {"Muddiest point": "recursion|pointers|malloc"}
    assert beside_comments(columns).positions("unsure") == [0]
    assert beside_comments(columns, text_columns=[0]).positions("text") == [0, 1]
    assert first_question(columns, choice_columns=[0]).kind == "single"


@pytest.mark.parametrize(
    ("heading", "cells", "expected", "options"),
    [
        ("Homework", "Okay|Too much|Okay|Too little", "single", "Too little|Okay|Too much"),
        ("feedback", "Yes, often|Yes, once|" * 3 + "Yes, once", "single", "Yes, once|Yes, often"),
        ("Labs", "Good|Excellent|Good|Meh|Good", "single", "Good|Excellent|Meh"),
        ("What did you use?", "Notes;Videos|Videos|Book;Notes|Notes", "multiple", "Notes|Videos|Book"),
        ("Rank these", "A;B;C;|B;A;C;|C;B;A;", "ranking", "A|B|C"),
        ("Hours per week", "6|10|4.5|NA", "number", "4.5|6|10"),
        ("How many hours do you study?", "5|about 12|3-4", "single", "3-4|5|about 12"),
        ("Office hours", "5|3|1", "scale", "1|3|5"),
        ("Staff", "5|1|3", "scale", "1|3|5"),
        ("Did you go?", "Yes|No|" * 4 + "Only when Ana Ruiz drove me there.", "single", "No|Yes|Other"),
    ],
)  # fmt: skip
def test_closed_questions(heading, cells, expected, options):
    question = first_question({heading: cells})
    assert (question.kind, "|".join(o.label for o in question.options)) == (expected, options)


def test_a_column_learns_its_options_from_another():
    used, tried = "I have used it ever since", "I gave up on it"
    columns = {"Git": f"{used}|{tried}|{used}|{tried}", "Make": f"{used}|{tried}||"}
    assert beside_comments(columns).positions("choice") == [0, 1]


def test_a_scale_learns_its_steps_from_another():
    columns = {"Labs": "Poor|Fair|Satisfactory|Very good|Excellent"}
    columns["Talks"] = "Satisfactory|Very good|Excellent|Excellent|Excellent"
    (survey,) = beside_comments(columns).batch.surveys
    assert scores_of(survey, survey.responses[0]) == {0: 1, 1: 3}


def test_a_column_for_each_option_is_one_question():
    reading = read("I belong here.,,,Why?\nAgree,Neutral,Disagree,\n1,0,0,I have friends.\n0,0,1,")
    assert answers(reading)["I belong here."] == [("Agree",), ("Disagree",)]
    columns = {"Used [Notes]": "1|0|1", "Used [Videos]": "1|1|0"}
    assert answers(beside_comments(columns))["Used"] == [
        ("Notes", "Videos"),
        ("Videos",),
        ("Notes",),
    ]


def test_a_column_for_each_ranked_item_is_one_question():
    columns = {"Rank [Labs]": "1|3", "Rank [Notes]": "2|1", "Rank [Talks]": "3|2"}
    ranked = answers(beside_comments(columns))["Rank"]
    assert ranked == [("Labs", "Notes", "Talks"), ("Notes", "Talks", "Labs")]


def test_codes_beside_their_labels_are_no_second_rating():
    columns = {"Item 1": "Excellent|Good|Poor|Good", "Item 1 code": "0|1|3|1"}
    assert beside_comments(columns).positions("rating") == [0]


@pytest.mark.parametrize("mark", ["NA", "-99", "-999", "<Unanswered>", "-"])
def test_a_mark_for_no_answer_is_no_answer_in_any_column(mark):
    found = answers(read(f"Labs,Comments\n5,{mark}\n{mark},{COMMENTS[0]}\n3,{mark}"))
    assert found == {"Labs": [("5",), ("3",)], "Comments": [COMMENTS[0]]}


@pytest.mark.parametrize(
    ("heading", "labels", "options"),
    [
        ("TYPE", ["Plus", "Delta"], {}),
        ("Aspekt", ["Liked", "To improve"], {}),
        ("Blatt", ["Grün", "Rot"], {"question_column": 0}),
    ],
)
def test_a_column_may_say_which_question_was_answered(heading, labels, options):
    rows = [[labels[n % 2], text] for n, text in enumerate(COMMENTS)]
    found = answers(read(to_csv([[heading, "Comment"], *rows]), **options))
    assert found == {labels[0]: COMMENTS[::2], labels[1]: COMMENTS[1::2]}


def test_students_own_questions_are_comments():
    data = (
        f"Comments,Question\n{COMMENTS[0]},When is the quiz?\n{COMMENTS[1]},Is ANOVA examined?\nOk,"
    )
    assert answers(read(data))["Question"] == ["When is the quiz?", "Is ANOVA examined?"]


def test_a_wording_that_columns_share_follows_the_question_before_each():
    data = f"Labs,Ihr Kommentar,Talks,Ihr Kommentar\n4,{COMMENTS[0]},5,{COMMENTS[1]}"
    (survey,) = read(data).batch.surveys
    assert [question.follows for question in survey.questions] == [None, 0, None, 2]
    assert survey.in_context(3) == "Talks Ihr Kommentar"


@pytest.mark.parametrize(
    ("heading", "cell", "options", "expected"),
    [
        ("post_time", "1773500400", {}, datetime(2026, 3, 14, 15, tzinfo=UTC)),
        ("zeit", "1773500400", {"date_column": 0}, datetime(2026, 3, 14, 15, tzinfo=UTC)),
        ("wann", "Sat Mar 14 15:00:00 UTC 2026", {}, datetime(2026, 3, 14, 15, tzinfo=UTC)),
        ("타임스탬프", "2026. 3. 14 오후 3:00:00", {}, datetime(2026, 3, 14, 15)),
        ("时间", "2026年3月14日", {}, datetime(2026, 3, 14)),
        ("submitdate", "1980-01-01 00:00:00", {}, None),
    ],
)
def test_date_columns(heading, cell, options, expected):
    (response,) = beside_comments({heading: cell}, **options).batch.surveys[0].responses
    assert response.submitted == expected


def test_numbers_that_may_be_times_are_pointed_out():
    assert "--date 0" in beside_comments({"zeit": "1773500400|1773500900"}).notes[0]


def test_a_response_has_every_identifier_of_its_author():
    columns = {"Name": "Ana Ruiz", "Student ID": "7001234", "Email": "Ana@uni.example"}
    (response,) = beside_comments(columns).batch.surveys[0].responses
    names = ["ana@uni.example", "7001234", "ana ruiz"]
    assert response.identifiers == tuple(Person("file", name) for name in names)


ROWS = {
    "student": ["student", "4", COMMENTS[0]],
    "blank": ["student", "", ""],
    "staff": ["teacher", "5", COMMENTS[1]],
    "headings": ["Role", "Labs", "Comments"],
    "rule": ["---", "---", "---"],
}


@given(st.lists(st.sampled_from(list(ROWS)), max_size=12))
def test_every_row_is_read_or_left_out_with_a_reason(kinds):
    kinds = ["student", *kinds]
    reading = read(to_csv([ROWS["headings"], *map(ROWS.get, kinds)]))
    left_out = sorted(row for rows in reading.left_out.values() for row in rows)
    assert left_out == [n for n, kind in enumerate(kinds, 2) if kind not in ("student", "blank")]
    assert reading.rows_read == reading.responses == len(kinds) - len(left_out)
