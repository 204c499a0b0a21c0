"""A point's vector, packed as one byte a dimension."""

from collections.abc import Sequence

import numpy as np

from nlp.encoder.spans import Floats


def pack(vector: Floats) -> bytes:
    return bytes((vector * (127 / np.abs(vector).max())).astype(np.int8))


def unit(vector: Floats) -> Floats:
    scaled: Floats = vector / (np.linalg.norm(vector) or 1)
    return scaled


def blend(wording: Floats, point: Floats) -> Floats:
    """Gives the unit vector halfway between a text's wording and its point."""
    return unit(unit(wording) + unit(point))


def unit_vectors(packed: Sequence[bytes]) -> Floats:
    return unit_rows(b"".join(packed), len(packed))


def unit_rows(packed: bytes, count: int) -> Floats:
    """Unpacks vectors that lie end to end."""
    vectors = np.frombuffer(packed, np.int8).reshape(count, -1).astype(np.float32)
    vectors /= np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1)[:, None]
    return vectors
