"""Invented exports in each tool's layout. Kinds are spelled by their initials, a column each."""

# Rows of a table read best whole.
# ruff: noqa: E501

import csv
import io
import json
import os
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import pytest

from connectors.files.reader import read_file
from domain.errors import BackrowError
from tests.standins.course import scores_of

GOOGLE = """\
"Timestamp","Username","Total score","Your name (optional)","Which lab group are you in?",\
"Rate these [Lectures]","Rate these [Labs]","Which of these did you use?","The pace is",\
"Hours per week","Did you enjoy it?","One thing to keep"
"2026/03/02 1:05:09 PM GMT+1","Ana@uni.example","0.00 / 0","Ana Ruiz","B","Very good","Poor",\
"Lecture slides;Practice problems with answers","Too fast","6","Yes","the weekly quiz"
"2026/03/02 2:00:00 PM GMT+1","bo@uni.example","0.00 / 0","","A","Excellent","Fair",\
"Lecture slides","About right","4","No","Live coding, it makes things click."
"2026/03/03 9:30:00 AM GMT+1","cy@uni.example","0.00 / 0","Cy Tran","A","Good","N/A",\
"Practice problems with answers","Too fast","9","Yes","office hours"
"""
MICROSOFT = """\
ID,Start time,Completion time,Email,Name,Total points,Quiz feedback,Last modified time,\
How satisfied are you with the module?,Points - How satisfied are you with the module?,\
Feedback - How satisfied are you with the module?,What did you use?,\
How likely are you to recommend it?,Anything else?
1,3/12/26 9:01:10,3/12/26 9:03:00,anonymous,,,,,Very satisfied,,,Slides;Videos;,9,No
2,3/13/26 9:01:10,3/13/26 9:04:00,anonymous,,,,,Somewhat dissatisfied,,,The set textbook;,4,\
The room is far too cold.
3,3/13/26 9:07:10,3/13/26 9:09:00,anonymous,,,,,Neither satisfied nor dissatisfied,,,Videos;,7,
"""
QUALTRICS_LABELS = """\
StartDate,EndDate,Status,IPAddress,Progress,Duration (in seconds),Finished,RecordedDate,\
ResponseId,Q1_1,Q2,Q2_4_TEXT,Q3,Q4,Q5_NPS_GROUP,Q5,Q6_First Click
Start Date,End Date,Response Type,IP Address,Progress,Duration (in seconds),Finished,\
Recorded Date,Response ID,How useful were these? - Seminars,How do you attend? - Selected Choice,\
How do you attend? - Other - Text,Please type your full name below for credit,What would you change?,\
Would you recommend us? - Group,Would you recommend us?,Timing - First Click
"""
QUALTRICS_IDS = ",".join(
    f'"{{""ImportId"":""{name}""}}"'
    for name in (
        *("startDate", "endDate", "status", "ipAddress", "progress", "duration", "finished"),
        *("recordedDate", "_recordId", "QID1_1", "QID2", "QID2_4_TEXT", "QID3_TEXT", "QID4_TEXT"),
        *("QID5_NPS_GROUP", "QID5", "QID6_FIRST_CLICK"),
    )
)
QUALTRICS_ROWS = """\
2026-03-02 10:00:00,2026-03-02 10:04:00,IP Address,192.0.2.4,100,240,True,2026-03-02 10:04:01,\
R_1aaaaaaaaaaaaaa,Extremely useful,Other,I mostly watch the recordings,Ana Ruiz,Shorter readings,\
Promoter,10,3
2026-03-02 11:00:00,2026-03-02 11:01:00,IP Address,192.0.2.5,100,60,True,2026-03-02 11:01:01,\
R_2bbbbbbbbbbbbbb,Slightly useful,On campus,,bo li,nothing,Detractor,5,4
"""
SURVEYMONKEY = """\
Respondent ID,Collector ID,Start Date,End Date,IP Address,Email Address,First Name,Last Name,\
Custom Data 1,How far do you agree?,,What did you use?,,,What worked?
,,,,,,,,,The aims were clear,Marking was fair,The notes on the course page,Videos,\
Other (please specify),Open-Ended Response
114000000001,4100,03/14/2026 10:00:00 AM,03/14/2026 10:02:00 AM,192.0.2.1,,,,,Agree,Disagree,\
The notes on the course page,,,Labs
114000000002,4100,03/02/2026 10:00:00 AM,03/02/2026 10:02:00 AM,192.0.2.2,,,,,Strongly Agree,\
Agree,,Videos,a friend's notes,The tutor answers quickly.
"""
CANVAS = """\
name,id,sis_id,section,section_id,section_sis_id,submitted,attempt,\
5501: The workload was manageable.,0.0,5502: What helped you learn?,0.0,n correct,n incorrect,score
Ana Ruiz,71,S900071,BIO 1 A,12,BIO1A,2026-03-02 10:00:00 UTC,1,Somewhat agree,0.0,\
<p>Drawing the cycles &amp; labelling them.</p>,0.0,0,2,3.0
Bo Li,72,S900072,BIO 1 A,12,BIO1A,2026-03-02 11:00:00 UTC,1,Strongly disagree,0.0,flash cards,0.0,\
0,2,5.0
"""
CANVAS_NEW_QUIZZES = """\
Name,ID,SISID,SectionIDs,SectionNames,Submitted,ElapsedTime,Attempt,ItemID,ItemType,\
What is still unclear?,EarnedPoints,Status,NumberOfCorrect,NumberOfIncorrect,NoResponse,\
PointsPossible,OverallScore
Ana Ruiz,71,S9,12,BIO 1 A,2026-03-02 10:00:00 UTC,00:03:10,1,88,essay,\
I cannot tell the two cycles apart.,3,Graded,1,0,0,3,3
"""
FEEDBACK = """\
"Response number","(pace) How was the pace?","What should change?"
1,Good,"Q&amp;A is slow.      It isn&#039;t answered."
2,"Very poor","'=less theory"
"""
FEEDBACK_IN_GERMAN = """\
"Vollständiger Name",Gruppen,E-Mail-Adresse,Datum,"Was war gut?"
"Jörg Lang","Gruppe A",j@uni.example,"Montag, 2. März 2026, 15:07","Die Übungen waren sehr gut."
"Mia Roth","Gruppe A",m@uni.example,"Dienstag, 3. März 2026, 09:00","Ich mag die vielen Beispiele."
"""
QUESTIONNAIRE = """\
Response,Submitted on:,Institution,Department,Course,Group,ID,Full name,Username,Q01_day,\
Q02_used->Notes,Q03_rate->Pace,Q04_remarks
7,03/02/2026 10:00:00,,,Cell Biology,,,Anonymous1,,1 : Tuesday,1,4,The labs run over time.
8,04/02/2026 10:00:00,,,Cell Biology,,,Anonymous2,,3 : Friday,0,2,
"""
HOME_MADE = """\
Student,Course,Instructor,Week,Lectures,Score,Tutor's name
Ana Ruiz,4,She explains things well and is patient.,3,too fast for me,8,Dr Kim Ode
Bo Li,5,He never replies to my emails.,4,I like the examples a lot,6,Dr Lee Park
"""
EXPORTS = {
    "google": (GOOGLE, 3, "dioiirrcccct"),
    "microsoft": (MICROSOFT, 3, "iddiioooroocrt"),
    "qualtrics": (f"{QUALTRICS_LABELS}{QUALTRICS_IDS}\n{QUALTRICS_ROWS}", 2, "ddoiooodirctitoro"),
    "qualtrics without ids": (QUALTRICS_LABELS + QUALTRICS_ROWS, 2, "ddoiooodirctitoro"),
    "surveymonkey": (SURVEYMONKEY, 2, "iiddiiiiirrcctt"),
    "canvas": (CANVAS, 2, "iiiiiidorotoooo"),
    "canvas new quizzes": (CANVAS_NEW_QUIZZES, 1, "iiiiidooootooooooo"),
    "feedback": (FEEDBACK, 2, "irt"),
    "feedback in german": (FEEDBACK_IN_GERMAN, 2, "iiidt"),
    "questionnaire": (QUESTIONNAIRE, 2, "idiioiiiicurt"),
    "home-made": (HOME_MADE, 2, "irtotri"),
}


