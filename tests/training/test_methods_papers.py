from itertools import product

import numpy as np
import pytest
import torch
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from bot.models import load_model
from domain.analysis import Passage
from domain.errors import BackrowError
from nlp.manifest import Manifest
from nlp.output import as_json
from nlp.papers.features import SENTENCE_FEATURES, Features, words_of
from nlp.papers.model import likeliest_chain
from tests.standins.labelled import DEV, TEST, TRAIN
from training.methods import METHODS, PARTS, MethodOptions, TrainingRequest
from training.papers import vectors
from training.papers.bi_crf import chain_loss
from training.papers.cnn_blstm_at import K, k_max
from training.papers.settings import candidates
from training.papers.train import CHOSEN_BY, best_of
from training.scoring import figures

AWKWARD = ["", "?", "zebra " * 300, "The tutor wasn't great, but 🎉 the library is awful!"]
CASES = [
    ("naive-bayes", "sentiment", ()),
    ("maxent", "sentiment", ()),
    ("maxent", "area", ()),
    ("lstm", "area", ()),
    ("bilstm", "sentiment", ()),
    ("dtlp", "sentiment", ()),
    ("dtlp", "sentiment", PARTS),
    ("bi-crf", "targets", ()),
    ("bilstm-crf", "targets", ()),
    ("cnn-blstm-at", "emotions", ()),
    ("cnn-blstm-at", "emotions", ("attention",)),
]


@pytest.fixture(autouse=True)
def one_thread():
    torch.set_num_threads(1)


def trained(method, task, without=(), seed=0, **options):
    if METHODS[method].options:
        options = {"epochs": 8, "learning_rate": 0.01} | options
    request = TrainingRequest(method, (task,), MethodOptions(**options), without, seed=seed)
    return best_of(request, TRAIN * 3, DEV, "en")


def answers(model, texts):
    return list(map(as_json, model.analyse(list(map(Passage, texts)))))


@pytest.mark.parametrize(("method", "task", "without"), CASES)
def test_it_learns_and_its_export_agrees(method, task, without, tmp_path):
    result = trained(method, task, without)
    result.save(tmp_path)
    exported = load_model(str(tmp_path))
    texts = [row["text"] for row in TEST]

    served = answers(exported, texts)
    if task == "emotions":
        assert [found["emotions"] for found in served] == [row["emotions"] for row in TEST]
    else:
        assert figures(TEST, served)[CHOSEN_BY[task]].value >= 90

    texts += AWKWARD
    for text, expected in zip(texts, answers(result.model(), texts), strict=True):
        # Alone, so this also shows that a text's result owes nothing to its batch.
        (found,) = answers(exported, [text])
        assert found.pop("score") == pytest.approx(expected.pop("score"), abs=1e-3)
        assert found == expected


def test_a_seed_fixes_the_model(tmp_path):
    def version(seed):
        trained("bilstm", "sentiment", seed=seed, epochs=1, dimensions=8).save(tmp_path)
        return Manifest.read(tmp_path).version

    assert version(1) == version(1) != version(2)


def test_the_search_varies_all_but_what_is_given():
    trials = candidates(
        TrainingRequest("dtlp", ("sentiment",), MethodOptions(trials=5, learning_rate=0.5))
    )
    assert len(set(trials)) == 5
    assert {trial.learning_rate for trial in trials} == {0.5}


def test_the_search_keeps_its_best_trial(capsys):
    result = trained("dtlp", "sentiment", epochs=1, trials=3, learning_rate=1e-4, dimensions=8)
    lines = capsys.readouterr().err.splitlines()
    shown = [float(line.split()[-1]) for line in lines if "Development" in line]
    kept = figures(DEV, answers(result.model(), [row["text"] for row in DEV]))
    assert len(shown) == 3
    assert kept["sentiment_accuracy"].value == pytest.approx(max(shown), abs=0.1)


@pytest.mark.parametrize(
    ("name", "form"),
    [("w2v.bin", {"binary": True}), ("w2v.txt", {}), ("glove.txt", {"write_header": False})],
)
def test_vectors_are_read_from_word2vec_and_glove_files(name, form, tmp_path):
    given = KeyedVectors(3)
    given.add_vectors(["Great", "awful", "great"], np.eye(3))
    given.save_word2vec_format(str(tmp_path / name), **form)
    loaded = vectors.load(tmp_path / name)
    assert loaded.vocabulary[2:] == ["great", "awful"]
    assert loaded.table[2:].argmax(1).tolist() == [0, 1]


def test_given_vectors_carry_a_label_to_a_word_never_seen(tmp_path):
    lines = [
        "great 1 0",
        "wonderful 1 0.1",
        "superb 1 0",
        "awful 0 1",
        "baffling 0.1 1",
        "dire 0 1",
    ]
    (path := tmp_path / "glove.txt").write_text("\n".join(lines))
    model = trained("bilstm", "sentiment", vectors=path).model()
    found = answers(model, ["the tutor was superb", "the tutor was dire"])
    assert [answer["sentiment"] for answer in found] == ["positive", "negative"]


@pytest.mark.parametrize("contents", [None, b"", b"no numbers here\n", b"9 3\nword 1 2 3\n"])
def test_a_pickle_or_a_broken_file_is_refused_as_vectors(contents, tmp_path):
    path = tmp_path / "vectors"
    KeyedVectors(3).save(str(path)) if contents is None else path.write_bytes(contents)
    with pytest.raises(BackrowError, match="word vectors"):
        vectors.load(path)


def test_dtlp_features():
    inputs = Features("dtlp", []).encode("Lectures are not useful! Is it good?").inputs
    lectures, _, _, useful, *_ = inputs["word_features"].tolist()
    assert lectures == [1, 0, 0, 0, 0, 0, 0, 0]
    assert useful == [0, 0, 1, 0, 0, 0, 1, 0]
    assert len(facts := inputs["sentence_features"]) == SENTENCE_FEATURES
    assert np.expm1(facts[:9]).round().tolist() == [0, 1, 1, 1, 2, 2, 1, 1, 1]
    assert facts[9] < 0
    assert facts[10:].tolist() == [1, 0, 1, 0]


def test_words_in_several_scripts():
    found = [word.text for word in words_of("Don't rush, अच्छा 很好")]
    assert found == ["Don't", "rush", ",", "अच्छा", "很", "好"]


@given(st.text())
def test_any_text_has_a_row_of_features_for_each_word(text):
    encoded = Features("dtlp", []).encode(text)
    assert all(text[word.start : word.end] == word.text for word in encoded.words)
    assert len(encoded.inputs["word_features"]) == len(encoded) == len(encoded.words) + 1


@given(st.lists(st.integers(-99, 99), min_size=K, max_size=12, unique=True))
def test_k_max_keeps_the_greatest_in_their_order(values):
    kept = k_max(torch.tensor([[values]], dtype=torch.float32))[0, 0].tolist()
    assert kept == [value for value in values if value in sorted(values)[-K:]]


@given(arrays(np.float32, (3, 3, 3), elements=st.floats(-4, 4, width=32)))
def test_the_crf_is_a_distribution_whose_likeliest_chain_viterbi_finds(steps):
    chances = {
        chain: torch.exp(-chain_loss(torch.tensor(steps)[None], torch.tensor([chain]))).item()
        for chain in product(range(3), repeat=3)
    }
    assert sum(chances.values()) == pytest.approx(1, abs=1e-4)
    assert chances[tuple(likeliest_chain(steps))] == pytest.approx(max(chances.values()), rel=1e-4)
