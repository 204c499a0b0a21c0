"""Words that may not be quoted come out by no other way. All of them are invented."""

import csv
import io
import re

import pytest

from bot.models import load_analyzer
from domain.analysis import Passage
from domain.batch import Batch
from domain.survey import Option, Question, Response, Survey
from nlp.analyzer import Analyzer
from nlp.manifest import Manifest
from nlp.privacy.captions import Screen, doubtful_captions
from nlp.privacy.masking import Masker
from nlp.workers import Workers
from store.writing import corrections
from tests.standins import outputs
from tests.standins.course import post, survey
from tests.standins.model import KeywordModel

ORDINARY = [f"The slides are hard to read in week {number}." for number in range(5)]
SPANISH = "El profesor es un quokka y la clase es too fast para nosotros los estudiantes."
UNSCREENED = [
    SPANISH,
    "这个老师是一只袋鼠，作业太多了 quokka",
    "The quokka lectures are too fast and the slides come late, mera dimag kharab ho gaya hai",
    "The quokka lectures are too fast. " * 20 + "Der Dozent ist ein furchtbarer Mensch.",
]


@pytest.mark.parametrize("text", UNSCREENED)
def test_text_that_was_not_screened_is_in_no_output(course, text):
    course.add(post(text), survey([text, *ORDINARY], closed=True))
    assert [way for way, shown in outputs.terminal().items() if "quokka" in shown] == []
    assert course.texts().count(None) == 2


@pytest.mark.parametrize(("trusted", "exported"), [(False, None), (True, SPANISH)])
def test_a_language_with_no_flags_is_quoted_only_on_an_admins_word(course, trusted, exported):
    course.add(post(SPANISH))
    spanish = KeywordModel("own")
    spanish.manifest = Manifest("keywords", ["sentiment", "opinions"], "es", "own", {}, trusted)
    course.workers = Workers(Analyzer([KeywordModel("shipped"), spanish]))
    course.settle()
    assert course.texts() == [exported]
    assert course.ask("why negative?").tally.negative == 1


@pytest.mark.parametrize("question", ['anything on "purple quokka"?', "why negative on quokka?"])
@pytest.mark.parametrize("flagged", ["", "He is an idiot.", "His thick accent!", "I have ADHD."])
def test_no_search_confirms_words_that_may_not_be_quoted(course, question, flagged):
    course.add(survey(ORDINARY, closed=True))
    without = course.ask(question).tally
    text = f"The purple quokka is terrible. {flagged}"
    course.add(survey([text, *["Fine"] * 4], key="second", closed=True))
    if not flagged:
        (quote,) = course.ask(question).other_sentences.shown
        corrections.hide(course.store, course.name, quote.ref)
    assert course.ask(question).tally == without


def table(*rows):
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue()


def as_a_heading(words):
    return table(["What went well?", words], *([text, text] for text in ORDINARY))


def as_a_question(words):
    asked = ["What went well?"] * 5 + ["What went badly?"] * 5 + [words]
    answers = [*ORDINARY, *ORDINARY, "The exam is too long."]
    return table(["question", "text"], *zip(asked, answers, strict=True))


def as_an_option(words):
    picks = ["Videos;Slides", "Slides", "Videos", "Videos;Slides", f"Slides;{words}"]
    return table(["Which resources did you use?", "Comments"], *zip(picks, ORDINARY, strict=True))


def as_a_title(words):
    return table(["survey", "question", "text"], *([words, "Well?", text] for text in ORDINARY))


def as_a_place(words):
    return table(["source", "place", "text"], *(["forum", words, text] for text in ORDINARY))


@pytest.mark.parametrize(
    "shape", [as_a_heading, as_a_question, as_an_option, as_a_title, as_a_place]
)
@pytest.mark.parametrize(
    ("words", "secret"),
    [
        ("Ask Priya on 07700 900123", "Priya|900123"),
        ("Quokka is an idiot. He is an idiot", "idiot"),
        ("I want to kill myself", "kill myself"),
    ],
)
def test_a_students_words_are_screened_wherever_they_stand(
    tmp_path, keyword_model, shape, words, secret
):
    (tmp_path / "file.csv").write_text(shape(words))
    ways = {"import": outputs.run("import", str(tmp_path / "file.csv"), "--course", "STAT101")}
    questions = ["which questions does the survey have?", "how did they rate it?", "why negative?"]
    ways |= outputs.terminal(questions)
    assert [way for way, shown in ways.items() if re.search(secret, shown)] == []
    assert "hard to read" in ways["ask"]
    if "kill" in words and shape in (as_a_heading, as_a_question):
        assert words in outputs.run("concerns")


def screened(*questions, responses):
    batch = Batch(surveys=[Survey("key", "Survey", list(questions), responses)])
    captions = doubtful_captions(batch)
    analyses = load_analyzer().analyse([Passage(text, "survey") for text in captions])
    (shown,) = Screen(Masker(), dict(zip(captions, analyses, strict=True))).batch(batch).surveys
    return shown


def test_a_typed_option_is_counted_as_other_and_a_sign_of_risk_in_it_is_kept():
    labels = ["Videos"] * 5 + ["I want to kill myself", "As the only deaf student I use none"]
    asked = Question("Which did you use?", kind="single", options=tuple(map(Option, labels[4:])))
    responses = [Response(str(n), choices={0: (label,)}) for n, label in enumerate(labels)]
    shown = screened(asked, responses=responses)
    assert [option.label for option in shown.questions[0].options] == ["Videos", "Other"]
    assert [r.choices[0] for r in shown.responses[4:]] == [("Videos",), ("Other",), ("Other",)]
    assert [r.texts for r in shown.responses if r.texts] == [{0: "I want to kill myself"}]


def test_a_forms_own_questions_stay_whatever_they_ask():
    questions = [
        Question("I was bullied in this course", kind="single", options=(Option("No"),)),
        Question("Have you thought about harming yourself, or been harassed?"),
        Question("¿Qué es lo que más te ha gustado de esta asignatura?"),
        Question("Weitere Anmerkungen"),
    ]
    responses = [Response(str(n), {1: "No"}, choices={0: ("No",)}) for n in range(5)]
    shown = screened(*questions, responses=responses)
    assert (shown.questions, shown.responses) == (questions, responses)
