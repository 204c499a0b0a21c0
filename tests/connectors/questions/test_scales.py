import pytest
from hypothesis import given
from hypothesis import strategies as st

from connectors.questions.scales import closed_question
from tests.standins.course import score_of

FIVE_STEPS = [
    "Strongly disagree|Disagree|Neutral|Agree|Strongly agree",
    "Very poor|Unsatisfactory|Satisfactory|Good|Excellent",
    "Poor|Below average|Average|Above average|Excellent",
    "Poor|Fair|Satisfactory|Very good|Excellent",
    "Not at all useful|Slightly useful|Moderately useful|Very useful|Extremely useful",
    "Totalmente en desacuerdo|En desacuerdo|Indiferente|De acuerdo|Totalmente de acuerdo",
    "Rất không đồng ý|Không đồng ý|Bình thường|Đồng ý|Hoàn toàn đồng ý",
    "非常不满意|不满意|一般|满意|非常满意",
    "E. Very poor|D. Poor|C. Fair|B. Good|A. Very good",
    "1 - Poor|2|3|4|5 - Excellent",
    "Poor|2|3|4|Excellent",
]
scales = st.sampled_from(FIVE_STEPS).map(lambda steps: steps.split("|"))


@given(scales, st.randoms())
def test_steps_are_scored_in_order_however_they_come(steps, random):
    question = closed_question("Labs", random.sample([*steps, "Not applicable", "NA"], 7))
    scored = [(option.label, option.score) for option in question.options]
    assert scored == [*zip(steps, range(1, 6), strict=True), ("Not applicable", None)]
    assert (question.scale, question.good_end) == ((1, 5), "high")


@given(scales, st.integers(0, 4))
def test_one_unknown_label_costs_the_mean_and_no_answer(steps, unknown):
    steps[unknown] = "Wobbly"
    question = closed_question("Labs", steps)
    assert question.kind == "single"
    assert {(option.label, option.score) for option in question.options} == {
        (step, None) for step in steps
    }


@pytest.mark.parametrize(
    "labels",
    [
        "Too slow|About right|Too fast",
        "Very difficult|Difficult|Easy|Very easy",
        "No|Yes",
        "False|True",
        "1|2|3|5|9",
        "-1|1|3|5",
        "1 : Monday|3 : Friday",
        "1 hour|2 hours|3 hours|4 hours|5 hours",
        "0|1 Stunde|2 Stunden|3 Stunden",
        "1x|2x|3x",
    ],
)
def test_these_are_only_counted(labels):
    question = closed_question("Labs", labels.split("|"))
    assert (question.kind, "|".join(o.label for o in question.options)) == ("single", labels)


@pytest.mark.parametrize(
    ("text", "labels", "good_end"),
    [
        ("Labs (1 = excellent, 5 = poor)", "2|4", "low"),
        ("Labs", "1 - Strongly agree|5 - Strongly disagree", "low"),
        ("Labs", "Never|Sometimes|Always", None),
        ("Labs", "1|3|5|99", None),
        ("Labs", "1 star|2 stars|5 stars", None),
        ("Labs", "★☆☆☆☆|★★★★☆", None),
    ],
)
def test_only_words_show_the_good_end(text, labels, good_end):
    question = closed_question(text, labels.split("|"))
    assert (question.kind, question.good_end) == ("scale", good_end)
    assert score_of(question, "99") is None


def test_agreeing_is_marked_on_six_steps():
    degrees = ["Strongly", "Moderately", "Slightly"]
    steps = [f"{d} disagree" for d in degrees] + [f"{d} agree" for d in reversed(degrees)]
    options = closed_question("Labs", sorted(steps)).options
    assert [(o.label, o.agrees) for o in options] == [(s, "dis" not in s) for s in steps]
