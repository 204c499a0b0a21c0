"""Where the catalogue's statements lie among a model's vectors."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np

from lexicons.catalogue import catalogue
from nlp.encoder.spans import VECTOR_SIZE, Floats

FILE = "statements.npz"


@dataclass(frozen=True)
class Statements:
    """Statements' ids, each with a unit vector."""

    ids: list[str] = field(default_factory=list)
    vectors: Floats = field(default_factory=lambda: np.empty((0, VECTOR_SIZE), np.float32))

    @classmethod
    def read(cls, folder: Path) -> Self:
        with np.load(folder / FILE) as saved:
            return cls(saved["ids"].tolist(), saved["vectors"].astype(np.float32))

    def write(self, folder: Path) -> None:
        np.savez(folder / FILE, ids=self.ids, vectors=self.vectors.astype(np.float16))

    def on(self, side: str) -> "Statements":
        """Keeps the problems, or the praise."""
        wanted = {id for id, statement in catalogue().items() if statement.side == side}
        rows = [row for row, id in enumerate(self.ids) if id in wanted]
        return Statements([self.ids[row] for row in rows], self.vectors[rows])

    def nearest(self, vectors: Floats) -> list[tuple[str, float]]:
        """Finds each unit vector's nearest statement, and their similarity."""
        if not self.ids:
            return [("", 0.0)] * len(vectors)
        likeness = vectors @ self.vectors.T
        ids = [self.ids[column] for column in likeness.argmax(1)]
        return list(zip(ids, likeness.max(1).tolist(), strict=True))

    def vector_of(self, id: str) -> Floats:
        vector: Floats = self.vectors[self.ids.index(id)]
        return vector
