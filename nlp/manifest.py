"""`model.json`: what a model's folder holds."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from domain.errors import BackrowError

SHIPPED = Path(__file__).parent / "model"
MULTILINGUAL = SHIPPED / "multilingual"


@dataclass(frozen=True)
class Manifest:
    method: str
    # Those of `nlp.analyzer.TASKS` that it answers.
    tasks: list[str]
    language: str
    # Stored with each analysis. A new version has every comment analysed again.
    version: str
    settings: dict[str, Any] = field(default_factory=dict)
    # An admin's word that its language may be quoted, though no model raises flags in it.
    quote_unscreened: bool = False

    @classmethod
    def read(cls, folder: Path) -> Self:
        try:
            return cls(**json.loads((folder / "model.json").read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise BackrowError(
                f"{folder} has no readable model.json. Name a folder that `backrow train` wrote."
            ) from error

    def write(self, folder: Path) -> None:
        (folder / "model.json").write_text(json.dumps(asdict(self), indent=1) + "\n")
