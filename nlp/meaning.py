"""Reads a teacher's words as the shipped model reads a student's, so the two can be compared."""

from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from domain.analysis import Passage
from lexicons.locales.speaking import ENGLISH, spoken_language
from nlp.causes.statements import Statements
from nlp.encoder.spans import VECTOR_SIZE, Floats, Kind
from nlp.encoder.vectors import blend, unit
from nlp.manifest import MULTILINGUAL, SHIPPED

if TYPE_CHECKING:
    from nlp.encoder.network import Network


class Meaning(NamedTuple):
    """Unit vectors: of a text's wording, and of the point that it makes."""

    wording: Floats
    point: Floats

    @property
    def blend(self) -> Floats:
        return blend(self.wording, self.point)


def meaning_of(text: str) -> Meaning:
    """Reads a teacher's words with the model for their language. The two share a vector space."""
    return _meaning(text, SHIPPED if spoken_language() == ENGLISH else MULTILINGUAL)


@lru_cache(maxsize=2048)
def _meaning(text: str, model: Path) -> Meaning:
    (reading,) = _network(model).read([Passage(text)])
    sentences = reading.of(Kind.SENTENCE)
    wording, point = (
        unit(sum((span[head] for span in sentences), np.zeros(VECTOR_SIZE, np.float32)))
        for head in ("wording", "point")
    )
    return Meaning(wording, point)


@cache
def shipped_statements() -> Statements:
    return Statements.read(SHIPPED)


@cache
def _network(model: Path) -> "Network":
    # Many questions need no model, and its runtime is slow to import.
    from nlp.encoder.network import Network

    return Network(model)
