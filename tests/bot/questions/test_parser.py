import subprocess
import sys
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.questions.examples import read_examples
from bot.questions.kinds import KINDS
from bot.questions.parser import MAX_LENGTH, MOST_PAGES, parse
from domain.errors import BackrowError
from domain.labels import AREA_OF_TOPIC, AREAS, TOPICS
from domain.query import LAST_QUESTION, Query, Subject
from lexicons.stems import has_any
from lexicons.subjects import known_subjects, subject

TODAY = date(2026, 11, 25)
STARTS = date(2026, 9, 21)
COURSES = ("STAT101", "BIO-200")
SETS = sorted((Path(__file__).parent).glob("*.txt"))
ROOT = Path(__file__).parents[3]


def ask(text, previous=None):
    return parse(text, TODAY, courses=COURSES, starts=STARTS, previous=previous)


def cases(path):
    for line in path.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            question, *reading = (cell.strip() for cell in line.split("|"))
            yield question, reading + [""] * (4 - len(reading))


def reading_of(thread):
    query = None
    for text in thread.split(" >> "):
        query = ask(text, query)
    sign = {"negative": "-", "positive": "+", "neutral": "0", None: ""}[query.polarity]
    days = [
        "" if day == date.min else day.isoformat().removeprefix("2026-")
        for day in (query.since, query.until)
        if day
    ]
    number = "last" if query.question_number == LAST_QUESTION else query.question_number
    rest = {"source": query.source, "question": number, "course": query.course}
    marks = [f"{name}={value}" for name, value in rest.items() if value]
    return [
        query.intent + sign,
        query.subject.name if query.subject else "",
        "..".join(days),
        " ".join(marks + ["unanswered"] * query.unanswered),
    ]


def misread(path):
    return {q: got for q, expected in cases(path) if (got := reading_of(q)) != expected}


# The parser is not fitted to the first two, whose figures docs/questions.md gives.
@pytest.mark.parametrize(("name", "percent"), [("held_out", 90), ("natural", 60), ("narrowed", 98)])
def test_questions_are_understood(name, percent):
    path = Path(__file__).with_name(f"{name}.txt")
    wrong = misread(path)
    assert 100 * len(wrong) <= (100 - percent) * len(list(cases(path))), wrong


def test_every_heading_of_the_examples_is_a_kind_and_no_example_is_under_two():
    examples = read_examples()
    assert {example.kind for example in examples} == KINDS.keys() - {"risk"}
    kinds = {(tuple(example.words), example.kind) for example in examples}
    assert len(kinds) == len(dict(kinds))


@pytest.mark.parametrize(
    ("text", "intent", "is_on_a_point"),
    [
        ("was scheduling group meetings a problem?", "why", True),
        ("Do they know why they lost marks?", "summary", True),
        ("do I teach well?", "summary", True),
        ("give me a 4 sentence summary", "summary", False),
        ("what should I keep doing?", "why", False),
        ("how many students responded?", "responses", False),
        ("What is broken?", "faults", False),
        ("what's the most urgent thing right now?", "urgent", False),
    ],
)
def test_what_teachers_really_ask(text, intent, is_on_a_point):
    query = ask(text)
    assert (query.intent, bool(query.point)) == (intent, is_on_a_point)
    assert is_on_a_point or not query.subject


def test_a_point_is_the_question_without_what_narrows_it():
    assert ask("Hi! Was I rushing last week in STAT101?").point == "Was I rushing"


def test_an_event_is_neither_a_date_nor_the_subject():
    query = ask("any complaints about the labs since the midterm?")
    assert (query.subject.name, query.since, query.notice) == ("labs", None, "undated")


@pytest.mark.parametrize("text", ["tell me more about 2", "expand on the second one"])
def test_a_number_opens_a_cause_of_the_answer_before(text):
    before = ask("what do they like about the labs?")
    assert ask(text, before) == replace(before, cause_number=2)


def test_every_topic_and_area_is_a_subject():
    for topic in TOPICS:
        assert topic in subject(topic).topics
    for area in AREAS:
        assert set(subject(area).topics) == {t for t in TOPICS if AREA_OF_TOPIC[t] == area}


def test_every_known_subject_can_be_asked_about_by_its_name():
    for known in known_subjects():
        if known.name != "course":
            assert ask(f"why negative on {known.name}?").subject == known


def test_lectures_gather_their_teaching_but_not_the_labs():
    lectures = ask("why negative on Lecutres").subject
    assert lectures.topics == ("teaching",)
    assert {"lecture", "recording", "slides"} <= set(lectures.terms)
    assert {"lab", "tutorial", "seminar", "ta"} <= set(lectures.rivals)
    assert not subject("quizzes").topics


@pytest.mark.parametrize("name", ["SPSS", "R", "Slido", "stata", "Canva", "lecterns", "lab 2"])
def test_an_unknown_subject_is_not_corrected(name):
    assert ask(f"why negative on {name}").subject.terms[0] == name.lower()


@pytest.mark.parametrize("name", ["scopus", "ratios", "grepl", "Lectora", "Y", "Will", "IT"])
def test_a_word_after_about_is_not_mended_into_a_cue(name):
    assert ask(f"what do they say about {name}").subject.name == name


