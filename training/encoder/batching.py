"""Examples as padded tensors, and the loss over them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from nlp.encoder.spans import (
    CHOICES,
    HEADS,
    SWITCHES,
    WIDTH,
    Floats,
    Kind,
    Span,
    SpannedText,
)
from nlp.encoder.windows import Window, Windower, pad

UNKNOWN = -100
LOSS_WEIGHTS = {
    "sentiment": 1.0,
    "topic": 0.7,
    "act": 0.5,
    "area": 1.0,
    "emotions": 0.7,
    "flags": 2.0,
    "attention": 1.5,
    "wording": 2.0,
    "point": 2.0,
    "marks": 1.0,
}
TAG_WEIGHT, POINTER_WEIGHT, CONTRAST_WEIGHT = 0.3, 0.35, 0.5
TEMPERATURE = 0.08


@dataclass(slots=True)
class Lesson:
    """One window of an example, in the tokens of the model that learns it."""

    window: Window
    tags: Floats
    spans: list[Span]
    places: list[tuple[int, int, int]]
    targets: list[tuple[int, int]]

    def __len__(self) -> int:
        return len(self.window.ids)


def lessons(example: SpannedText, windower: Windower) -> Iterator[Lesson]:
    sentence_starts = [span.start for span in example.of(Kind.SENTENCE)]
    for window in windower.windows(example.passage, sentence_starts):
        lesson = Lesson(window, _tags(example, window), [], [], [])
        for span in example.spans:
            if tokens := window.tokens(span.start, span.end):
                target = (window.tokens(*span.target) if span.target else None) or (0, 0)
                lesson.spans.append(span)
                lesson.places.append((span.kind, *tokens))
                lesson.targets.append(target if span.kind == Kind.PHRASE else (UNKNOWN, UNKNOWN))
        yield lesson


def _tags(example: SpannedText, window: Window) -> Floats:
    """Each word's first token takes the tag of its first character."""
    tags = np.full((len(window.starts), 3), np.nan, np.float32)
    if example.tags:
        opens_word = np.diff(window.words, prepend=-1) != 0
        rows = np.searchsorted(example.tag_ends, window.starts, "right")
        tags[opens_word] = np.concatenate(example.tags).take(rows, 0, mode="clip")[opens_word]
    return tags


def loss(statements: Tensor, model: nn.Module, batch: Sequence[Lesson]) -> Tensor:
    """Summed over every known label, so that each weighs the same in any batch."""
    ids, roles = pad([lesson.window for lesson in batch])
    shape = len(batch), max(len(lesson.spans) for lesson in batch)
    tags = np.full((*ids.shape, 3), np.nan, np.float32)
    outputs = np.full((*shape, WIDTH), np.nan, np.float32)
    places, targets = np.zeros((*shape, 3), np.int64), np.full((*shape, 2), UNKNOWN)
    for row, lesson in enumerate(batch):
        count = len(lesson.spans)
        tags[row, lesson.window.first : len(lesson) - 1] = lesson.tags
        outputs[row, :count] = [span.outputs for span in lesson.spans]
        places[row, :count], targets[row, :count] = lesson.places, lesson.targets

    found = model(*map(torch.from_numpy, (ids, roles, places)))
    found_tags, found_outputs, *pointers = (tensor.float() for tensor in found)
    total = TAG_WEIGHT * _known_loss("tags", found_tags, torch.from_numpy(tags))
    for head, columns in HEADS.items():
        wanted = torch.from_numpy(outputs[..., columns])
        total += LOSS_WEIGHTS[head] * _known_loss(head, found_outputs[..., columns], wanted)
    wanted = torch.from_numpy(outputs[..., HEADS["point"]])
    total += CONTRAST_WEIGHT * _contrast(found_outputs[..., HEADS["point"]], wanted, statements)
    for pointer, wanted in zip(pointers, torch.from_numpy(targets).unbind(-1), strict=True):
        total += POINTER_WEIGHT * nn.functional.cross_entropy(
            pointer.flatten(0, 1), wanted.flatten(), ignore_index=UNKNOWN, reduction="sum"
        )
    return total


def _known_loss(head: str, found: Tensor, wanted: Tensor) -> Tensor:
    known = ~wanted[..., 0].isnan()
    found, wanted = found[known], wanted[known]
    if head == "tags" or head in CHOICES:
        return -(wanted * found.log_softmax(-1)).sum()
    if head in SWITCHES:
        return nn.functional.binary_cross_entropy_with_logits(found, wanted, reduction="sum")
    return (found - wanted).square().sum()


def _contrast(found: Tensor, wanted: Tensor, statements: Tensor) -> Tensor:
    """Picking its statement out of all keeps a vector from blurring into those of its topic."""
    known = ~wanted[..., 0].isnan()
    likeness = nn.functional.normalize(found[known]) @ statements.T / TEMPERATURE
    shares = (wanted[known] @ statements.T / TEMPERATURE).softmax(-1)
    return -(shares * likeness.log_softmax(-1)).sum()