def survey_of(text):
    (survey,) = read_file(text.encode(), "export.csv").batch.surveys
    return survey


def kind_of(heading, cells):
    out = io.StringIO()
    csv.writer(out).writerows([["text", heading], *(["Fine.", cell] for cell in cells)])
    return read_file(out.getvalue().encode(), "a.csv").columns[1].kind


@pytest.mark.parametrize("tool", EXPORTS)
def test_columns_are_told_apart(tool):
    text, responses, kinds = EXPORTS[tool]
    reading = read_file(text.encode(), "export.csv")
    assert "".join(column.kind[0] for column in reading.columns) == kinds
    assert reading.responses == responses
    assert reading.positions("text") == [n for n, kind in enumerate(kinds) if kind == "t"]
    assert reading.positions("rating") == [n for n, kind in enumerate(kinds) if kind == "r"]
    (survey,) = reading.batch.surveys
    assert survey.closed and not survey.complete
    for identifier in ("192.0.2", "R_1aaa", "114000000001", "S900071", "BIO 1 A", "Kim Ode"):
        assert identifier not in repr(reading.batch)


def test_named_respondents_become_authors_and_names_to_mask():
    batch = read_file(GOOGLE.encode(), "export.csv").batch
    first = batch.surveys[0].responses[0]
    assert str(first.author) == "file:ana@uni.example"
    assert first.submitted == datetime(2026, 3, 2, 13, 5, 9, tzinfo=timezone(timedelta(hours=1)))
    assert batch.student_names == {"Ana Ruiz", "Cy Tran"}