@pytest.mark.parametrize(
    ("text", "intent", "name"),
    [
        ("who mentions boring", "search", "boring"),
        ("tell me about problems in the labs", "why", "labs"),
        ("are complaints about parking increasing", "trend", "parking"),
        ("SPSS is new to them, any complaints?", "why", "SPSS"),
        ("how hard is the exam", "summary", "exam"),
    ],
)
def test_a_word_is_a_cue_or_a_subject_by_its_place(text, intent, name):
    assert (ask(text).intent, ask(text).subject.name) == (intent, name)


@pytest.mark.parametrize(
    ("name", "on_it", "not_on_it"),
    [
        ("pace", "I can't keep up", "Keep up the good work"),
        ("communication", "Poor communication all term", "A friendly community"),
        ("TAs", "The demonstrators were kind", "She demonstrates each step"),
        ("practicals", "The practicals are fun", "The practice exam was fair"),
        ("explanations", "He explains things well", "Please explain your answer"),
    ],
)
def test_a_term_does_not_match_its_lookalike(name, on_it, not_on_it):
    assert has_any(on_it, subject(name).terms)
    assert not has_any(not_on_it, subject(name).terms)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("summarise question 2 of the mid-term survey", ["Mid-term survey"]),
        ("the midterm survey, question 2", ["Mid-term survey"]),
        ("tell me about the mid-term feedback", ["Mid-term survey"]),
        ("what did the week 1 check in say", ["Week 1 check-in"]),
        ("complaints in the check-in", ["Week 1 check-in", "Week 10 check-in"]),
        ("summarise the labs survey", ["Labs"]),
        ("how was the midterm", None),
        ("why negative on labs", None),
        ("summarise the survey", None),
    ],
)
def test_a_survey_is_named_by_words_of_its_title(text, meant):
    titles = ["Mid-term survey", "Week 1 check-in", "Week 10 check-in", "Labs"]
    query = parse(text, TODAY, surveys=titles, starts=STARTS)
    assert (query.survey and list(filter(query.covers_survey, titles))) == meant
    assert not (meant and (query.subject or query.since))


@pytest.mark.parametrize(
    ("text", "name", "excluded"),
    [
        ("complaints except lectures", None, "lectures"),
        ("complaints, not lectures", None, "lectures"),
        ("complaints that aren't about the lectures", None, "lectures"),
        ("anything other than the audio?", None, "audio"),
        ("apart from SPSS, what are they complaining about?", None, "SPSS"),
        ("what do they like besides labs and tutorials", None, "labs and tutorials"),
        ("complaints about lectures other than pace", "lectures", "pace"),
        ("what are they saying about lectures and not the slides", "lectures", "slides"),
    ],
)
def test_an_exception_is_never_taken_for_the_subject(text, name, excluded):
    query = ask(text)
    assert (query.subject and query.subject.name, query.excluded.name) == (name, excluded)


def test_an_exception_may_be_the_subject_of_the_question_before():
    query = ask("and apart from audio?", ask("why negative on audio"))
    assert (query.intent, query.subject, query.excluded.name) == ("why", None, "audio")


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("complaints apart from last week", None),
        ("complaints other than on slack", None),
        ("is anyone at risk", "risk"),
        ("has anyone mentioned self-harm this week?", "risk"),
        ("who said the lectures were boring?", "author"),
        ("which student wrote that", "author"),
        ("what do the students who rated 1 or 2 say?", "subgroup"),
        ("write my lecture for me", "beyond"),
        ("labs vs lectures", "two_subjects"),
        ("compare SPSS and Stata", "two_subjects"),
        ("which is worse, labs or lectures?", "two_subjects"),
        ("compare forum and slack", "two_subjects"),
        ("which questions does the survey have", "outline"),
        ("which questions are there", "outline"),
        ("list the questions", "outline"),
        ("what did the survey ask?", "outline"),
        ("what are the question numbers", "outline"),
        ("more", "no_more"),
    ],
)
def test_what_is_not_answered_gets_its_notice_or_examples(text, notice):
    assert ask(text) == Query("help", notice=notice)


def test_two_surveys_are_compared():
    titles = ["Mid-term survey", "Weekly check-in"]
    query = parse("compare the mid-term survey with the check-in", TODAY, surveys=titles)
    assert (query.intent, query.survey, query.other_survey) == (
        "changes",
        "midtermsurvey",
        "checkin",
    )


def test_more_turns_a_few_pages_and_a_follow_up_starts_again():
    query = ask("why negative on labs")
    for text in ("more", "Show me the rest.", "what else?", "and more reasons please"):
        query = ask(text, query)
    assert (query.subject.name, query.more) == ("labs", MOST_PAGES)
    assert ask("more", query).notice == "no_more"
    assert ask("and last week?", query).more == 0


def test_a_person_is_found_without_the_title():
    assert ask("who mentions Dr. Okafor?").subject == Subject(
        "Dr Okafor", ("okafor",), as_written=True
    )


def test_a_quotation_is_searched_for_as_written():
    assert ask('find "lectures"').subject == Subject("lectures", ("lectures",), as_written=True)


