from domain.analysis import Analysis, Opinion, Passage, Sentence
from nlp.causes.points import points_in
from tests.standins.model import vector

TEXT = "The labs are hard but the notes help."


def points(sides, *polarities, act="opinion"):
    sentence = Sentence(TEXT, 0, len(TEXT), "neutral", act, vector(TEXT), vector(TEXT), sides=sides)
    opinions = [Opinion("hard", 13, 17, polarity, vector=vector("hard")) for polarity in polarities]
    found = points_in(Passage(TEXT), Analysis("en", opinions=opinions, sentences=[sentence]))
    return [(point.kind, point.side, TEXT[point.start : point.end]) for point in found]


def test_an_opinion_joins_a_cause_only_where_its_sentence_gives_a_reason():
    assert points({"problem": 0.9, "praise": 0.1}, "negative", "positive") == [
        ("negative", "problem", "hard"),
        ("positive", None, "hard"),
    ]
    assert points({"problem": 0.1, "praise": 0.1}, "negative") == [("negative", None, "hard")]


def test_a_problem_with_no_opinion_in_it_is_its_whole_sentence():
    assert points({"problem": 0.9, "praise": 0.0}) == [("complaint", "problem", TEXT)]


def test_a_request_is_a_problem_and_advice_to_other_students_is_not():
    assert points({"problem": 0.9}, act="suggestion") == [("suggestion", "problem", TEXT)]
    assert points({"problem": 0.1}, act="suggestion") == []


def test_under_a_model_that_cannot_tell_every_opinion_gives_a_reason():
    assert points({}, "negative", act=None) == [("negative", "problem", "hard")]
    assert points({}, act=None) == []
