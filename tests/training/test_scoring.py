import pytest

from nlp.workers import Workers
from tests.standins.model import fake_analyzer
from training.evaluation import evaluate
from training.scoring import figures


def opinion(phrase, target="the labs", polarity="negative", topic="classes"):
    return {"phrase": phrase, "target": target, "polarity": polarity, "topic": topic}


def values(gold, found):
    return {name: round(figure.value, 1) for name, figure in figures(gold, found).items()}


def test_opinions_are_matched_one_to_one_and_keep_their_negation():
    gold = [{"opinions": [opinion("far too long"), opinion("not useful")]}]
    found = [{"opinions": [opinion("too long", "labs"), opinion("too long"), opinion("useful")]}]
    figures = values(gold, found)
    assert (figures["topic"], figures["target"], figures["whole"]) == (100, 100, 40)


def test_attention_is_scored_by_rank():
    gold = [{"urgency": urgency} for urgency in (1, 2, 4, 6)]
    found = [{"attention": attention} for attention in (0.1, 0.5, 0.5, 0.9)]
    assert values(gold, found)["attention_auc"] == 87.5


def test_grouping_is_scored_over_pairs():
    gold, found = [{"themes": ["a", "a", "a", None]}], [{"themes": [1, 1, None, None]}]
    assert values(gold, found) == {"grouping": 50}


@pytest.mark.parametrize(("mistakes", "verdict"), [(1, "tie"), (20, "above")])
def test_a_gap_inside_the_interval_is_a_tie(mistakes, verdict):
    gold = [{"id": n, "text": "It is too fast.", "sentiment": "negative"} for n in range(50)]
    rival = [{"id": n, "sentiment": "negative" if n >= mistakes else "neutral"} for n in range(50)]
    accuracy = next(evaluate(Workers(fake_analyzer()), gold, {"rival": rival}))
    assert (accuracy.value, accuracy.rivals) == (100, {"rival": (100 - 2 * mistakes, verdict)})
