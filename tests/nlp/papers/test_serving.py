from hypothesis import given
from hypothesis import strategies as st

from bot.models import load_model
from domain.analysis import Opinion, Passage
from nlp.languages.detection import language_of
from nlp.lexicon import model
from nlp.targets import bare_target, retarget

TEXT = "The weekly labs are fun. It drags on. See the notes."
PLACES = st.lists(st.integers(0, len(TEXT)), min_size=2, max_size=2, unique=True).map(sorted)


def place(words):
    return TEXT.index(words), TEXT.index(words) + len(words)


def opinion(phrase, target):
    return Opinion(phrase, *place(phrase), "positive", "classes", target, *place(target), 1, b"v")


def test_opinions_take_the_tagged_targets_and_keep_the_rest():
    tagged = [bare_target(TEXT, *place(words)) for words in ("weekly labs", "notes")]
    found = retarget(TEXT, [opinion("fun", "labs"), opinion("drags on", "It")], tagged)
    assert [(o.phrase, o.target, o.polarity, o.vector) for o in found] == [
        ("fun", "weekly labs", "positive", b"v"),
        ("drags on", None, "positive", b"v"),
        ("notes", "notes", None, b""),
    ]


@given(st.lists(PLACES, max_size=4), st.lists(PLACES, max_size=4))
def test_the_targets_are_exactly_those_tagged_and_no_opinion_is_lost(phrases, targets):
    opinions = [Opinion(TEXT[a:b], a, b, "negative") for a, b in phrases]
    found = retarget(TEXT, opinions, [bare_target(TEXT, *at) for at in targets])
    assert {(o.target_start, o.target_end) for o in found if o.target} == set(map(tuple, targets))
    assert sorted([o.start, o.end] for o in found if o.polarity) == sorted(phrases)


def test_the_lexicon_as_an_engine():
    texts = ["Great labs. Very helpful.", "The notes are not helpful.", "We meet on Monday.", ""]
    found = load_model("lexicon").analyse(list(map(Passage, texts)))
    assert [a.sentiment for a in found] == ["positive", "negative", "neutral", "neutral"]
    assert 1 >= found[0].score > 0 > found[1].score >= -1


def test_an_edited_lexicon_is_a_new_version(monkeypatch):
    before = load_model("lexicon").manifest.version
    monkeypatch.setattr(model, "word_scores", lambda: {"spicy": -0.3})
    assert load_model("lexicon").manifest.version != before


def test_a_short_vietnamese_comment_reaches_a_vietnamese_model():
    assert language_of("Hơi chậm") == "vi"
    assert language_of("Thanks Nguyễn Hương") == "en"
