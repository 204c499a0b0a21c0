"""The network's view of a text: spans, each with one row of outputs.

A model's reading of a text and a training example have this same form, which is what lets a
large model teach a small one. In an example, NaN marks what is not known.
"""

from dataclasses import dataclass, field
from enum import IntEnum
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from domain.analysis import Passage
from domain.labels import ACTS, AREAS, EMOTIONS, FLAGS, POLARITIES, SIDES, TOPICS

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]

VECTOR_SIZE = 384
# Heads that choose one label, heads that answer yes or no for each, and vectors.
CHOICES = {"sentiment": POLARITIES, "topic": TOPICS, "act": ACTS, "area": AREAS}
# A sentence may raise a problem, give specific praise, and be fit to stand as a cause's name.
MARKS = (*SIDES, "title")
SWITCHES = {"emotions": EMOTIONS, "flags": FLAGS, "attention": ("attention",), "marks": MARKS}
# `wording` imitates a plain sentence encoder; `point` is the point made, however it is worded.
VECTORS = ("wording", "point")

SIZES = {name: len(labels) for name, labels in (CHOICES | SWITCHES).items()}
SIZES |= dict.fromkeys(VECTORS, VECTOR_SIZE)
# Last, since a model that does not find causes may end before it.
SIZES["marks"] = SIZES.pop("marks")
HEADS = {
    name: slice(end - size, end)
    for (name, size), end in zip(SIZES.items(), accumulate(SIZES.values()), strict=True)
}
WIDTH = sum(SIZES.values())

OUTSIDE, BEGIN, INSIDE = range(3)


class Kind(IntEnum):
    WINDOW = 0
    SENTENCE = 1
    PHRASE = 2


@dataclass(slots=True)
class Span:
    kind: Kind
    start: int
    end: int
    outputs: Floats
    target: tuple[int, int] | None = None
    # For a phrase, how sure the tagger is of its start, its body and its end.
    certainty: tuple[float, float, float] = (1.0, 1.0, 1.0)
    # In an example, a labeller's own words for a phrase's point.
    point: str | None = None

    def __getitem__(self, head: str) -> Floats:
        return self.outputs[HEADS[head]]


@dataclass(slots=True)
class SpannedText:
    """`tags`, joined, has a row for the text up to each of `tag_ends`. Empty if not known."""

    passage: Passage
    spans: list[Span]
    tag_ends: list[int] = field(default_factory=list)
    tags: list[Floats] = field(default_factory=list)

    def extend(self, spans: list[Span], tag_ends: list[int], tags: Floats) -> None:
        self.spans += spans
        self.tag_ends += tag_ends
        self.tags.append(tags)

    def of(self, kind: Kind) -> list[Span]:
        return [span for span in self.spans if span.kind == kind]
