"""Loads the shipped models, and any that the user puts in front of them. None needs torch."""

from collections.abc import Iterable
from pathlib import Path

from domain.errors import BackrowError
from nlp.analyzer import TASKS, Analyzer, Model
from nlp.causes.statements import Statements
from nlp.encoder.model import EncoderModel
from nlp.lazy import LazyModel
from nlp.lexicon.model import LexiconModel
from nlp.manifest import MULTILINGUAL, SHIPPED, Manifest
from nlp.papers.features import LINEAR_METHODS, NETWORK_METHODS
from nlp.papers.model import PaperModel

SERVED_METHODS = ("encoder", *LINEAR_METHODS, *NETWORK_METHODS)


def load_analyzer(choices: Iterable[str] = ()) -> Analyzer:
    """Loads the shipped models and then each choice, which answers in their place where it can."""
    chosen = [load_model(choice) for choice in choices]
    shipped: list[Model] = [EncoderModel(SHIPPED), LazyModel(MULTILINGUAL, EncoderModel)]
    return Analyzer([*shipped, *chosen], Statements.read(SHIPPED))


def load_model(choice: str) -> Model:
    """Loads `lexicon`, or a folder that `backrow train` wrote."""
    if choice == "lexicon":
        return LexiconModel()
    folder = Path(choice).expanduser()
    manifest = Manifest.read(folder)
    if manifest.method not in SERVED_METHODS or not set(manifest.tasks) <= TASKS.keys():
        raise BackrowError(
            f"{folder} holds a kind of model that this Backrow does not know. Train it again."
        )
    try:
        return EncoderModel(folder) if manifest.method == "encoder" else PaperModel.load(folder)
    except Exception as error:  # onnxruntime's and tokenizers' errors have no narrower base
        raise BackrowError(
            f"The model in {folder} is damaged or incomplete. Copy it whole, or train it again."
        ) from error