@pytest.mark.parametrize("text", [MICROSOFT, QUESTIONNAIRE])
def test_anonymous_is_nobody(text):
    assert {response.author for response in survey_of(text).responses} == {None}


def test_canvas_questions_and_answers_are_clean():
    survey = survey_of(CANVAS)
    assert [(q.text, q.scale) for q in survey.questions] == [
        ("The workload was manageable.", (1, 5)),
        ("What helped you learn?", None),
    ]
    first = survey.responses[0]
    assert (scores_of(survey, first), first.texts) == (
        {0: 4},
        {1: "Drawing the cycles & labelling them."},
    )
    assert first.submitted == datetime(2026, 3, 2, 10, tzinfo=UTC)


def test_two_rows_of_headings_make_one_question():
    assert [q.text for q in survey_of(SURVEYMONKEY).questions][:2] == [
        "How far do you agree? - The aims were clear",
        "How far do you agree? - Marking was fair",
    ]


def test_moodles_escaping_is_undone():
    survey = survey_of(FEEDBACK)
    assert survey.questions[0].text == "How was the pace?"
    answers = [response.texts[1] for response in survey.responses]
    assert answers == ["Q&A is slow.\nIt isn't answered.", "=less theory"]


def test_moodles_dates():
    assert survey_of(QUESTIONNAIRE).responses[0].submitted == datetime(2026, 2, 3, 10)
    assert survey_of(FEEDBACK_IN_GERMAN).responses[0].submitted == datetime(2026, 3, 2, 15, 7)


def test_a_qualtrics_response_that_was_finished_later_keeps_its_key():
    whole = QUALTRICS_LABELS + QUALTRICS_ROWS
    before, after = survey_of(whole.replace("Shorter readings", "")), survey_of(whole)
    assert [r.key for r in before.responses] == [r.key for r in after.responses]


