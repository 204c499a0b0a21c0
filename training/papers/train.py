"""Trains a published method, keeps what does best on the development rows, and exports it."""

import copy
import hashlib
import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from tqdm import tqdm

from domain.analysis import Passage
from nlp.encoder.spans import BEGIN, INSIDE, OUTSIDE, Floats
from nlp.manifest import Manifest
from nlp.output import as_json
from nlp.papers.features import (
    LINEAR_METHODS,
    Encoded,
    Features,
    Inputs,
    batch_inputs,
    stack,
    terms_of,
    words_of,
)
from nlp.papers.model import NETWORK, VOCABULARY, PaperModel
from training.export import export
from training.loop import Schedule, fit
from training.methods import TrainingRequest
from training.papers import linear, vectors
from training.papers.bi_crf import BiCrf, BilstmCrf, chain_loss
from training.papers.cnn_blstm_at import CnnBlstmAt
from training.papers.dtlp import Dtlp
from training.papers.lstm import Lstm
from training.papers.settings import Settings, candidates
from training.scoring import Row, figures
from training.targets import target_places

ARCHITECTURES: dict[str, Callable[[nn.Embedding, int, Settings], nn.Module]] = {
    "lstm": partial(Lstm, both_ways=False),
    "bilstm": partial(Lstm, both_ways=True),
    "dtlp": Dtlp,
    "bi-crf": BiCrf,
    "bilstm-crf": BilstmCrf,
    "cnn-blstm-at": CnnBlstmAt,
}
CHOSEN_BY = {
    "sentiment": "sentiment_accuracy",
    "area": "area_accuracy",
    "targets": "target",
    "emotions": "ekman_macro_f1",
}


@dataclass(frozen=True)
class Trained:
    manifest: Manifest
    vocabulary: list[str]
    network: nn.Module

    def model(self) -> PaperModel:
        """Returns the model as it will be served, but running in torch."""
        return PaperModel(self.manifest, self.vocabulary, self._run)

    @torch.no_grad()
    def _run(self, inputs: Inputs) -> Floats:
        return self.network(**_tensors(inputs)).numpy()

    def save(self, folder: Path) -> None:
        sample = Features(self.manifest.method, self.vocabulary).encode("One two three four five")
        export(self.network, _tensors(batch_inputs([sample] * 2)), folder / NETWORK)
        (folder / VOCABULARY).write_text(json.dumps(self.vocabulary, ensure_ascii=False), "utf-8")
        contents = b"".join((folder / name).read_bytes() for name in (NETWORK, VOCABULARY))
        digest = hashlib.sha256(contents + repr(self.manifest).encode()).hexdigest()
        replace(self.manifest, version=digest[:12]).write(folder)


@dataclass(slots=True)
class PaperLesson:
    text: Encoded
    # A tag for each word, or a distribution over the labels.
    wanted: NDArray[Any]

    def __len__(self) -> int:
        return len(self.text)


def train_into(
    folder: Path, request: TrainingRequest, rows: list[Row], dev: list[Row], language: str
) -> None:
    best_of(request, rows, dev, language).save(folder)


def best_of(request: TrainingRequest, rows: list[Row], dev: list[Row], language: str) -> Trained:
    """Trains each trial, and returns the best epoch of the best trial."""
    (task,) = request.tasks
    labels = _labels(task, rows)
    manifest = Manifest(request.method, [task], language, "", {"labels": labels})
    passages = [Passage(row["text"]) for row in dev]
    best: tuple[float, Trained] | None = None

    def consider(trained: Trained) -> None:
        nonlocal best
        predictions = [as_json(analysis) for analysis in trained.model().analyse(passages)]
        figure = figures(dev, predictions)[CHOSEN_BY[task]]
        tqdm.write(f"Development {figure.name}: {figure.value:.1f}", sys.stderr)
        if best is None or figure.value >= best[0]:
            best = figure.value, replace(trained, network=copy.deepcopy(trained.network))

    texts = [terms_of(words_of(row["text"]), request.method) for row in rows]
    if request.method in LINEAR_METHODS:
        wanted = [labels.index(row[task]) for row in rows]
        for vocabulary, network in linear.fits(request.method, texts, wanted):
            consider(Trained(manifest, vocabulary, network))
    else:
        _search(request, manifest, _word_vectors(request, texts), rows, consider)
    assert best
    return best[1]


def _word_vectors(request: TrainingRequest, texts: list[list[str]]) -> vectors.Vectors:
    if request.options.vectors:
        return vectors.load(request.options.vectors)
    tqdm.write("Learning word vectors.", sys.stderr)
    return vectors.learn(texts, request.options.dimensions or vectors.DIMENSIONS, request.seed)


def _search(
    request: TrainingRequest,
    manifest: Manifest,
    words: vectors.Vectors,
    rows: list[Row],
    consider: Callable[[Trained], None],
) -> None:
    (task,), labels = request.tasks, manifest.settings["labels"]
    features = Features(request.method, words.vocabulary)
    lessons = [_lesson(features.encode(row["text"]), row, task, labels) for row in rows]
    for number, settings in enumerate(trials := candidates(request), 1):
        tqdm.write(f"Trial {number} of {len(trials)}.", sys.stderr)
        torch.manual_seed(request.seed)
        network = ARCHITECTURES[request.method](words.embedding(), len(labels), settings)
        described = replace(manifest, settings=manifest.settings | asdict(settings))
        rate = settings.learning_rate
        fit(
            network,
            [lessons] * settings.epochs,
            partial(_loss, task),
            Schedule(rate, settings.batch_tokens, rate, request.seed),
            partial(consider, Trained(described, words.vocabulary, network)),
        )


def _labels(task: str, rows: list[Row]) -> list[str]:
    if task == "targets":
        return ["outside", "begin", "inside"]
    return sorted({label for row in rows for label in _given(row, task)})


def _given(row: Row, task: str) -> list[str]:
    return row[task] or ["neutral"] if task == "emotions" else [row[task]]


def _lesson(text: Encoded, row: Row, task: str, labels: list[str]) -> PaperLesson:
    if task != "targets":
        given = np.isin(labels, _given(row, task)).astype(np.float32)
        return PaperLesson(text, given / given.sum())
    tags = np.full(len(text), OUTSIDE)
    for start, end in sorted(target_places(row)):
        within = [i for i, word in enumerate(text.words) if word.start < end and word.end > start]
        tags[within[:1]], tags[within[1:]] = BEGIN, INSIDE
    return PaperLesson(text, tags)


def _loss(task: str, network: nn.Module, batch: Sequence[PaperLesson]) -> Tensor:
    found = network(**_tensors(batch_inputs([lesson.text for lesson in batch]))).float()
    wanted = torch.from_numpy(stack([lesson.wanted for lesson in batch]))
    if task == "targets":
        return chain_loss(found, wanted)
    return nn.functional.cross_entropy(found, wanted, reduction="sum")


def _tensors(inputs: Inputs) -> dict[str, Tensor]:
    return {name: torch.from_numpy(array) for name, array in inputs.items()}
