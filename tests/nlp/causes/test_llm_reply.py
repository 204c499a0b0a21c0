import json
import random
from itertools import pairwise

import pytest

from domain.analysis import Passage, Sentence
from domain.assignment import Unassigned
from nlp.causes.llm.reply import proposals_in
from nlp.causes.llm.request import Request

SAID = "Labs are long, and marks come late"


def shares(*claimed):
    """Has each of several problems claim some words of one sentence."""
    comment = Unassigned(1, b"", Passage(SAID), [Sentence(SAID, 0, len(SAID))])
    problems = [{"name": "A", "mentions": [{"sentence": 1, "words": words}]} for words in claimed]
    proposals = proposals_in(json.dumps({"problems": problems}), Request([comment], known=[]))
    return [(each.start, each.end) for proposal in proposals for each in proposal.assignments]


@pytest.mark.parametrize(
    ("claimed", "given"),
    [
        (["long"], [SAID]),
        (["are  LONG", "come late"], ["are long", "come late"]),
        ([SAID, "marks come late"], ["Labs are long, and", "marks come late"]),
        (["not its words", "Labs are long"], ["and marks come late", "Labs are long"]),
        (["Labs are long", "Labs are long"], ["Labs are long", "and marks come late"]),
    ],
)
def test_a_sentence_counts_for_each_of_its_problems(claimed, given):
    assert [SAID[start:end] for start, end in shares(*claimed)] == given


def test_shares_never_overlap():
    chance = random.Random(0)
    for _ in range(200):
        cuts = [sorted(chance.sample(range(len(SAID) + 1), 2)) for _ in range(3)]
        spans = sorted(shares(*(SAID[start:end] for start, end in cuts)))
        assert spans
        assert all(before[1] <= after[0] for before, after in pairwise(spans))
