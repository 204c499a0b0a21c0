# Rows of a table read best whole.
# ruff: noqa: E501

import io
import json
import random
import sys

import openpyxl
import pytest

from domain.errors import BackrowError
from tests.connectors.files.writing import COMMENTS, answers, read, to_csv, to_ods, to_zip


@pytest.mark.parametrize(
    ("encoding", "comments"),
    [
        ("utf-8", ["Too a😀 fast."]),
        ("cp1252", ["La sala está fría.", "Me gustó la clase de mañana."]),
        ("cp1252", ["I don’t follow the proofs, and it’s hard to ask.", "The café is loud."]),
        ("mac_roman", ["The slides aren’t readable.", "I don’t like the “optional” labs."]),
        (
            "cp1250",
            [
                "Wykłady są zbyt szybkie.",
                "Za dużo teorii, za mało praktyki.",
                "Prowadzący się spóźnia.",
                "Slajdy są nieczytelne.",
            ],
        ),
        ("cp1250", ["Přednášky jsou příliš rychlé.", "Chtěl bych více příkladů."]),
        ("cp1250", ["Az előadások túl gyorsak.", "Több példát szeretnék."]),
        ("cp1252", ["As aulas são muito rápidas.", "A avaliação foi difícil."]),
        ("cp1251", ["Лекции идут слишком быстро.", "Нужно больше примеров."]),
    ],
)
def test_encodings(encoding, comments):
    reading = read("\n".join(["Comments", *comments]).encode(encoding))
    assert answers(reading) == {"Comments": comments}
    assert len(reading.notes) == (encoding != "utf-8")


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "utf-16"])
def test_a_long_file_is_judged_where_its_encodings_differ(encoding):
    comments = [f"The lectures of week {week} go too fast." for week in range(900)]
    comments.append("I don’t like the “optional” labs.")
    reading = read("\n".join(["Comments", *comments]).encode(encoding))
    assert answers(reading) == {"Comments": comments}


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman"])
@pytest.mark.parametrize(
    "comment",
    ["It isn’t clear.", "It is “optional”.", "Too fast – slow down.", "It costs £60.", "Hmm…", "It is 15°C."],
)  # fmt: skip
def test_a_short_file_gives_its_text_or_is_refused_for_its_encoding(encoding, comment):
    comments = [comment, "The lectures go too fast."]
    try:
        reading = read("\n".join(["Comments", *comments]).encode(encoding))
    except BackrowError as error:
        assert "encoding could be" in str(error) and "CSV UTF-8" in str(error)
    else:
        assert answers(reading) == {"Comments": comments}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Too fast.\nWhy so early?", {"Comments": ["Too fast.", "Why so early?"]}),
        ("Why is the exam so early?\nFine.", {"Comments": ["Why is the exam so early?", "Fine."]}),
        ("Fast, hard, long\nDull, cold, far", {"Comments": ["Fast, hard, long", "Dull, cold, far"]}),
        ("Any comments?\nFine ;)\nDull\nOk ;)", {"Any comments?": ["Fine ;)", "Dull", "Ok ;)"]}),
        ("Week 3\n- too fast\n* the labs,\n  mostly", {"Week 3": ["too fast", "the labs, mostly"]}),
        ("# Mid\n## Keep\n1. labs\n## Drop\n1. exams", {"Keep": ["labs"], "Drop": ["exams"]}),
        ("What helps?\nLabs.\n\nWhat hurts?\nExams.", {"What helps?": ["Labs."], "What hurts?": ["Exams."]}),
        ("It is fast and I\nget lost.\n\nFine.", {"Comments": ["It is fast and I get lost.", "Fine."]}),
        ("| Name | Comment |\n|---|---|\n| Ana | Too fast. |", {"Comment": ["Too fast."]}),
        ("\x1b[31mToo fast.\x1b[0m\nFine.", {"Comments": ["Too fast.", "Fine."]}),
    ],
)  # fmt: skip
def test_pasted_lists(text, expected):
    assert answers(read(text, "notes.txt")) == expected


def test_a_title_above_one_column_is_accounted_for():
    reading = read("Spring survey\n\nWhat should change?\nLess reading.")
    assert answers(reading) == {"What should change?": ["Less reading."]}
    assert reading.left_out == {"a title or a note": [1]}


