import shutil

import numpy as np
import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from bot.models import load_model
from domain.analysis import Passage
from domain.errors import BackrowError
from nlp.analyzer import Analyzer
from nlp.encoder.spans import VECTOR_SIZE
from nlp.output import as_json
from tests.standins.labelled import DEV, TEST, TRAIN, write
from training.methods import MethodOptions, TrainingRequest
from training.scoring import figures
from training.shipped.teaching import embed
from training.train import train

PASSAGES = [Passage(row["text"]) for row in TEST]


def random_bert(folder, size, layers):
    words = sorted({word for row in TRAIN for word in row["text"].split()})
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    BertTokenizer({token: number for number, token in enumerate(tokens)}).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(tokens),
        hidden_size=size,
        num_hidden_layers=layers,
        num_attention_heads=2,
        intermediate_size=32,
        hidden_dropout_prob=0,
    )
    model = BertModel(config)
    # Word vectors stay frozen in training, so they must stand out from the start.
    model.get_input_embeddings().weight.data *= 4
    model.save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    torch.set_num_threads(1)
    return random_bert(tmp_path_factory.mktemp("bert"), 64, 1)


@pytest.fixture(scope="module")
def teacher(tmp_path_factory):
    return random_bert(tmp_path_factory.mktemp("teacher"), VECTOR_SIZE, 0)


@pytest.fixture(scope="module")
def opinion_model(bert, teacher, tmp_path_factory):
    tasks = ("sentiment", "emotions", "opinions")
    return trained(tmp_path_factory.mktemp("all"), tasks, encoder=bert, sentence_encoder=teacher)


def trained(folder, tasks, rows=TRAIN, epochs=25, **options):
    request = TrainingRequest(
        "encoder", tasks, MethodOptions(epochs, learning_rate=0.002, **options)
    )
    files = write(folder / "train.jsonl", rows * 3), write(folder / "dev.jsonl", DEV)
    train(request, *files, folder / "model")
    return str(folder / "model")


def measured(folder):
    predictions = list(map(as_json, Analyzer([load_model(folder)]).analyse(PASSAGES)))
    return {name: figure.value for name, figure in figures(TEST, predictions).items()}


def test_it_learns_several_tasks_at_once(opinion_model):
    found = measured(opinion_model)
    assert min(found["sentiment_accuracy"], found["confusion"], found["whole"]) >= 90


def test_its_opinions_learn_the_sentence_encoders_vectors(opinion_model, teacher):
    opinions = [o for a in load_model(opinion_model).analyse(PASSAGES) for o in a.opinions]
    found = np.array([np.frombuffer(opinion.vector, np.int8) for opinion in opinions], float)
    wanted = embed([f"{opinion.target} {opinion.phrase}" for opinion in opinions], teacher)
    assert np.mean((found * wanted).sum(1) / np.linalg.norm(found, axis=1)) > 0.8


def test_it_continues_from_a_trained_model(opinion_model, teacher, tmp_path):
    folder = trained(
        tmp_path, ("opinions",), TRAIN[:9], 1, encoder=opinion_model, sentence_encoder=teacher
    )
    assert measured(folder)["whole"] >= 70


def test_it_learns_targets_that_have_no_phrases(bert, tmp_path):
    rows = [row | {"opinions": [{"target": row["opinions"][0]["target"]}]} for row in TRAIN]
    found = measured(trained(tmp_path, ("targets", "area"), rows, encoder=bert))
    assert min(found["target"], found["area_accuracy"]) >= 90


def test_pickled_weights_are_refused(bert, tmp_path):
    folder = shutil.copytree(bert, tmp_path / "pickled")
    (folder / "model.safetensors").unlink()
    torch.save({}, folder / "pytorch_model.bin")
    with pytest.raises(BackrowError, match="safetensors"):
        trained(tmp_path, ("sentiment",), encoder=str(folder))


def test_a_sentence_encoder_of_another_size_is_refused(bert, tmp_path):
    with pytest.raises(BackrowError, match="64 numbers, not 384"):
        trained(tmp_path, ("opinions",), encoder=bert, sentence_encoder=bert)