@pytest.mark.parametrize(
    ("heading", "cells", "kind"),
    [
        ("Why did you take this course?", ["It is required for my degree", "Interest"] * 6, "choice"),
        ("Did the feedback help?", ["Yes", "No", "Yes"], "choice"),
        ("What did you like most?", ["Labs, Lectures", "Labs", "Lectures, Quizzes", "Quizzes"], "choice"),
        ("What did you like most?", ["labs", "the tutor", "quizzes"], "text"),
        ("Any comments?", ["good", "Good", "n/a"], "text"),
        ("What should change?", ["The pace is too fast.", "More examples, please."] * 30, "text"),
        ("Any suggestions?", ["no"] * 40 + [f"Please post week {n} earlier" for n in range(6)], "text"),
        ("Do you have any concerns?", ["No", "no", "The exam is too close to the project"], "text"),
        ("Is there anything else?", ["more labs", "thanks!", "no"], "text"),
        ("Muddiest point", ["recursion", "pointers", "big O", "malloc", "the stack"], "unsure"),
        ("课程建议", ["老师讲得太快了，跟不上", "希望多一些练习题目和答案"], "text"),
        ("Did the tutor know your name?", ["Yes", "No"], "choice"),
        ("How many lectures did you attend?", ["3", "5", "4"], "choice"),
        ("What year are you in?", ["1", "2", "3"], "identifier"),
        ("What is your major?", ["history", "physics and some maths"], "identifier"),
        ("Code", ["s1234567", "s7654321"], "identifier"),
        ("Where can we reach you?", ["a@uni.example", "b@uni.example"], "identifier"),
        ("Upload your work", ["https://files.example/a", "https://files.example/b"], "other"),
        ("How was the difficulty?", ["Too easy", "About right", "Too hard"], "choice"),
        ("The feedback on my work was useful", ["Agree", "Disagree", "Agree"], "rating"),
        ("The course improved my skills", ["Agree", "Strongly agree"], "rating"),
        ("Lectures", ["4", "5", "N/A", "3"], "rating"),
        ("Which topics are you struggling with?", ["I get lost in the proofs", "limits"], "text"),
    ],
)  # fmt: skip
def test_kinds(heading, cells, kind):
    assert kind_of(heading, cells) == kind


@pytest.mark.parametrize(
    ("heading", "cells", "scores", "scale"),
    [
        ("Aims", "Strongly disagree|disagree|Neither|Agree|Strongly Agree", [1, 2, 3, 4, 5], (1, 5)),
        ("Aims", "Disagree|Somewhat disagree|Somewhat agree|Agree", [2, 3, 5, 6], (1, 7)),
        ("Aims", "Definitely disagree|Mostly agree|Not applicable", [1, 4, None], (1, 5)),
        ("Labs", "Poor|Fair|Good|Very good|Excellent", [1, 2, 3, 4, 5], (1, 5)),
        ("Labs", "Not at all useful|Slightly useful|Moderately useful|Very useful", [1, 2, 3, 4], (1, 5)),
        ("Labs", "Not at all difficult|Very difficult|Extremely difficult", [None] * 3, None),
        ("Labs", "Much worse|About the same|Better", [1, 3, 4], (1, 5)),
        ("Labs", "Never|Sometimes|Always", [1, 3, 5], (1, 5)),
        ("Labs", "1 - Strongly agree|2|5 - Strongly disagree", [1, 2, 5], (1, 5)),
        ("Labs", "Excellent (5)|Poor (2)", [5, 2], (1, 5)),
        ("Labs", "Strongly agree|9|6|Strongly disagree", [10, 9, 6, 1], (1, 10)),
        ("Labs", "Excellent|4|2", [5, 4, 2], (1, 5)),
        ("Labs", "Very useful|Somewhat useful|Not useful|I never went", [4, 3, 1, None], (1, 5)),
        ("Labs", "4/10|5/10", [4, 5], (1, 10)),
        ("Labs", "4,5|3|-99", [4.5, 3, None], None),
        ("Rate the labs from 0 to 10", "3|4", [3, 4], (0, 10)),
        ("Labs (1 = poor, 7 = superb)", "3|4", [3, 4], (1, 7)),
        ("Rate the labs in weeks 1-3", "2|3", [2, 3], None),
        ("Rate the labs", "4|4", [4, 4], None),
        ("Labs", "1|2|3", [1, 2, 3], None),
        ("Labs", "1|4|6", [1, 4, 6], None),
        ("Labs", "0|2|4", [0, 2, 4], None),
        ("Labs", "0|1|5" + "|4" * 7, [0, 1, 5] + [4] * 7, (0, 5)),
        ("Labs", "0|1|10" + "|8" * 7, [0, 1, 10] + [8] * 7, (0, 10)),
        ("Rate the labs from 1 to 5", "0|9" + "|4" * 18, [None] * 20, None),
        ("Rate the labs of week 1-3", "1|4|5", [None] * 3, None),
        ("Labs", "2 - Agree|4 - Disagree", [2, 4], (1, 5)),
        ("Labs", "1.0E+00|2,0E+00|5e+00", [1, 2, 5], (1, 5)),
        ("How often do you prepare?", "I never prepare|I prepare if I have time|I always prepare|I always prepare|I never prepare|I never prepare", [None] * 6, None),
    ],
)  # fmt: skip
def test_scales(heading, cells, scores, scale):
    survey = survey_of(f"text\t{heading}\n" + "".join(f"Fine.\t{c}\n" for c in cells.split("|")))
    assert [scores_of(survey, response).get(1) for response in survey.responses] == scores
    assert survey.questions[1].scale == scale


