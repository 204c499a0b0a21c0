"""Trains the encoder architecture on examples and writes a folder that can be served."""

import hashlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch

from nlp.encoder.network import Network
from nlp.encoder.spans import VECTOR_SIZE, Floats, SpannedText
from nlp.encoder.windows import Windower
from nlp.manifest import Manifest
from training.encoder import files
from training.encoder.batching import lessons, loss
from training.encoder.calibration import calibrate
from training.encoder.examples import Row
from training.loop import Schedule, fit


def train(
    encoder: str,
    epochs: Sequence[Sequence[SpannedText]],
    schedule: Schedule,
    out: Path,
    statements: Floats | None = None,
) -> None:
    """Trains and saves a model. `statements` are in the space of the examples' `point` vectors."""
    torch.manual_seed(schedule.seed)
    model, tokenizer = files.load(encoder)
    examples = {id(example): example for epoch in epochs for example in epoch}
    files.add_emoji(model, tokenizer, (example.passage.text for example in examples.values()))
    files.tie_genders(model, tokenizer)
    # Frozen, so that words never seen in training keep their place among those that were.
    model.tagger.encoder.get_input_embeddings().requires_grad_(False)
    windower = Windower(tokenizer)
    taught = {key: list(lessons(example, windower)) for key, example in examples.items()}
    plan = [[lesson for example in epoch for lesson in taught[id(example)]] for epoch in epochs]
    choices = torch.empty(0, VECTOR_SIZE) if statements is None else torch.from_numpy(statements)
    fit(model, plan, partial(loss, choices), schedule)
    files.save(model, tokenizer, out)


def finish(folder: Path, dev: Sequence[Row], tasks: list[str], language: str) -> None:
    """Calibrates the exported model, as it will be served, and writes its manifest."""
    settings = calibrate(Network(folder), dev)
    digest = hashlib.sha256((folder / "heads.onnx").read_bytes() + repr(settings).encode())
    Manifest("encoder", tasks, language, digest.hexdigest()[:12], settings).write(folder)
