"""`--method encoder`: the shipped architecture, on an institution's own labels."""

from functools import partial
from pathlib import Path

from transformers import AutoConfig
from transformers.utils import cached_file

from domain.errors import BackrowError
from nlp.encoder.spans import VECTOR_SIZE, SpannedText
from nlp.manifest import SHIPPED, Manifest
from training.encoder.train import finish, train
from training.loop import Schedule
from training.methods import TrainingRequest
from training.scoring import Row
from training.shipped import teaching
from training.targets import example_with_targets

EPOCHS = 3
LEARNING_RATE = 1e-4


def train_into(
    folder: Path, request: TrainingRequest, rows: list[Row], dev: list[Row], language: str
) -> None:
    options = request.options
    start = options.encoder or ("shipped" if language == "en" else teaching.MULTILINGUAL_ENCODER)
    start = str(SHIPPED) if start == "shipped" else start
    _config(start, "--encoder")
    if "opinions" in request.tasks:
        default = teaching.SENTENCE_ENCODER if language == "en" else teaching.MULTILINGUAL_ENCODER
        examples = _with_vectors(rows, options.sentence_encoder or default, Path(start), language)
    else:
        examples = [example_with_targets(row) for row in rows]
    schedule = Schedule(options.learning_rate or LEARNING_RATE, 512, seed=request.seed)
    train(start, [examples] * (options.epochs or EPOCHS), schedule, folder)
    finish(folder, dev, list(request.tasks), language)


def _with_vectors(rows: list[Row], teacher: str, start: Path, language: str) -> list[SpannedText]:
    """Opinions are grouped into causes by their vectors, so both vector heads must be taught."""
    if (size := _config(teacher, "--sentence-encoder").hidden_size) != VECTOR_SIZE:
        raise BackrowError(
            f"{teacher} gives vectors of {size} numbers, not {VECTOR_SIZE}. "
            f"Give another --sentence-encoder, such as {teaching.MULTILINGUAL_ENCODER}."
        )
    examples = [example_with_targets(row) for row in rows]
    teaching.add_wording_vectors(examples, teacher)
    teaching.add_point_vectors(examples, partial(teaching.embed, model=teacher))
    if _finds_opinions(start, language):
        taught = teaching.labelled_by(start, [example.passage for example in examples])
        for example, reading in zip(examples, taught, strict=True):
            teaching.fill_gaps(example, reading)
    return examples


def _finds_opinions(start: Path, language: str) -> bool:
    if not (start / "model.json").exists():
        return False
    manifest = Manifest.read(start)
    return "opinions" in manifest.tasks and manifest.language == language


def _config(source: str, option: str) -> AutoConfig:
    """Insists on safetensors, since the other format of weights is a pickle."""
    try:
        if not (Path(source) / "heads.onnx").exists():
            cached_file(source, "model.safetensors")
        return AutoConfig.from_pretrained(source, trust_remote_code=False)
    except (OSError, ValueError) as error:
        raise BackrowError(
            f"{source} cannot be loaded. Give {option} an encoder that has a model.safetensors: "
            "its folder, or its name on the model hub, which must then be within reach."
        ) from error
