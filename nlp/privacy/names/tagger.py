"""A small network that reads each word among its neighbours. `training/names` makes its weights."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nlp.privacy.names.features import EDGE, spelling_rows, trait_rows

Floats = NDArray[np.float32]

WEIGHTS = Path(__file__).with_name("weights.npz")
# So many tokens on each side are read in order, and so many as an average.
NEAR, FAR = 4, 14
_WINDOW = np.arange(FAR - NEAR, FAR + NEAR + 1)


class Odds(NamedTuple):
    """The log odds that a word names a classmate, and that it names anyone."""

    classmate: float
    anyone: float


class Tagger:
    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self._weights = weights
        self._vector = lru_cache(maxsize=50_000)(self._embed)

    def odds(self, tokens: Sequence[str], places: Sequence[int]) -> list[Odds]:
        """Judges the tokens at these places."""
        if not places:
            return []
        edge, at = [EDGE] * FAR, np.array(places)
        joined = b"".join(map(self._vector, (*edge, *tokens, *edge)))
        vectors = np.frombuffer(joined, np.float32).reshape(len(tokens) + 2 * FAR, -1)
        near = vectors[at[:, None] + _WINDOW].reshape(len(at), -1)
        sums = vectors.cumsum(axis=0)
        far = (sums[at + 2 * FAR] - sums[at] + vectors[at]) / (2 * FAR + 1)
        values = np.hstack([near, far])
        for layer in ("first", "second"):
            values = np.maximum(self._through(layer, values), 0)
        return [Odds(*row) for row in self._through("last", values).tolist()]

    def _through(self, layer: str, values: Floats) -> Floats:
        # Not `@`, whose threads would spin for longer than so small a product takes.
        product: Floats = np.einsum("ij,jk->ik", values, self._weights[layer])
        return product + self._weights[f"{layer}_bias"]

    def _embed(self, token: str) -> bytes:
        weights = self._weights
        look = weights["spelling"].take(spelling_rows(token), 0).sum(0) * weights["spelling_scale"]
        vector: Floats = (
            weights["traits"].take(trait_rows(token), 0).sum(0) * weights["traits_scale"]
        )
        return (vector + look @ weights["look"]).astype(np.float32).tobytes()


@cache
def shipped_tagger() -> Tagger:
    with np.load(WEIGHTS) as weights:
        return Tagger(dict(weights))
