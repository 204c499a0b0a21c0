from collections import Counter

import pytest

from domain.errors import BackrowError
from lexicons import files
from lexicons.sentiment import read_scores, word_scores
from lexicons.stopwords import stopwords
from training.extend_lexicon import as_list_file, extend


@pytest.fixture
def edited(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "FOLDER", tmp_path)
    return tmp_path / "edited.txt"


def test_the_education_lexicon_overrides_the_published_ones():
    scores = word_scores()
    assert scores["lecture"] == scores["miss"] == scores["problem"] == 0
    assert min(scores["fine"], scores["fun"], scores["delightful"]) > 0
    assert all(-1 <= score <= 1 for score in scores.values())


@pytest.mark.parametrize("name", ["education.txt", "emoji.txt", "shifters.txt"])
def test_no_entry_is_under_two_headings(name):
    sections = files.read_sections(name)
    sections.pop("asking", None)
    counts = Counter(entry for entries in sections.values() for entry in entries)
    assert [entry for entry, count in counts.items() if count > 1] == []


def test_stopwords_leave_out_what_turns_a_phrase():
    assert "the" in stopwords()
    assert not {"not", "no", "too"} & stopwords()


@pytest.mark.parametrize(
    ("content", "message"), [("dull\n", "Line 1"), ("[5]\ndull\n", "from -1 to 1")]
)
def test_a_mistake_in_a_list_is_explained(edited, content, message):
    edited.write_text(content)
    with pytest.raises(BackrowError, match=message):
        read_scores(edited.name)


def test_a_word_takes_after_synonyms_that_agree(edited):
    known = {"dull": -0.8, "calm": 0.8}
    senses = {
        "stodgy": [["stodgy", "dull"]],
        "quiet": [["dull"], ["calm"], ["calm"]],
        "flat": [["dull"], ["level"], ["apartment"], ["matt"]],
        "dull": [["calm"]],
    }
    edited.write_text(as_list_file(extend(known, senses)))
    assert read_scores(edited.name) == {"stodgy": -0.6}
