import csv
import io
import json
import subprocess
import sys
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from connectors.files import limits
from connectors.files.reader import FileOptions, read_file
from domain.errors import BackrowError
from tests.connectors.files.writing import to_csv, to_jsonl, to_ods, to_xlsx, to_zip
from tests.standins.course import scores_of

HEAD = ["Timestamp", "How clear were the lectures?", "What should we change?"]
ROWS = [
    ["2026-11-03 09:15:00", "4", "Slower lectures, please."],
    ["2026-11-14 10:20:00", "2", 'The café is "loud"; it’s hard\nto hear.'],
    ["2026-11-20 11:25:00", "4", "Slower lectures, please."],
]
MOODLE_FORUM = """\
id,discussion,parent,userid,userfullname,created,subject,message,messageformat,deleted,privatereplyto
1,7,0,21,Ana Ruiz,1772445600,Broken projector,<p>We cannot see a thing.</p>,1,0,0
2,7,1,3,Kim Ode,1772449200,Re: Broken projector,<blockquote>see</blockquote><p>Reported.</p>,1,0,0
3,7,1,3,Kim Ode,1772449300,Re: Broken projector,<p>Just for you.</p>,1,0,21
4,7,1,22,Bo Li,1772449400,Removed,This post was removed.,2,1,0
"""


def batch(data, **options):
    return read_file(data, "week_3.csv", FileOptions(**options)).batch


def responses(data, **options):
    (survey,) = batch(data, **options).surveys
    return {response.key: response for response in survey.responses}


def dated(*dates):
    return to_csv([["date", "text"], *([date, "Fine."] for date in dates)])


@pytest.mark.parametrize(
    "data",
    [
        to_csv([HEAD, *ROWS], "utf-8-sig", lineterminator="\r", quoting=csv.QUOTE_ALL),
        to_csv([HEAD, *ROWS], "cp1252", delimiter=";"),
        to_csv([HEAD, *ROWS], "utf-16", delimiter="\t"),
        b"sep=|\n" + to_csv([HEAD, *ROWS], delimiter="|"),
        to_csv([["Week 3, all groups"], ["Exported:", "today"], [], HEAD, [], *ROWS, ["", "", ""]]),
        to_csv([[heading.upper() for heading in HEAD], *reversed(ROWS)]),
        to_csv([HEAD, ROWS[0], HEAD, *ROWS[1:], ["Total", "10", ""]]),
        to_xlsx([["Notes"]], [HEAD, *([datetime.fromisoformat(a), int(b), c] for a, b, c in ROWS)]),
        to_ods([HEAD, *ROWS]),
        to_csv([HEAD, *ROWS], "mac_roman"),
    ],
    ids=[
        "bom",
        "windows",
        "utf-16",
        "sep",
        "title",
        "case and order",
        "pasted",
        "xlsx",
        "ods",
        "mac",
    ],
)
def test_a_file_saved_another_way_reads_the_same(data):
    assert responses(data) == responses(to_csv([HEAD, *ROWS]))


def test_the_order_of_columns_changes_no_key():
    mirrored = to_csv([row[::-1] for row in (HEAD, *ROWS)])
    assert list(responses(mirrored)) == list(responses(to_csv([HEAD, *ROWS])))


def test_a_name_keeps_surveys_apart():
    data = to_csv([HEAD, *ROWS])
    assert batch(data).surveys[0].title == "week 3"
    assert read_file(data, "other.csv").batch.surveys[0].key == batch(data).surveys[0].key
    assert batch(data, survey="Final").surveys[0].title == "Final"
    assert responses(data).keys().isdisjoint(responses(data, survey="Final"))


def test_flags_overrule_one_column_each_and_change_no_key():
    data = to_csv([HEAD, *ROWS])
    reading = read_file(data, "a.csv", FileOptions(text_columns=[1], ignore_columns=[0, 2]))
    assert [column.kind for column in reading.columns] == ["other", "text", "other"]
    found = reading.batch.surveys[0].responses
    assert [(r.texts, r.choices, r.submitted) for r in found[:1]] == [({0: "4"}, {}, None)]
    assert [r.key for r in found] == list(responses(data))


def test_a_choice_can_be_made_a_rating_and_an_author_ignored():
    data = b"name,Enjoyed it?,text\nAna Ruiz,Yes,Fine.\nBo Li,No,Dull."
    options = FileOptions(rating_columns=[1], ignore_columns=[0])
    (survey,) = read_file(data, "a.csv", options).batch.surveys
    assert [(scores_of(survey, r), r.author) for r in survey.responses] == [
        ({0: 3}, None),
        ({0: 1}, None),
    ]


