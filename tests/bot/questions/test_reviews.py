from datetime import date

import pytest

from bot.questions.parser import parse

SURVEYS = ("Mid-term survey", "Final survey")


@pytest.mark.parametrize(
    ("text", "intent", "against"),
    [
        ("did my changes help?", "changes", None),
        ("compare with the previous run", "changes", "run"),
        ("is it better than last year?", "changes", "run"),
        ("compare the mid-term survey with the final survey", "changes", "survey"),
        ("what has changed since the last survey?", "changes", "survey"),
        ("what comes up across my courses?", "programme", None),
        ("which of my courses has the most complaints?", "programme", None),
        ('write a "you said, we did"', "you_said", None),
    ],
)
def test_a_review_is_recognised(text, intent, against):
    query = parse(text, date(2026, 11, 25), surveys=SURVEYS)
    assert (query.intent, query.against) == (intent, against)