def test_a_question_learns_where_its_scale_starts_from_one_that_ends_alike():
    survey = survey_of("Labs,Talks,Length,Notes\n1,3,1,3\n5,5,3,4\n2,4,2,4\n")
    assert [q.scale for q in survey.questions] == [(1, 5), (1, 5), None, None]


@pytest.mark.parametrize("line", ["```", "~~~", "-----", "\x1a"])
def test_a_stray_last_line_is_no_response(line):
    assert survey_of(f"{GOOGLE}{line}\n") == survey_of(GOOGLE)


@pytest.mark.parametrize("line", ["```csv", "sep=,"])
def test_a_stray_first_line_is_no_heading(line):
    assert survey_of(f"{line}\ntext\nToo fast.\n") == survey_of("text\nToo fast.\n")


shared = pytest.mark.skipif("BACKROW_SHARED" not in os.environ, reason="needs BACKROW_SHARED")


def read_shared(*path):
    return read_file(Path(os.environ["BACKROW_SHARED"], *path).read_bytes(), path[-1])


@shared
def test_real_exports_read_as_their_manifest_says():
    manifest = Path(os.environ["BACKROW_SHARED"], "exports", "manifest.json")
    for file in json.loads(manifest.read_text())["files"]:
        reading = read_shared("exports", file["file"])
        found = {
            "responses": reading.responses,
            "free_text": reading.positions("text"),
        }
        assert file | found == file
        rated = set(reading.positions("rating"))
        assert rated <= set(file["ratings"]) <= rated | set(reading.positions("choice"))
        assert {reading.columns[n].kind for n in file["identifiers"]} == {"identifier"}


@shared
@pytest.mark.parametrize(
    ("names", "responses", "text", "ratings"),
    [
        ("feedback1_anonymous_responses.csv feedback1_anonymous_responses.xlsx", 11, [7, 8, 9], [2]),
        ("feedback2_mixed_anonymous_responses.csv", 3, [1], []),
        ("feedback2_mixed_named_responses.csv", 3, [4], []),
        ("feedback3_named_responses.csv feedback3_named_responses.xlsx", 7, [7, 8], [5]),
        ("forum2.csv forum2.json forum2.xlsx", 11, [9], []),
        ("forum2_striphtml_humandates.csv", 11, [9], []),
        ("forum8.csv", 4, [9], []),
        ("questionnaire1.csv", 4, [11, 17], [15, 16]),
    ],
)  # fmt: skip
def test_real_moodle_downloads(names, responses, text, ratings):
    first, *others = (read_shared("moodle", "exports", name) for name in names.split())
    assert (first.responses, first.positions("text"), first.positions("rating")) == (
        responses,
        text,
        ratings,
    )
    assert all(other.batch == first.batch for other in others)


@shared
@pytest.mark.parametrize(
    ("name", "advice"),
    [("feedback1_analysis.xlsx", "Responses"), ("forum2_empty_default_dates.json", "Posts from")],
)
def test_real_moodle_downloads_that_hold_no_responses(name, advice):
    with pytest.raises(BackrowError, match=advice):
        read_shared("moodle", "exports", name)