@pytest.mark.parametrize(
    ("data", "texts"),
    [
        (b"comment\nToo fast, too hard\nGood, thanks", ["Too fast, too hard", "Good, thanks"]),
        (b"What went well, and why?\nLabs, mostly\nAll", ["Labs, mostly", "All"]),
        (b"Week 3 survey\n\nComments\nGood\nGood", ["Good", "Good"]),
        (b"[Optional] Remarks\nfine", ["fine"]),
        (b"id,text\n1,Good", ["Good"]),
        (b"text,rating\nGood,4\nBad,1", ["Good", "Bad"]),
        (b"id,response\n1,The labs are too long.", ["The labs are too long."]),
        (b"Author,Message\nAna,ok\nBo,ok", ["ok", "ok"]),
    ],
)
def test_small_plain_tables(data, texts):
    assert [t for r in responses(data).values() for t in r.texts.values()] == texts
    assert [post.text for post in batch(data, source="chat").posts] == texts


def test_a_plain_forum_table():
    data = b"""author,date,thread,subject,message
Ana Ruiz,2026-03-02,12,Quiz,The quiz froze.
Kim Ode,2026-03-03,12,Re: Quiz,Fixed now.
Bo Li,2026-03-03,13,Empty,
"""
    found = batch(data, source="forum", staff=["kim ode"])
    asked, answered = found.posts
    assert (asked.source, asked.text, str(asked.author)) == (
        "forum",
        "The quiz froze.",
        "file:ana ruiz",
    )
    assert (asked.by_staff, answered.by_staff) == (False, True)
    assert asked.thread == answered.thread is not None
    assert (found.student_names, found.staff_names) == ({"Ana Ruiz", "Bo Li"}, {"Kim Ode"})


def test_a_table_with_a_row_an_answer():
    data = b"question,answer\nPace?,Too fast.\nRoom?,Cold.\nPace?,Fine."
    (survey,) = batch(data).surveys
    answers = {(survey.questions[n].text, t) for r in survey.responses for n, t in r.texts.items()}
    assert answers == {("Pace?", "Too fast."), ("Pace?", "Fine."), ("Room?", "Cold.")}


def test_json_lines_of_mixed_sources():
    found = batch(
        to_jsonl(
            {"text": "Quiz froze.", "source": "forum", "created": "2026-03-02T10:00:00Z", "x": [1]},
            {"text": "Ok.", "source": "chat", "staff": True, "place": "#a", "date": "2026-03-03"},
            {"question": "Rate the labs", "rating": 2, "survey": "Mid", "response": "a"},
            {"question": "Why?", "text": "Too long.", "survey": "Mid", "response": "a"},
            {"question": "Why?", "text": "Too long.", "survey": "Mid"},
            {"text": "Half an emoji \ud83d", "mood": "Another field with a sentence in it."},
        )
    )  # fmt: skip
    assert [(p.source, p.text, p.by_staff, p.place, p.created) for p in found.posts] == [
        ("forum", "Quiz froze.", False, None, datetime(2026, 3, 2, 10, tzinfo=UTC)),
        ("chat", "Ok.", True, "#a", datetime(2026, 3, 3)),
    ]
    mid, unnamed = found.surveys
    assert (mid.title, [q.scale for q in mid.questions]) == ("Mid", [None, None])
    assert sorted((len(r.choices), r.texts[1]) for r in mid.responses) == [
        (0, "Too long."),
        (1, "Too long."),
    ]
    assert [r.texts for r in unnamed.responses] == [{0: "Half an emoji ?"}]


def test_two_files_that_both_count_from_one_lose_nothing():
    first, second = (batch(to_jsonl({"id": 1, "text": t}), source="forum") for t in ("A.", "B."))
    assert first.posts[0].key != second.posts[0].key


def test_moodles_forum_export():
    found = batch(MOODLE_FORUM.encode(), staff=["3"])
    assert [(p.key, p.text, str(p.author), p.by_staff) for p in found.posts] == [
        ("file/moodle/7/1", "Broken projector\n\nWe cannot see a thing.", "moodle:21", False),
        ("file/moodle/7/2", "Reported.", "moodle:3", True),
    ]
    nested = json.dumps([list(csv.DictReader(io.StringIO(MOODLE_FORUM)))], indent=1)
    assert batch(nested.encode(), staff=["Kim Ode"]) == found


