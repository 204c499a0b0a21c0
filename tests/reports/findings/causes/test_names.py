import pytest

from reports.findings.causes.names import name
from store.reading.records import CauseWordings, Wording


def named(statement, *sentences, title=0.9, is_question=False):
    wordings = [Wording(sentence, None, 0.8, title) for sentence in sentences]
    return name(CauseWordings(statement, wordings), is_question=is_question)


def test_a_name_carries_the_thing_that_most_of_its_students_name():
    said = ["No idea what the poster needs.", "Lost on the poster", "The poster brief, again!"]
    assert named("instructions-unclear", *said) == "Assignment instructions are unclear: the poster"
    assert named("instructions-unclear", *said, *["Too vague."] * 3) == (
        "Assignment instructions are unclear"
    )


@pytest.mark.parametrize(
    "sentence", ["The marks take ages.", "Waiting for [name] again.", "Honestly takes ages."]
)
def test_the_statements_own_words_a_mask_and_what_is_no_thing_are_not_carried(sentence):
    assert named("marks-late", *[sentence] * 4) == "Marks come back late"


def test_with_no_statement_it_is_a_whole_sentence_and_never_a_piece_of_one():
    long = "The kiln is booked whenever we need it, " + "and it has been for weeks, " * 4
    assert named(None, long, "- the kiln is always booked.") == "The kiln is always booked"
    assert named(None, long, long) is None


def test_one_comment_is_a_cause_only_if_its_sentence_makes_a_name():
    assert named(None, "The kiln is always booked.") == "The kiln is always booked"
    assert named(None, "And that was also bad.", title=0.1) is None


def test_questions_are_named_by_their_term():
    said = ["Lost on eigenvalues.", "What is the point of eigenvalues?", "eigenvalues"]
    assert named(None, *said, is_question=True) == "Questions about eigenvalues"


def test_a_statement_that_says_nothing_without_its_subject_is_no_name_without_one():
    said = ["Please add a week on glazes.", "Nothing at all on how to fire porcelain."]
    assert named("topic-wanted", *said) == "Please add a week on glazes"