def test_json_with_an_object_for_each_person_is_a_whole_survey():
    people = [{"labs": 5 - n % 3, "liked": text, "change": text} for n, text in enumerate(COMMENTS)]
    reading = read(json.dumps(people))
    assert (reading.positions("rating"), reading.positions("text")) == ([0], [1, 2])


def test_ed_threads_are_public_posts_in_plain_text():
    def post(text, role="student", **more):
        document = f'<document version="2.0"><paragraph>{text}</paragraph></document>'
        return {"type": "post", "document": document, "user": {"course_role": role}} | more

    threads = [post("Lab 2 fails.", answers=[post("Fixed.", "admin")])]
    threads.append(post("I am ill.", is_private=True, comments=[post("Rest.", "admin")]))
    reading = read(json.dumps(threads))
    posts = [(post.source, post.text, post.by_staff) for post in reading.batch.posts]
    assert posts == [("forum", "Lab 2 fails.", False), ("forum", "Fixed.", True)]
    assert reading.left_out == {"private or deleted": [3, 4]}


def test_a_piazza_thread_has_its_follow_ups():
    thread = {"type": "question", "history": [{"content": "<p>Step 4 fails.</p>", "uid": "a"}]}
    thread["children"] = [{"type": "followup", "subject": "<p>For me too.</p>", "uid": "b"}]
    reading = read(json.dumps([thread, thread | {"status": "private"}]))
    assert [post.text for post in reading.batch.posts] == ["Step 4 fails.", "For me too."]


GIVEN = {"The labs help.": [("Agree",), ("Disagree",)], "What should change?": [COMMENTS[0]]}


def test_blackboard_by_user():
    head = [f"{name} {n}" for n in (1, 2) for name in ("Question ID", "Question", "Answer")]
    rows = [
        ["Question ID 1", "The labs help.", picked, "Question ID 2", "What should change?", text]
        for picked, text in [("Agree", COMMENTS[0]), ("Disagree", "<Unanswered>")]
    ]
    assert answers(read(to_csv([head, *rows], "utf-16", delimiter="\t"))) == GIVEN


def test_blackboard_by_question_and_user():
    reading = read(f"""Username,Question ID,Question,Answer,Possible Points,Auto Score
ana1,Question ID 1,The labs help.,Agree,0,0
ana1,Question ID 2,What should change?,{COMMENTS[0]},0,0
bo2,Question ID 1,The labs help.,Disagree,0,0
bo2,Question ID 2,What should change?,<Unanswered>,0,0""")
    assert {text: sorted(given) for text, given in answers(reading).items()} == GIVEN


def test_brightspace_counts_only_what_was_ticked():
    reading = read(f"""Username,Q #,Q Type,Q Text,Answer,Answer Match
ana1,1,MC,The labs help.,Agree,Checked
ana1,1,MC,The labs help.,Disagree,UnChecked
ana1,2,WR,What should change?,{COMMENTS[0]},
bo2,1,MC,The labs help.,Agree,UnChecked
bo2,1,MC,The labs help.,Disagree,Checked""")
    assert {text: sorted(given) for text, given in answers(reading).items()} == GIVEN
    assert (reading.responses, reading.left_out) == (2, {"an option that was not ticked": [3, 5]})


def far_corner():
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "text"
    book.save(out)
    return out.getvalue()


def slack_export(day):
    return to_zip({"channels.json": '[{"id": "C1", "name": "a"}]', "a/2026-03-02.json": day})


def empty_messages():
    chance = random.Random(0)
    return slack_export(
        json.dumps([{"a": 1} if chance.random() < 0.1 else {} for _ in range(9999)])
    )


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (far_corner, "expands"),
        (lambda: to_ods([["a"]], times=5_000), "expands"),
        pytest.param(
            lambda: to_ods([["long " * 2_000]], times=1_000),
            "expands",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_DATA"),
        ),
        (lambda: slack_export(" " * 6_000_000), "200 times its size"),
        (empty_messages, "more entries"),
    ],
)
def test_a_small_file_that_expands_hugely_is_refused(make, message):
    with pytest.raises(BackrowError, match=message):
        read(make())
