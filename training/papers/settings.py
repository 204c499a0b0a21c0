"""A network's hyperparameters, and the random search over them."""

import random
from dataclasses import dataclass, replace
from typing import Any

from training.methods import TrainingRequest


@dataclass(frozen=True)
class Settings:
    epochs: int = 8
    learning_rate: float = 3e-3
    batch_tokens: int = 512
    hidden: int = 64
    dropout: float = 0.4
    filters: int = 128
    kernel: int = 3
    pooling: str = "max"
    without: tuple[str, ...] = ()


DEFAULTS = {
    "lstm": Settings(epochs=6, hidden=128),
    "bilstm": Settings(epochs=6, hidden=128),
    "bi-crf": Settings(epochs=8, learning_rate=6e-3),
    "bilstm-crf": Settings(epochs=8, learning_rate=6e-3),
    "dtlp": Settings(epochs=4),
    "cnn-blstm-at": Settings(epochs=4, dropout=0.2),
}
SEARCHED: dict[str, tuple[Any, ...]] = {
    "learning_rate": (1e-3, 2e-3, 3e-3, 6e-3),
    "batch_tokens": (256, 512, 1024),
    "hidden": (32, 64, 128),
    "dropout": (0.2, 0.3, 0.4, 0.5),
    "filters": (64, 128, 256),
    "kernel": (3, 5),
    "pooling": ("max", "mean"),
}


def candidates(request: TrainingRequest) -> list[Settings]:
    """Lists the method's defaults, then a random draw for each other trial. Given options stay."""
    chooser, options = random.Random(request.seed), request.options
    draws: list[dict[str, Any]] = [{}] + [
        {name: chooser.choice(values) for name, values in SEARCHED.items()}
        for _ in range((options.trials or 1) - 1)
    ]
    given: dict[str, Any] = {"epochs": options.epochs, "learning_rate": options.learning_rate}
    fixed = {name: value for name, value in given.items() if value}
    defaults = replace(DEFAULTS[request.method], without=request.without)
    return [replace(defaults, **(draw | fixed)) for draw in draws]
