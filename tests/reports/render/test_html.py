import json
import re

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from bot.cli import main
from domain.course import Course
from domain.survey import Question, Response, Survey
from reports.render.html.report import render_report
from reports.render.html.sentences import LabelledSentence
from reports.render.html.vocabulary import Vocabulary
from store.database import Store
from store.writing.corrections import hide
from store.writing.courses import save_courses
from tests.standins.course import NOW, StoredCourse, post, survey

FAST, CLEAR = "The lectures are too fast.", "The labs are very clear."


def html(course):
    return render_report(course.store, course.name, NOW.date())


def text_of(course, selector):
    return " ".join(LexborHTMLParser(html(course)).css_first(selector).text(separator=" ").split())


def data_of(course):
    return json.loads(LexborHTMLParser(html(course)).css_first("#data").text())


def posts(text, times, **fields):
    return [post(text, **fields) for _ in range(times)]


def rated(questions, texts, rating=4):
    responses = [Response(f"r{n}", texts, {0: rating}) for n in range(20)]
    return Survey("rated", "Final survey", questions, responses, closed=True)


def sentence(text, sentiment="negative", times=1):
    return LabelledSentence(text, sentiment, "opinion", "", "forum", times)


def test_it_leads_with_the_mood_and_the_causes(course):
    course.add(*posts(FAST, 15), *posts(CLEAR, 5), *posts("Please share the notes.", 5))
    assert "complaint 15 (60%) With praise 5 (20%) Text score 1.5" in text_of(course, "#mood")
    assert "Lectures are too fast 15 comments" in text_of(course, ".causes.negative")
    assert text_of(course, ".causes.positive mark") == "very clear"
    assert "Share the notes" in text_of(course, ".causes.suggestion")
    assert "Teaching 15 (75%) 5 (25%) 20" in text_of(course, "#topics")
    assert "Lecturers 15 (75%)" in text_of(course, "#areas")
    assert "not for appraisal" in text_of(course, "header")


def test_little_data_has_counts_and_no_percentages(course):
    course.add(*posts(FAST, 3), post(CLEAR))
    assert "With a complaint 3" in text_of(course, "main")
    assert "%" not in text_of(course, "main")


def test_with_nothing_released_it_says_so(course):
    course.add(survey([FAST] * 4, closed=True))
    assert "no comments to show" in text_of(course, "main")
    assert "too fast" not in html(course)


def test_ratings_alone_are_reported(course):
    course.add(rated([Question("Rate the labs", (1, 5))], {}))
    assert "Mean 4.0 on a scale of 1 to 5 20 answers 4 20" in text_of(course, "#ratings")
    assert "no comments to show yet" not in html(course)


@pytest.mark.parametrize(
    ("asked", "basis"), [("Please explain your choice.", "in question 2"), ("Comments?", "on labs")]
)
def test_a_rating_stands_beside_the_text_on_the_same_thing(course, asked, basis):
    follows = 0 if "explain" in asked else None
    course.add(
        rated([Question("Rate the labs", (1, 5)), Question(asked, follows=follows)], {1: CLEAR})
    )
    row = text_of(course, "#ratings tbody tr")
    assert f"1 to 5 20 answers 4 20 4.6 20 comments {basis}" in row


def test_a_survey_is_no_part_of_the_forums_trend(course):
    course.add(post(CLEAR, 14), *posts(FAST, 2), survey([FAST] * 9, closed=True))
    weeks = LexborHTMLParser(html(course)).css(".weeks [role=img]")
    assert [week.attributes["title"] for week in weeks] == [
        "Week of 9 Nov: 1 with praise and 0 with a complaint, of 1",
        "Week of 16 Nov: 0 with praise and 0 with a complaint, of 0",
        "Week of 23 Nov: 0 with praise and 2 with a complaint, of 2",
    ]