def test_a_slack_export_with_named_staff():
    users = [{"id": "U1", "real_name": "Ana Ruiz"}, {"id": "U2", "real_name": "Kim Ode"}]
    day = json.dumps([{"user": f"U{n}", "ts": f"177244560{n}.0", "text": "Hi"} for n in (1, 2)])
    channels = [{"id": "C1", "name": "bio"}, {"id": "C2", "name": "pets"}]
    data = to_zip(
        {"users.json": json.dumps(users), "channels.json": json.dumps(channels)}
        | {"bio/2026-03-02.json": day, "pets/2026-03-02.json": day}
    )
    for staff in ("Kim Ode", "U2", "slack:U2"):
        found = batch(data, channels=["bio"], staff=[staff])
        assert [post.by_staff for post in found.posts] == [False, True]
        assert (found.student_names, found.staff_names) == ({"Ana Ruiz"}, {"Kim Ode"})


@pytest.mark.parametrize(
    "spelling",
    [
        *("2026-03-14T15:00", "2026/03/14 3:00:00 PM EST", "14/03/2026 15:00", "3/14/26 3:00 pm"),
        *("14.03.2026, 15:00", "March 14, 2026 at 3:00 PM", "14-Mar-26 15:00", "46095.625"),
    ],
)
def test_date_spellings(spelling):
    assert [r.submitted for r in responses(dated(spelling)).values()] == [datetime(2026, 3, 14, 15)]


