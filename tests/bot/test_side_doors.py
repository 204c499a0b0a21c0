"""Words that may not be quoted come out by no other way. All of them are invented."""

import pytest

from nlp.analyzer import Analyzer
from nlp.manifest import Manifest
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