def test_two_subjects_are_not_each_others_rivals():
    both = ask("complaints about lectures and labs").subject
    assert {"lecture", "lab"} <= set(both.terms)
    assert "lab" not in both.rivals


def test_a_month_is_the_latest_that_has_begun():
    query = parse("complaints between November and January", date(2027, 1, 2))
    assert (query.since, query.until) == (date(2026, 11, 1), date(2027, 1, 31))


def test_weeks_need_the_first_day_and_the_term_does_not():
    assert parse("summary of this term", TODAY).since == date.min
    with pytest.raises(BackrowError, match="starts"):
        parse("summary of week 3", TODAY)


def test_an_impossible_date_is_refused():
    with pytest.raises(BackrowError, match="not in the calendar"):
        ask("complaints since 31 February")


def test_a_long_question_is_refused_without_being_repeated():
    assert ask("labs".ljust(MAX_LENGTH)).intent == "search"
    with pytest.raises(BackrowError, match="limit is 500") as refusal:
        ask("labs".ljust(MAX_LENGTH + 1))
    assert "labs" not in str(refusal.value)


def test_the_parser_imports_nothing_slow():
    code = "import sys, bot.questions.parser; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"dateparser", "onnxruntime", "nltk", "textblob"} & set(loaded)


QUESTIONS = [question for path in SETS for question, _ in cases(path)]
WORDS = sorted({word for question in QUESTIONS for word in question.split()})
TIMES = "since before after between and to than last week weeks may feb 0 3 29 31 999 all time ago"
TEXTS = st.one_of(
    st.text(max_size=MAX_LENGTH + 20),
    st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join),
    st.lists(st.sampled_from(TIMES.split()), max_size=8).map(" ".join),
)
DAYS = st.dates(date(2000, 1, 1), date(2100, 1, 1))


@given(TEXTS, DAYS, st.none() | DAYS, st.none() | st.sampled_from(QUESTIONS).map(ask))
def test_any_text_gives_a_sound_query_or_a_refusal(text, today, starts, previous):
    try:
        query = parse(text, today, courses=COURSES, starts=starts, previous=previous)
    except BackrowError:
        return
    assert (query.since is None) == (query.until is None)
    assert query.since is None or query.since <= query.until
    if (query.intent, query.polarity) != ("trend", "positive"):
        assert (query.polarity is not None) == (query.intent == "why")
    assert query.subject or query.intent != "search"
    assert query.subject is None or query.subject.terms or query.subject.topics


@given(st.sampled_from(QUESTIONS))
def test_a_greeting_and_thanks_change_nothing(text):
    assert ask(f"hi, {text}, thanks").intent == ask(text).intent


def test_nothing_is_a_call_for_help():
    assert ask("") == Query("help")


@pytest.mark.parametrize(
    ("question", "polarity", "is_open"),
    [
        ("do students want subtitles?", "negative", False),
        ("should I give more hints?", "negative", False),
        ("is Java a good choice?", None, False),
        ("do they like the podcasts?", None, False),
        ("did their drawing get better?", None, False),
        ("do they prefer slides or chalk?", None, True),
    ],
)
def test_a_point_is_feared_only_where_complaints_would_answer_yes(question, polarity, is_open):
    query = ask(question)
    assert query.point and (query.polarity, query.is_open) == (polarity, is_open)


def test_a_numbered_thing_is_found_by_its_ordinal_too():
    assert subject("quiz 1").terms == ("quiz 1", "first quiz")


def test_a_source_that_a_point_is_about_does_not_narrow_it():
    assert ask("do they use the discussion board?").source is None


@pytest.mark.parametrize(
    ("text", "point"),
    [
        ("Some say I mumble. Is that common?", "Some say I mumble. Is that common"),
        ("I may be dull. Is that common?", "I may be dull. Is that common"),
        ("The mood is low. Why is that?", None),
        ("I banned laptops. Do they mind that?", "I banned laptops. Do they mind that"),
        ("I have a meeting soon. Is that lab too hard?", "Is that lab too hard"),
        ("Busy day, do they feel that the labs are long?", "do they feel that the labs are long"),
    ],
)
def test_a_remark_is_kept_only_if_the_question_points_back_to_it(text, point):
    assert ask(text).point == point


@pytest.mark.parametrize(
    "text",
    [
        "How many of the students asked for diagrams?",
        "Has anyone asked for a field trip?",
        "Do they want more breaks or are there enough?",
    ],
)
def test_a_wish_is_answered_by_requests_and_not_by_praise(text):
    query = ask(text)
    assert (query.polarity, query.counting) == ("negative", text.startswith("How many"))


@pytest.mark.parametrize(
    ("text", "name"),
    [("Should I replace Matlab?", "Matlab"), ("What happened with milestone 2?", "milestone 2")],
)
def test_a_name_or_a_numbered_thing_is_found_as_written(text, name):
    assert ask(text).subject == replace(subject(name), as_written=True)


@pytest.mark.parametrize("text", ["what should we not alter?", "what would they never change"])
def test_what_not_to_change_is_what_they_like(text):
    assert ask(text).polarity == "positive"
