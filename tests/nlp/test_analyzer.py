from dataclasses import replace

import pytest

from domain.analysis import Analysis, Passage
from nlp.analyzer import Analyzer
from nlp.lazy import LazyModel
from nlp.manifest import Manifest
from tests.standins.model import KeywordModel

ENGLISH, SPANISH = "The lectures are too fast.", "La clase va demasiado rápido."
ITALIAN = "Non ho capito niente della lezione."


class Signed:
    """Gives its own name as the area, to show which model answered."""

    flags = ()

    def __init__(self, name, language, tasks=("sentiment", "area", "signals")):
        self.manifest = Manifest("signed", list(tasks), language, name)

    def analyse(self, passages):
        name = self.manifest.version
        return [Analysis("", "neutral", area=name, flags=[*self.flags]) for _ in passages]


def outcome(text, *own):
    analyzer = Analyzer([Signed("english", "en"), Signed("many", "mul"), *own])
    [analysis] = analyzer.analyse([Passage(text)])
    return analysis.language, analysis.area, "unscreened" if analysis.unscreened else "screened"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (ENGLISH, ("en", "english", "screened")),
        (SPANISH, ("es", "many", "screened")),
        ("这个lecture太快了", ("zh", "many", "screened")),
        (ITALIAN, ("it", None, "unscreened")),
        (f"{ENGLISH * 5} {SPANISH}", ("en", "many", "screened")),
        (f"{ENGLISH * 5} {ITALIAN}", ("en", "english", "unscreened")),
        (f"{SPANISH * 5} {ENGLISH}", ("es", "many", "screened")),
        (f"{SPANISH * 5} यह पाठ बहुत कठिन है", ("es", "many", "unscreened")),
    ],
)
def test_a_text_goes_to_a_model_that_reads_it(text, expected):
    assert outcome(text.replace(".", ". ")) == expected


def test_mixed_text_keeps_the_flags_of_both_models():
    english, many = Signed("english", "en"), Signed("many", "mul")
    english.flags, many.flags = ["abuse"], ["personal"]
    [analysis] = Analyzer([english, many]).analyse([Passage(f"{ENGLISH} " * 5 + SPANISH)])
    assert analysis.flags == ["abuse", "personal"]


def test_a_users_own_model_wins():
    assert outcome(SPANISH, Signed("own", "es", ["area"])) == ("es", "own", "screened")
    own = Signed("own", "it", ["area"])
    assert outcome(ITALIAN, own) == ("it", "own", "unscreened")
    own.manifest = replace(own.manifest, quote_unscreened=True)
    assert outcome(ITALIAN, own) == ("it", "own", "screened")


def test_the_survey_question_tells_the_language_of_a_lone_answer():
    analyzer = Analyzer([Signed("many", "mul")])
    [analysis] = analyzer.analyse([Passage("mantap pak", "survey", "Apa saran Anda untuk dosen?")])
    assert analysis.language == "id"


def test_the_multilingual_model_is_loaded_once_and_only_when_needed(tmp_path):
    model, loaded = KeywordModel("many", "mul"), []
    model.manifest.write(tmp_path)
    lazy = LazyModel(tmp_path, lambda folder: loaded.append(folder) or model)
    analyzer = Analyzer([KeywordModel("english"), lazy])
    analyzer.analyse([Passage(ENGLISH), Passage(ITALIAN)])
    assert (loaded, analyzer.version) == ([], "english+many")
    for _ in range(2):
        assert analyzer.analyse([Passage(SPANISH)])[0].sentiment == "negative"
    assert loaded == [tmp_path]