def test_an_earlier_run_gives_figures_and_none_of_its_words(course, store):
    StoredCourse(store, "STAT100").add(*posts("The zebra room is too cold.", 20))
    course.add(*posts(CLEAR, 3))
    save_courses(store, [Course(course.name, follows="STAT100")])
    assert "All comments 20 (100%) of 20 0.4 0 of 3" in text_of(course, "#terms")
    assert "zebra" not in html(course)


def test_an_emotion_needs_five_students(course):
    course.add(*posts(FAST, 5), *posts(CLEAR, 9, author="moodle:7"))
    assert text_of(course, "#emotions table") == "anger 5"
    assert "anger" not in json.dumps(data_of(course))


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
    assert "2 comments are counted but not quoted" in page
    assert "name" not in dict(data_of(course)["rows"])


@settings(max_examples=10)
@given(st.permutations([FAST, CLEAR, "The room is too cold.", "Why?", "Hello all.", "Fine."]))
def test_the_data_is_the_same_whoever_wrote_which_sentence(tmp_path_factory, said):
    answers = [f"{said[0]} {said[1]}", *said[2:]]
    store = Store(tmp_path_factory.mktemp("home"))
    course = StoredCourse(store)
    course.add(survey(answers, closed=True))
    assert data_of(course)["sentences"] == [
        [CLEAR, "positive", "opinion", "teaching", "survey", 1],
        [FAST, "negative", "opinion", "teaching", "survey", 1],
        ["The room is too cold.", "negative", "opinion", "facilities", "survey", 1],
        ["Fine.", "neutral", "statement", "", "survey", 1],
        ["Hello all.", "neutral", "statement", "", "survey", 1],
        ["Why?", "neutral", "question", "", "survey", 1],
    ]
    store.close()


def test_markup_stays_text_and_only_web_links_are_kept(course):
    attack = "</script><script>alert(1)</script><img src=x>"
    course.add(
        post(f"{attack} lectures are too fast", url="javascript:alert(1)", place=attack),
        post(CLEAR, url='https://moodle.example.edu/?d="1"'),
        survey([FAST] * 5, question=attack, closed=True),
    )
    page = LexborHTMLParser(html(course))
    assert len(page.css("script")) == 2
    assert not page.css("[src], link")
    assert [a.attributes["href"] for a in page.css("main a")] == [
        'https://moodle.example.edu/?d="1"'
    ]
    assert any(attack in row[0] for row in data_of(course)["sentences"])


def test_words_and_pairs_are_counted_by_stem_once_a_sentence():
    words = Vocabulary(
        [
            sentence("Lectures, lectures: too fast!", times=2),
            sentence("The lecture is too fast, and rushed."),
            sentence("Clear labs.", "positive"),
        ]
    )
    assert words.top_words("negative") == [("fast", 3), ("lectures", 3), ("rushed", 1)]
    assert words.top_pairs("negative") == [("too fast", 3)]
    assert {word.text: word.polarity for word in words.cloud()}["labs"] == "positive"
    assert ["fast", ["lectures"], ["rushed"]] in words.graph()["links"]


@given(st.lists(st.lists(st.sampled_from(["hard", "labs", "lab", "tough", "not"]) | st.text())))
def test_every_word_of_the_graph_leads_to_sentences(texts):
    graph = Vocabulary([sentence(" ".join(words)) for words in texts]).graph()
    rows = {word: set(found) for word, found in graph["rows"]}
    for word, companions, synonyms in graph["links"]:
        assert all(rows[word] & rows[other] for other in companions)
        assert all(rows[other] for other in (word, *synonyms))


def test_the_command_writes_a_file_and_a_wrong_course_leaves_it_alone(course, tmp_path):
    course.add(post(FAST))
    file = tmp_path / "report.html"
    assert CliRunner().invoke(main, ["report", "--course", "stat101", "-o", file]).exit_code == 0
    failed = CliRunner().invoke(main, ["report", "--course", "STAT10", "-o", file])
    assert failed.exit_code == 1
    assert "STAT101" in failed.output
    assert FAST in file.read_text("utf-8")
