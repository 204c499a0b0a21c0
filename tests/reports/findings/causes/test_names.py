import pytest

from reports.findings.causes.names import label, question_label
from store.reading.records import Excerpt


@pytest.mark.parametrize(
    ("sentence", "target", "phrase", "expected"),
    [
        ("Honestly, the labs are too long, lol", "labs", "too long", "Labs are too long"),
        ("There is no time to ask.", None, "time to ask", "There is no time to ask"),
        ("I wish the notes were shorter.", "notes", "shorter", "I wish the notes were shorter"),
        ("No mark yet, which is poor.", "mark", "is poor", "No mark yet, which is poor"),
        ("It is better if we meet, but ok.", "It", "is better if", "It is better if we meet"),
        ("Clear talks and good notes.", "notes", "good", "Good notes"),
        ("Clear talks and good notes.", "talks", "Clear", "Clear talks"),
        ("If only it were slow and clear.", None, "clear", "If only it were slow and clear"),
        ("Fun trip but I think the bus was late.", "bus", "late", "Bus was late"),
        (
            "The quiz, which I had to take on the slow train home from my sister's wedding,"
            " last week, crashed.",
            "The quiz",
            "crashed",
            "Quiz: crashed",
        ),
        (
            "Having waited around outside the building in the rain for ages we never had a tutor.",
            "tutor",
            "had a tutor",
            "Never had a tutor",
        ),
    ],
)
def test_a_label_stands_alone_and_keeps_its_sense(sentence, target, phrase, expected):
    start = sentence.index(phrase)
    excerpt = Excerpt(
        "", sentence, start, start + len(phrase), target, 1.0, b"", "forum", *[None] * 4
    )
    assert label(excerpt) == expected


def test_a_long_sentence_is_labelled_by_what_was_confusing():
    sentence = "Some examples did show how useful all of it can be, but most were hard to follow."
    excerpt = Excerpt("", sentence, 0, len(sentence), None, 1.0, b"", "survey", *[None] * 4)
    assert question_label(excerpt) == "Most were hard to follow"