def test_an_ambiguous_date_is_settled_by_another_or_by_a_flag():
    def first(*dates, **options):
        return next(iter(responses(dated(*dates), **options).values())).submitted

    assert first("01/02/2024", "13/02/2024") == first("01/02/2024", day_first=True)
    assert first("01/02/2024", day_first=True) == datetime(2024, 2, 1)
    assert first("01/02/2024", day_first=False) == datetime(2024, 1, 2)
    with pytest.raises(BackrowError, match=r'01/02/2024 in column 0 \("date"\).*--day-first'):
        first("01/02/2024")


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (b"", {}, "no rows"),
        (b"date,text\n", {}, "no rows"),
        (b"Q1. Pace?\nAnswer Choices,Percent,Responses\nGood,50%,4", {}, "individual responses"),
        (b"Label,Question,Responses\n,Pace?,secret", {}, "Download table data"),
        (b"%PDF-1.7\nsecret", {}, "a PDF.* paste"),
        (b"<!DOCTYPE html>\n<p>secret", {}, "not a table"),
        (b"\xd0\xcf\x11\xe0secret", {}, "save it as CSV"),
        (to_zip({"a.csv": "secret"}), {}, "unpack it"),
        (to_xlsx([HEAD, *ROWS])[:-40], {}, "damaged"),
        (to_zip({"xl/workbook.xml": "secret"}), {}, "damaged"),
        (b'id,text\n1,fine\n2,"secret\n3,more', {}, "Row 3 opens a quotation"),
        (b"id,text\n1,fine\n2,secret,words\n3,ok", {}, "Row 3 has more cells"),
        (b"4,The secret is out now.\n5,This is another one.", {}, "Add a row of headings"),
        (b'{"text": "a"}\n{"text": "secret', {}, "Line 2 is not valid JSON"),
        (b'{"text": "a"}\n"secret"', {}, "Record 2 is not an object"),
        (to_jsonl({"text": "a", "source": "chat"}, {"source": "secret"}), {}, "Row 2 .* source"),
        (b"name,email\nAna Secret,a@uni.example", {}, "--text"),
        (dated("2026-03-02", "secret", "2026-03-03"), {}, "Row 3 of column 0 .* --ignore 0"),
        (dated("13/02/2024", "02/13/2024"), {}, "02/13/2024"),
        (dated("2026-03-02", "2162-03-02"), {}, "Row 3 .* in the future"),
        (b"Date,The lectures were clear to me,Rating\n", {}, "no rows"),
        (b'name,text\nAna,"secret\nBo,He says "so" a lot', {}, "Row 2 opens a quotation"),
        (
            b"Pace,If it moves,come?,Why?\nOk,No,secret\nOk,Yes,no",
            {},
            "column 1 .* split",
        ),
        (b"Item,Agree,Neutral,Disagree\nThe labs help,9,4,1", {}, "a summary"),
        (b"Post Number,Part of Post,Submission\n1,followup,secret", {}, "Piazza"),
        (b"Q Type,Q Text,Answer,# Responses\nWR,Why?,secret,1", {}, "Brightspace"),
        (b"Question ID 1,Question 1,Answer 1\n1,Why?,secret\n1,How?,x", {}, "Blackboard"),
        (to_zip({"word/document.xml": "secret"}), {}, "Word document"),
        (b"Age,text\n19,secret", {"choice_columns": [0]}, "about the student"),
        (b"text\nsecret", {"text_columns": [1]}, "no column 1"),
        (b"text\nsecret", {"rating_columns": [0]}, "neither numbers nor"),
        (b"text\nsecret", {"text_columns": [0], "ignore_columns": [0]}, "one of --text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause_and_quote_nobody(data, options, message):
    with pytest.raises(BackrowError, match=message) as refusal:
        batch(data, **options)
    assert "secret" not in str(refusal.value).lower()


@pytest.mark.parametrize(
    ("limit", "unit"),
    [
        ("MAX_FILE_BYTES", "bytes"),
        ("MAX_UNPACKED_BYTES", "bytes when unpacked"),
        ("MAX_ROWS", "rows"),
        ("MAX_COLUMNS", "columns"),
        ("MAX_CELL_CHARACTERS", "characters"),
    ],
)
def test_limits(monkeypatch, limit, unit):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(BackrowError, match=f"more than 2 {unit}"):
        batch(to_xlsx([HEAD, *ROWS]))


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with RLIMIT_DATA")
def test_real_limits_refuse_within_a_cap_on_memory_and_time():
    script = r"""
import resource
resource.setrlimit(resource.RLIMIT_DATA, (600_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20,) * 2)
from connectors.files.reader import read_file
from domain.errors import BackrowError
for unit, times in (b"a", 100_000_001), (b"a", 20_000_000), (b"a,", 20_000_000), (b"a\n", 600_000):
    try:
        read_file(b"text\n" + unit * times, "big.csv")
    except BackrowError as error:
        print(error)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout.count("more than") == 4, result.stderr


comments = st.text("abé ,;\t\"'\n😀", max_size=12).map(lambda middle: f"Too {middle} fast.")
answers = st.lists(
    st.tuples(st.integers(1, 5), st.just("Fine.") | comments), min_size=1, max_size=8
)
spellings = st.sampled_from(["%Y-%m-%d %H:%M:%S", "%d/%m/%Y %H:%M", "%m/%d/%y %I:%M %p"])


def export(given, spelling="%Y-%m-%d %H:%M:%S"):
    start = datetime(2026, 3, 20)
    return [[f"{start + timedelta(hours=n):{spelling}}", *row] for n, row in enumerate(given)]


@given(
    answers, spellings, st.sampled_from(",;\t"), st.sampled_from(["utf-8", "utf-16"]), st.randoms()
)
def test_every_answer_is_read_once_however_the_file_is_saved(
    given, spelling, sep, encoding, random
):
    clean = responses(to_csv([HEAD, *export(given)]))
    assert [r.texts[1] for r in clean.values()] == [text for _, text in given]
    assert [float(*r.choices[0]) for r in clean.values()] == [score for score, _ in given]
    rows = export(given, spelling)
    random.shuffle(rows)
    assert responses(to_csv([HEAD, *rows], encoding, delimiter=sep)) == clean


@given(answers, answers)
def test_a_later_export_adds_only_what_is_new(earlier, new):
    before = responses(to_csv([HEAD, *export(earlier)]))
    after = responses(to_csv([HEAD, *reversed(export(earlier + new))]))
    assert {key: after[key] for key in before} == before
    assert len(after) == len(earlier) + len(new)


pieces = st.sampled_from(
    [*',,;\t"\n\n{}[]:', "text", "date", "question", "rating", "Agree", "4", "1/2/26", "9:61", "é"]
)


@given(st.binary() | st.lists(pieces, max_size=40).map(lambda parts: "".join(parts).encode()))
def test_any_bytes_are_read_or_refused(data):
    with suppress(BackrowError):
        reading = read_file(data, "a.csv")
        keys = [r.key for survey in reading.batch.surveys for r in survey.responses]
        assert len(set(keys)) + len(reading.batch.posts) == reading.responses
