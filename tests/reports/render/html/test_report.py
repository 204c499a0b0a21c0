import re

import pytest
from click.testing import CliRunner
from selectolax.lexbor import LexborHTMLParser

from bot.cli import main
from domain.course import Course
from domain.survey import Question, Response, Survey
from reports.render.html.report import render_report
from store.writing.corrections import hide
from store.writing.courses import save_courses
from store.writing.source_health import record_sync
from tests.standins.course import NOW, StoredCourse, picks, post, survey

FAST, CLEAR = "The lectures are too fast.", "The labs are very clear."


def html(course):
    return render_report(course.store, course.name, NOW.date())


def text_of(course, selector):
    return " ".join(LexborHTMLParser(html(course)).css_first(selector).text(separator=" ").split())


def posts(text, times, **fields):
    return [post(text, **fields) for _ in range(times)]


def rated(questions, texts, rating=4):
    responses = [Response(f"r{n}", texts, choices=picks({0: rating})) for n in range(20)]
    return Survey("rated", "Final survey", questions, responses, closed=True)


def test_it_leads_with_the_figures_and_the_causes(course):
    course.add(*posts(FAST, 15), *posts(CLEAR, 5), *posts("Hello all.", 5))
    assert "problem 15 60% Have praise 5 20% Text score 1.5" in text_of(course, ".figures")
    assert "too fast 15 comments" in text_of(course, "#problems")
    assert text_of(course, "#praise mark") == "very clear"
    assert "Teaching 15 5 20" in text_of(course, "#by-topic")
    assert "Lecturers 15" in text_of(course, "#by-area")
    assert "not for appraisal" in text_of(course, "footer")


def test_the_questions_they_have_are_questions(course):
    lost = survey(["The proofs were confusing."] * 5, "What was confusing?", closed=True)
    course.add(post("When is the exam?"), lost)
    listed = text_of(course, "#questions")
    assert "1 comment “ When is the exam? ”" in listed and "proofs" not in listed
    assert "6 comments with a question or confusion" in listed


def test_a_failing_source_is_no_all_clear(course, store):
    course.add(post(CLEAR))
    record_sync(store, course.name, "moodle", "Moodle cannot be reached.", NOW)
    assert "Moodle has not been read since 29 Nov" in text_of(course, ".notice")


def test_it_has_no_actions(course):
    course.add(post(FAST))
    page = LexborHTMLParser(html(course))
    assert [form.id for form in page.css("form")] == ["filters"]
    assert all(link.attributes["href"].startswith("#") for link in page.css("a"))


def test_little_data_has_counts_and_no_percentages(course):
    course.add(*posts(FAST, 3), post(CLEAR))
    assert "Raise a problem 3" in text_of(course, "main")
    assert "%" not in text_of(course, "main")


def test_with_nothing_released_it_says_so(course):
    course.add(survey([FAST] * 4, closed=True))
    assert "no comments to show" in text_of(course, "main")
    assert "too fast" not in html(course)


def test_ratings_alone_are_reported(course):
    course.add(rated([Question("Rate the labs", (1, 5))], {}))
    assert "Mean 4.0 on a scale of 1 to 5 20 answers 4 20" in text_of(course, "#overview")
    assert "no comments to show yet" not in html(course)


@pytest.mark.parametrize(
    ("asked", "basis"), [("Please explain your choice.", "in question 2"), ("Comments?", "on labs")]
)
def test_a_rating_stands_beside_the_text_on_the_same_thing(course, asked, basis):
    follows = 0 if "explain" in asked else None
    course.add(
        rated([Question("Rate the labs", (1, 5)), Question(asked, follows=follows)], {1: CLEAR})
    )
    row = text_of(course, ".survey article")
    assert f"1 to 5 20 answers 4 20 20 comments {basis} Praise 20" in row


def test_a_survey_is_no_part_of_the_forums_trend(course):
    course.add(post(CLEAR, 14), *posts(FAST, 2), survey([FAST] * 9, closed=True))
    weeks = LexborHTMLParser(html(course)).css(".weeks a")
    assert [week.attributes["aria-label"] for week in weeks] == [
        "1 of 1 with praise, in the week of 9 Nov",
        "2 of 2 with a problem, in the week of 23 Nov",
    ]


def test_an_earlier_run_gives_figures_and_none_of_its_words(course, store):
    StoredCourse(store, "STAT100").add(*posts("The zebra room is too cold.", 20))
    course.add(*posts(CLEAR, 3))
    save_courses(store, [Course(course.name, follows="STAT100")])
    assert "All comments 20 of 20 100% 0.4 0 of 3" in text_of(course, "#runs")
    assert "zebra" not in html(course)


def test_an_emotion_needs_five_students(course):
    course.add(*posts(FAST, 5), *posts(CLEAR, 9, author="moodle:7"))
    assert text_of(course, "#emotions ul") == "Anger 5"
    assert "anger" not in text_of(course, "#comments").lower() + text_of(course, "#filter-results")


def test_what_may_not_be_quoted_is_nowhere_in_the_file(course, store):
    course.add(
        post("Zelda Quorn thinks the lectures are too fast."),
        post("The lecturer is a fucking idiot and the walrus slides are hard to read."),
        post("I want to kill myself. The narwhal exam is too long."),
        post("The purple room is too cold."),
        student_names=frozenset({"Zelda Quorn"}),
    )
    cold = course.ask("why negative on facilities?").sections[0].causes[0].quotes[0]
    hide(store, course.name, cold.ref)
    page = html(course).lower()
    assert not re.search("zelda|quorn|walrus|narwhal|purple", page)
    assert "2 are counted but not quoted" in page
    assert "name" not in text_of(course, "#words").split()


def test_the_file_does_not_follow_the_order_in_which_students_answered(course):
    answers = [f"Lecture {number:02} is too fast." for number in range(30)]
    course.add(survey(answers, closed=True))
    page = LexborHTMLParser(html(course))
    listed = [text.text() for text in page.css(".text")]
    assert sorted(listed) == answers and listed not in (answers, answers[::-1])
    assert [mark.attributes["data-points"] for mark in page.css(".text mark")] == [
        str(place) for place in range(30)
    ]


def test_markup_stays_text_and_only_web_links_are_kept(course):
    attack = "</script><script>alert(1)</script><img src=x>"
    course.add(
        post(f"{attack} lectures are too fast", url="javascript:alert(1)", place=attack),
        post(CLEAR, url='https://moodle.example.edu/?d="1"'),
        survey([FAST] * 5, question=attack, closed=True),
    )
    page = LexborHTMLParser(html(course))
    assert len(page.css("script:not([type$=json])")) == 1
    assert not page.css("[src], link:not([href^='data:'])")
    outside = {a.attributes["href"] for a in page.css("a:not([href^='#'])")}
    assert outside == {'https://moodle.example.edu/?d="1"'}
    assert attack in page.css_first("#stored-comments").text()


def test_the_command_writes_a_file_and_a_wrong_course_leaves_it_alone(course, tmp_path):
    course.add(post(FAST))
    file = tmp_path / "report.html"
    assert CliRunner().invoke(main, ["report", "--course", "stat101", "-o", file]).exit_code == 0
    failed = CliRunner().invoke(main, ["report", "--course", "STAT10", "-o", file])
    assert failed.exit_code == 1
    assert "STAT101" in failed.output
    assert "too fast" in file.read_text("utf-8")
