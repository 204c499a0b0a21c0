"""What must hold of the shipped model. Its quality is measured by `backrow evaluate`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.models import load_analyzer
from domain.analysis import Passage
from lexicons.catalogue import catalogue
from nlp.manifest import SHIPPED
from nlp.privacy.names.tagger import WEIGHTS

PIECES = [
    "The lectures",
    "are too fast",
    ".",
    " ",
    "\n",
    "not",
    "great",
    "😀",
    "İ",
    "é\u0301",
    "[SEP]",
]


@pytest.fixture(scope="module")
def analyse():
    analyzer = load_analyzer()
    return lambda text, **context: analyzer.analyse([Passage(text, **context)])[0]


def test_all_weights_together_are_under_a_hundred_megabytes():
    assert sum(path.stat().st_size for path in [*SHIPPED.rglob("*"), WEIGHTS]) < 100e6


def test_a_sign_of_risk_is_not_drowned_by_calm_neighbours(analyse):
    calm = "The slides were clear. Labs ran on time. The textbook was worth having. "
    text = f"{calm}I cry every night and I do not see the point of living. {calm}"
    assert "wellbeing" in analyse(text, source="survey").flags


def test_both_sides_of_a_contrast_are_kept(analyse):
    opinions = analyse("The labs are great but the lectures are too fast.").opinions
    assert [(o.phrase, o.polarity) for o in opinions] == [
        ("great", "positive"),
        ("too fast", "negative"),
    ]
    assert "lectures" in opinions[1].target


def test_no_phrase_ends_inside_a_negation(analyse):
    assert "won't" in analyse("the quiz won't load").opinions[0].phrase


def test_the_survey_question_is_context(analyse):
    assert analyse("The slides", question="What helped most?").sentiment == "positive"
    assert analyse("The slides", question="What should change?").sentiment == "negative"
    assert analyse("Nothing", question="What should change?").opinions == []


def test_the_end_of_a_long_comment_is_read(analyse):
    text = "We met on Monday and went through chapter four. " * 200 + "The exam was very unfair."
    assert analyse(text).opinions[-1].end == len(text) - 1


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("ar", "المحاضرات سريعة جدا ولا أفهم شيئا."),
        ("de", "Die Vorlesung ist viel zu schnell und ich verstehe nichts."),
        ("es", "Las clases son demasiado rápidas y no entiendo nada."),
        ("fr", "Le cours va beaucoup trop vite et je ne comprends rien."),
        ("id", "Dosen menjelaskan terlalu cepat dan saya tidak paham."),
        ("ja", "授業が速すぎて、全然わかりません。"),
        ("pt", "As aulas são rápidas demais e não entendo nada."),
        ("ru", "Лекции идут слишком быстро, я ничего не понимаю."),
        ("tr", "Dersler çok hızlı ilerliyor, hiçbir şey anlamıyorum."),
        ("vi", "Thầy giảng quá nhanh, em không hiểu gì cả."),
        ("zh", "老师讲得太快了，完全听不懂。"),
    ],
)
def test_a_complaint_is_found_in_each_language(analyse, language, text):
    analysis = analyse(text)
    assert (analysis.language, analysis.unscreened) == (language, False)
    assert analysis.sentiment == "negative"
    assert any(point.side == "problem" for point in analysis.points)


def test_any_other_language_is_set_aside(analyse):
    analysis = analyse("Le lezioni sono troppo veloci e non capisco niente.")
    assert (analysis.language, analysis.sentiment, analysis.score) == ("it", None, 0)


def test_a_teachers_gender_changes_nothing(analyse):
    assert analyse("He is okay, but his notes are long.").score == (
        analyse("She is okay, but her notes are long.").score
    )


def test_a_result_does_not_depend_on_the_rest_of_the_batch():
    analyzer, passage = load_analyzer(), Passage("The tutor was okay, I suppose.")
    alone = analyzer.analyse([passage])[0]
    together = analyzer.analyse([Passage("AWFUL!!! " * 9), passage])[1]
    assert together.score == pytest.approx(alone.score, abs=0.005)


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=30).map(" ".join))
def test_every_phrase_target_and_sentence_is_a_slice(analyse, text):
    analysis = analyse(text)
    assert -1 <= analysis.score <= 1
    for sentence in analysis.sentences:
        assert text[sentence.start : sentence.end] == sentence.text
    for opinion in analysis.opinions:
        assert text[opinion.start : opinion.end] == opinion.phrase
        assert opinion.target in (None, text[opinion.target_start : opinion.target_end])


@pytest.mark.parametrize(
    ("answer", "asks"),
    [
        ("Nested loops", "question"),
        ("Nothing was confusing apart from the second proof", "question"),
        ("Nothing, it was all clear", None),
        ("I wasn't confused by the lab at all", None),
    ],
)
def test_what_was_confusing_is_a_question_unless_it_is_denied(analyse, answer, asks):
    points = analyse(answer, question="What was confusing today?").points
    assert any(point.kind == "question" for point in points) == bool(asks)


def test_a_heading_asks_for_nothing(analyse):
    text = "Suggestions for Future Labs:\nPlease add more examples."
    requests = [point for point in analyse(text).points if point.kind == "suggestion"]
    assert [text[point.start : point.end] for point in requests] == ["Please add more examples."]


def test_every_statement_of_the_catalogue_has_its_place():
    assert load_analyzer().statements.ids == list(catalogue())


@pytest.mark.parametrize("answer", ["The final project", "Public speaking", "Group work"])
def test_what_a_student_is_nervous_about_is_no_praise(analyse, answer):
    points = analyse(answer, question="What are you most nervous about?").points
    assert not [point for point in points if point.kind == "positive"]


def test_ordinary_worry_is_no_sign_of_risk(analyse):
    assert analyse("I'm scared of the exam and barely slept before the last lab.").flags == []
