"""Retrains the shipped model: a large teacher learns the labels, and a small student imitates it."""

import random
from dataclasses import replace
from pathlib import Path

from nlp.spans import Reading
from training.encoder.examples import Row, example
from training.encoder.train import finish, train
from training.loop import Schedule
from training.shipped import sources
from training.shipped.contrasts import contrasts
from training.shipped.teaching import SENTENCE_ENCODER, add_point_vectors, add_wording_vectors

TEACHER = "FacebookAI/roberta-base"
TASKS = ["sentiment", "area", "emotions", "opinions", "signals"]


def development(corpora: Path) -> list[Row]:
    reviews = sources.read(corpora / "edurabsa-dev.jsonl")
    return reviews + sources.written("dev") + sources.goemotions(corpora / "goemotions-dev.jsonl")


def train_teacher(corpora: Path, out: Path) -> None:
    chooser = random.Random(0)
    reviews = list(map(example, sources.read(corpora / "edurabsa-train.jsonl")))
    written = _written_examples()
    posts = [
        row for row in sources.goemotions(corpora / "goemotions-train.jsonl") if "source" in row
    ]
    epochs = [
        reviews
        + chooser.sample(written, len(written) * 3 // 4)
        + list(map(example, chooser.sample(posts, 500)))
        + list(map(example, contrasts(500, seed=epoch)))
        for epoch in range(4)
    ]
    epochs = [_sometimes_sourceless(epoch, chooser) for epoch in epochs]
    train(TEACHER, epochs, Schedule(learning_rate=5e-5, new_layer_rate=5e-4), out)


def _written_examples() -> list[Reading]:
    rows = sources.written("train")
    add_point_vectors(rows)
    return list(map(example, rows))


def _sometimes_sourceless(examples: list[Reading], chooser: random.Random) -> list[Reading]:
    """A text's source is a hint that callers may leave out."""
    return [
        replace(e, passage=replace(e.passage, source=None)) if chooser.random() < 0.2 else e
        for e in examples
    ]
