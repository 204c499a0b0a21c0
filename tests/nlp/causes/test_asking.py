import pytest

from domain.analysis import Analysis, Passage, Sentence
from nlp.causes.asking import questions_in
from tests.standins.model import fake_analyzer


def asks(text, question, sentiment="neutral", act="statement"):
    sentence = Sentence(text, 0, len(text), sentiment, act, vector=bytes([1] * 384))
    found = questions_in(Passage(text, "survey", question), Analysis("en", sentences=[sentence]))
    return next((point.kind for point in found), None)


@pytest.mark.parametrize(
    "question",
    [
        "What was the muddiest point?",
        "Which idea was least clear to you?",
        "What would you like explained again?",
        "What questions do you still have?",
        "What needed more detail today?",
    ],
)
def test_a_bare_term_asks_when_the_question_invites_it(question):
    assert asks("Eigenvalues", question) == "question"
    assert asks("Eigenvalues", "What did you like best?") is None


@pytest.mark.parametrize(
    "text",
    ["Nothing today", "I didn't find anything in the proof confusing", "I have no questions on it"],
)
def test_saying_that_all_was_clear_asks_nothing(text):
    assert asks(text, "What was confusing?") is None
    assert asks(f"{text}, except for eigenvalues", "What was confusing?") == "question"


def test_a_complaint_of_confusion_counts_under_any_question():
    assert asks("The proofs were hard to follow", "Any comments?", "negative") == "question"
    assert asks("Labs cleared up what was confusing", "Any comments?", "positive") is None
    assert asks("I lost marks for spelling", "Any comments?", "negative") is None


def test_a_pasted_question_is_no_point_but_an_option_from_it_is():
    question = "Which lectures were too fast? What was confusing: loops or recursion?"
    assert asks("Which lectures were too fast?", question, act="question") is None
    assert asks("recursion", question) == "question"
    text = "Which lectures were too fast? The labs are too long."
    plain, pasted = fake_analyzer().analyse([Passage(text), Passage(text, "survey", question)])
    assert [opinion.phrase for opinion in plain.opinions] == ["too fast", "too long"]
    assert [opinion.phrase for opinion in pasted.opinions] == ["too long"]
