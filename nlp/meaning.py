"""Reads a teacher's words as the shipped model reads a student's, so the two can be compared."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from domain.analysis import Passage
from nlp.causes.statements import Statements
from nlp.encoder.spans import VECTOR_SIZE, Floats, Kind
from nlp.encoder.vectors import blend, unit
from nlp.manifest import SHIPPED

if TYPE_CHECKING:
    from nlp.encoder.network import Network


class Meaning(NamedTuple):
    """Unit vectors: of a text's wording, and of the point that it makes."""

    wording: Floats
    point: Floats

    @property
    def blend(self) -> Floats:
        return blend(self.wording, self.point)


@lru_cache(maxsize=2048)
def meaning_of(text: str) -> Meaning:
    (reading,) = _network().read([Passage(text)])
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
def _network() -> "Network":
    # Many questions need no model, and its runtime is slow to import.
    from nlp.encoder.network import Network

    return Network(SHIPPED)
