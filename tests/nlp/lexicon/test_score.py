import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlp.lexicon.score import score_sentence
from nlp.lexicon.shifters import KINDS

POSITIVE = """\
The labs were fine and the project was fun.
The quiz wasn't bad.
No topic was difficult.
I don't think that any of the weekly readings are boring.
The pace is not too fast.
The proofs are long, difficult and exhausting, but I like them.
I love the labs, although they are terribly hard and tiring.
I used to hate statistics, and now I like it.
I enjoy the seminars, but I used to dread them.
I thought it would be boring, but it wasn't.
It was hard at first, now it is fine.
I liked the tutorials too.
It is not only clear but also fun.
I can't wait for next week.
I got used to the great slides.
There was no textbook and the notes were excellent.
new lab 🎉
new lab :tada:
new lab :)"""
NEGATIVE = """\
I do not like the labs.
the slides arent clear or useful
The notes aren’t very helpful.
The talk was brilliant, funny and inspiring, but the room was cold.
Although the tutor is lovely, the marking is slow.
The quizzes are too easy.
There is too much reading.
The forum used to be helpful.
I thought it would be fun, but it wasn't.
I wish the notes were clearer.
I wish it was less boring.
Why is the marking so slow?
The audio is terrible, can you fix it?
Oh great, one more test at the weekend.
Love having three deadlines in a day 🙄
The quiz won't load.
He never replies.
new lab 👎🏽"""
NEUTRAL = """\
Miss Okoro gave the lecture.
Is the textbook useful?
Was the exam hard?
can you recommend a good book
If the topic is interesting, I will sign up.
It would be nice to have slides.
Nothing
Solve problem 3 with the standard error.
Call `fail(error)` on https://example.org/bad"""


@pytest.mark.parametrize(
    ("sign", "text"),
    [
        (sign, text)
        for sign, texts in ((1, POSITIVE), (-1, NEGATIVE), (0, NEUTRAL))
        for text in texts.splitlines()
    ],
)
def test_sign(sign, text):
    score = score_sentence(text).score
    assert (score > 0) - (score < 0) == sign


def test_degree_words_scale_a_score():
    weak, plain, strong = (score_sentence(f"{d} dull").score for d in ("a bit", "", "really"))
    assert strong < plain < weak < 0


def test_each_word_says_what_shifted_it():
    result = score_sentence("Not very clear, but FUN")
    assert [(word.text, word.shifters) for word in result.words] == [
        ("clear", ("intensifier", "negation", "contrast")),
        ("FUN", ()),
    ]
    assert result.words[0].prior > 0 > result.words[0].score
    assert [(shifter.kind, shifter.text) for shifter in result.shifters] == [
        ("negation", "Not"),
        ("intensifier", "very"),
        ("contrast", "but"),
    ]


PIECES = ["not ", "very ", "too ", "but ", "used to ", "at first", "if ", "wish ", "can you ",
          "good ", "dull ", ", ", "?", "🙄", "İ", "`"]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=30).map("".join))
def test_scores_are_bounded_and_spans_are_slices(text):
    result = score_sentence(text)
    assert -1 <= result.score <= 1
    assert all(text[part.start : part.end] == part.text for part in result.words + result.shifters)
    assert all(shifter.kind in KINDS for shifter in result.shifters)


@given(st.lists(st.sampled_from(["superb", "lovely", "awful", "useless"]), min_size=1, max_size=8))
def test_the_clause_after_but_decides_the_sign(earlier):
    assert score_sentence(f"{' and '.join(earlier)}, but it is fine").score > 0
    assert score_sentence(f"{' and '.join(earlier)}, but it is slow").score < 0
