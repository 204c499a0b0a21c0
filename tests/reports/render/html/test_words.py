import pytest
from hypothesis import given
from hypothesis import strategies as st

from reports.render.html.views.search import matching, search_terms
from reports.render.html.views.vocabulary import Vocabulary
from store.reading.records import QuotableSentence

TEXTS = ["I didn't get R.", "We didn’t ask the TA's help.", "Stats are a\nstate of mind"]


def sentence(comment, text, sentiment="negative"):
    return QuotableSentence(0, comment, text, sentiment, "opinion")


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("didn't", {0, 1}),
        ("DIDN’T", {0, 1}),
        ("TA", {1}),
        ("R", {0}),
        ("stat", set()),
        ("mind state?", {2}),
        ('"a state of"', {2}),
        ("“of state”", set()),
    ],
)
def test_a_search_is_for_whole_words_and_phrases(typed, found):
    assert matching(dict(enumerate(TEXTS)), search_terms(typed)) == found


def test_words_and_pairs_are_counted_by_stem_once_a_comment():
    words = Vocabulary(
        [
            sentence(1, "Lectures, lectures: too fast!"),
            sentence(1, "Lectures: too fast!"),
            sentence(2, "The lecture is too fast, and rushed."),
            sentence(3, "Clear labs.", "positive"),
        ]
    )
    assert words.top_words["negative"] == [("fast", 2), ("lectures", 2), ("rushed", 1)]
    assert words.top_pairs["negative"] == [("too fast", 2)]
    cloud = {word.text: word for word in words.cloud}
    assert cloud["labs"].polarity == "positive"
    assert (cloud["fast"].companions, cloud["fast"].synonyms) == (
        [("lectures", 2)],
        [("rushed", 1)],
    )


@given(st.lists(st.lists(st.sampled_from(["hard", "labs", "lab", "tough", "not"]) | st.text())))
def test_every_count_of_the_graph_is_that_of_the_comments_it_opens(texts):
    words = Vocabulary([sentence(at // 2, " ".join(said)) for at, said in enumerate(texts)])
    for word in words.cloud:
        for other in word.companions:
            assert len(words.comments_with([word.text, other.text])) == other.comments > 0
        for other in (word, *word.synonyms):
            assert len(words.comments_with([other.text])) == other.comments > 0
