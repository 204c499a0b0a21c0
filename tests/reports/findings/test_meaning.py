"""Questions that are answered by meaning, with the shipped model. The comments are invented."""

from contextlib import closing

import pytest

from bot.models import load_analyzer
from domain.query import Query
from domain.survey import Option, Question, Response, Survey
from nlp.workers import Workers
from reports.findings.parts import Heads, Stance
from reports.findings.records import evidence
from reports.wording.answers.stances import direct_answer, no_clear_match
from store.database import Store
from store.subjects import save_subject
from tests.standins.course import StoredCourse, post

FAST = [
    "I cannot keep up because he talks so fast.",
    "Please slow down in the lectures.",
    "The lectures go by far too quickly to follow.",
]
MEETING = [
    "It was very difficult to arrange a time for our team to meet.",
    "It was hard to get the group together because our timetables clash.",
]
AI = ["I used ChatGPT to check my essay.", "Are we allowed to use Copilot in the labs?"]
OTHERS = [
    "The pace of the lectures is just right.",
    "The bus is always packed in rush hour.",
    "The tools in the workshop are blunt.",
    "The textbook costs far too much.",
    "The tutors are friendly and patient.",
    "The observatory is open on Mondays.",
    "The link to the week 3 slides gives a 404.",
]
WITHHELD = "The fucking idiot never gives us any feedback on our essays."


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    with closing(Store(tmp_path_factory.mktemp("home"))) as store:
        course = StoredCourse(store)
        course.workers = Workers(load_analyzer())
        course.add(*map(post, [*FAST, *MEETING, *AI, *OTHERS, WITHHELD]))
        options = Option("Yes"), Option("No")
        asked = ["Is the room warm enough?", "Do you know where to get help?"]
        questions = [Question(text, kind="single", options=options) for text in asked]
        responses = [Response(str(n), choices={0: ("Yes",), 1: ("No",)}) for n in range(5)]
        course.add(Survey("s", "Survey", questions, responses, closed=True))
        yield course


def quoted(finding, kind="negative"):
    shown = evidence(finding)
    causes = [cause for s in shown.sections if s.kind == kind for cause in s.causes]
    return {
        quote.text
        for quotes in (shown.quotes.shown, *(c.quotes for c in causes))
        for quote in quotes
    }


@pytest.mark.parametrize(
    ("question", "found"),
    [
        ("Am I rushing?", FAST),
        ("was scheduling group meetings a problem?", MEETING),
        ("any broken links?", OTHERS[-1:]),
    ],
)
def test_a_point_is_found_in_other_words_and_not_by_a_shared_one(course, question, found):
    finding = course.ask(question, in_full=True)
    assert quoted(finding) == set(found)
    assert finding.stance.against.students == len(found)


def test_the_answer_opens_with_a_count_of_students(course):
    title, opening, *_ = course.says("Am I rushing?").splitlines()
    assert title.startswith("Am I rushing? ·") and "3 students raise this" in opening


def test_where_nothing_matches_it_says_so_and_what_is_withheld_is_not_counted(course):
    for question in ("are the exams too hard?", "do they get comments on their written work?"):
        assert "No clear match was found" in course.says(question)


def test_the_closed_question_on_the_point_is_shown(course):
    finding = course.ask("do they know who to ask for support?")
    assert [rating.question.number for rating in finding.ratings.shown] == [2]


def test_a_subject_is_found_by_its_acronym_and_an_own_one_by_its_examples(course):
    assert quoted(course.ask("use of AI tools", in_full=True)) == set(AI)
    save_subject(course.store, course.name, "affordability", ["The set book is too expensive."])
    assert quoted(course.ask("comments on affordability", in_full=True)) == {OTHERS[3]}


@pytest.mark.parametrize(
    ("against", "favour", "is_feared", "lead"),
    [
        (0, 2, False, "Little to go on"),
        (0, 9, False, "Well spoken of"),
        (5, 40, False, "Mostly good, though not for all"),
        (5, 40, True, "Yes, for some"),
        (30, 4, True, "Yes"),
        (1, 0, True, "A problem for a few"),
        (5, 6, False, "Views differ"),
        (9, 1, False, "Mostly a problem"),
    ],
)
def test_a_verdict_rests_on_what_was_found(against, favour, is_feared, lead):
    stance = Stance(*(Heads(n, n) for n in (against, favour, against + favour, 100)))
    query = Query("why", polarity="negative", names_a_fear=True) if is_feared else Query("summary")
    assert direct_answer(stance, query).runs[0].text == f"{lead}: "


def test_praise_alone_is_no_answer_to_a_fear():
    stance = Stance(*(Heads(n, n) for n in (0, 40, 40, 100)))
    assert direct_answer(stance, Query("why", polarity="negative")) == no_clear_match()


def test_what_is_said_of_a_thing_is_not_said_of_each_side_of_it(course):
    assert "No clear match was found" in course.says("complaints about lecture copyright")
    assert quoted(course.ask("complaints about lecture speed", in_full=True)) >= set(FAST)


def test_a_complaint_is_no_yes_for_a_thing_that_nobody_names(course):
    said = course.says("are the geology lectures too fast?")
    assert "No clear match was found" in said and any(text in said for text in FAST)


def test_a_wish_is_found_however_it_is_asked_about(course):
    plain, counted = (
        f"{opening} slower lectures?" for opening in ("do they want", "how many asked for")
    )
    assert (
        quoted(course.ask(counted, in_full=True))
        == quoted(course.ask(plain, in_full=True))
        != set()
    )


def test_the_largest_problems_stand_beside_the_requests(course):
    (problems,) = course.ask("any suggestions?").asides
    assert problems.kind == "negative" and problems.causes


def test_complaints_say_yes_only_to_a_question_that_names_one(course):
    assert "Yes: 3 students" in course.says("are the lectures too fast?")
    assert "Yes" not in course.says("do I go slowly enough?")


def test_a_sentence_with_the_question_s_words_is_shown_though_it_is_not_counted(course):
    said = course.says("is the observatory too cold?")
    assert OTHERS[-2] in said.partition("Not counted")[2]


def test_a_closed_question_on_the_point_comes_first(course):
    lines = [line for line in course.says("is the room warm enough?").splitlines() if line]
    assert lines[2].startswith("Is the room warm enough? · 5 answers")


def test_a_question_on_how_a_subject_went_takes_in_all_that_is_said_of_it(course):
    assert quoted(course.ask("do they like the textbook?", in_full=True)) == {OTHERS[3]}
