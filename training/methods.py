"""What can be trained: each method, its tasks and its options. Nothing heavy is imported here."""

from dataclasses import dataclass, fields
from pathlib import Path

from domain.errors import BackrowError

TASKS = ("sentiment", "area", "targets", "emotions", "opinions")
PARTS = ("attention", "word-features", "sentence-features")
NETWORK_OPTIONS = ("epochs", "learning_rate", "vectors", "dimensions", "trials")


@dataclass(frozen=True)
class Method:
    tasks: tuple[str, ...]
    options: tuple[str, ...] = NETWORK_OPTIONS
    # What an ablation may leave out.
    parts: tuple[str, ...] = ()


METHODS = {
    "encoder": Method(TASKS, ("epochs", "learning_rate", "encoder", "sentence_encoder")),
    "naive-bayes": Method(("sentiment", "area"), ()),
    "maxent": Method(("sentiment", "area"), ()),
    "lstm": Method(("sentiment", "area")),
    "bilstm": Method(("sentiment", "area")),
    "dtlp": Method(("sentiment",), parts=PARTS),
    "bi-crf": Method(("targets",)),
    "bilstm-crf": Method(("targets",)),
    "cnn-blstm-at": Method(("emotions", "sentiment"), parts=("attention",)),
}


@dataclass(frozen=True)
class MethodOptions:
    """Those that only some methods have. None leaves the choice to the method."""

    epochs: int | None = None
    learning_rate: float | None = None
    vectors: Path | None = None
    dimensions: int | None = None
    trials: int | None = None
    encoder: str | None = None
    sentence_encoder: str | None = None


@dataclass(frozen=True)
class TrainingRequest:
    method: str
    tasks: tuple[str, ...]
    options: MethodOptions = MethodOptions()
    without: tuple[str, ...] = ()
    # None is that of most training texts.
    language: str | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if not (method := METHODS.get(self.method)):
            raise BackrowError(f"There is no method {self.method}. Use {', '.join(METHODS)}.")
        if not self.tasks or not set(self.tasks) <= set(method.tasks):
            raise BackrowError(
                f"{self.method} cannot learn {' and '.join(self.tasks)}. "
                f"Give --task {' or '.join(method.tasks)}, or another --method."
            )
        if len(self.tasks) > 1 and self.method != "encoder":
            raise BackrowError(f"{self.method} learns one task at a time. Give --task once.")
        unused = [f"--without {part}" for part in self.without if part not in method.parts] + [
            f"--{option.name.replace('_', '-')}"
            for option in fields(MethodOptions)
            if getattr(self.options, option.name) is not None and option.name not in method.options
        ]
        if unused:
            raise BackrowError(f"{unused[0]} does not apply to {self.method}. Leave it out.")
        if self.options.vectors and self.options.dimensions:
            raise BackrowError("The --vectors file sets its own size. Leave out --dimensions.")
