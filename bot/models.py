"""Loads the shipped model, and any that the user puts in front of it."""

from collections.abc import Iterable
from pathlib import Path

from nlp.analyzer import Analyzer, Model
from nlp.encoder_model import EncoderModel
from nlp.manifest import SHIPPED


def load_analyzer(choices: Iterable[str] = ()) -> Analyzer:
    return Analyzer([EncoderModel(SHIPPED), *map(_load, choices)])


def _load(choice: str) -> Model:
    return EncoderModel(Path(choice))
