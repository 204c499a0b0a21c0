"""A network that puts each sentence near the statement that it makes, and its loss."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, normalize
from transformers import PreTrainedModel

from domain.labels import SIDES
from lexicons.catalogue import catalogue
from nlp.encoder.spans import MARKS
from nlp.encoder.windows import Window, pad
from training.encoder.model import NEVER, Tagger

TEMPERATURE = 0.08
# A sentence's first statement is its main one.
LATER_STATEMENT = 0.6
MARKS_WEIGHT, POINT_WEIGHT, PAIR_WEIGHT = 2.0, 0.3, 0.7


@dataclass(slots=True)
class CodedSentence:
    """`tokens` is its first and last position in a window, and `point` its coder's words for it."""

    tokens: tuple[int, int]
    marks: Sequence[float] = ()
    statements: Sequence[str] = ()
    point: Window | None = None


@dataclass(slots=True)
class CodedWindow:
    window: Window
    sentences: list[CodedSentence]

    def __len__(self) -> int:
        return len(self.window.ids)

    @classmethod
    def whole(cls, window: Window) -> "CodedWindow":
        """Takes all of a window's text as one sentence."""
        return cls(window, [CodedSentence((window.first, len(window.ids) - 2))])


class Matcher(nn.Module):
    def __init__(self, encoder: PreTrainedModel) -> None:
        super().__init__()
        size = encoder.config.hidden_size
        self.tagger = Tagger(encoder)
        self.marks = nn.Sequential(nn.Linear(size, size), nn.GELU(), nn.Linear(size, len(MARKS)))
        # Learned, since reading every statement at every step would take longer than the step.
        self.statements = nn.Parameter(torch.zeros(len(catalogue()), size))

    def forward(self, batch: Sequence[CodedWindow]) -> tuple[Tensor, Tensor]:
        """Returns each sentence's unit vector, and the logits of its marks."""
        ids, roles = pad([coded.window for coded in batch])
        states, _, _ = self.tagger(torch.from_numpy(ids), torch.from_numpy(roles))
        places = [(row, *s.tokens) for row, coded in enumerate(batch) for s in coded.sentences]
        rows, first, last = torch.tensor(places).T
        sums = nn.functional.pad(states.float().cumsum(1), (0, 0, 1, 0))
        means = (sums[rows, last + 1] - sums[rows, first]) / (last + 1 - first)[:, None]
        return normalize(means), self.marks(means).float()


def loss(model: Matcher, batch: Sequence[CodedWindow]) -> Tensor:
    """A sentence must pick its statements out of the catalogue, and its point out of the rest."""
    sentences = [sentence for coded in batch for sentence in coded.sentences]
    vectors, marks = model(batch)
    wanted_marks = torch.tensor([sentence.marks for sentence in sentences])
    known = ~wanted_marks.isnan()
    total = MARKS_WEIGHT * binary_cross_entropy_with_logits(
        marks[known], wanted_marks[known], reduction="sum"
    )
    statements, wanted = normalize(model.statements), _wanted_statements(sentences)
    likeness = (vectors @ statements.T).float() / TEMPERATURE
    total += _choice_loss(likeness, wanted)

    worded = {row: sentence.point for row, sentence in enumerate(sentences) if sentence.point}
    if rows := list(worded):
        points, _ = model([CodedWindow.whole(point) for point in worded.values()])
        total += POINT_WEIGHT * _choice_loss(
            (points @ statements.T).float() / TEMPERATURE, wanted[rows]
        )
        # Neither its own statement, nor another point that makes it, is a wrong choice.
        shares_one = (wanted[rows] @ wanted[rows].T > 0).fill_diagonal_(False)
        among_points = (vectors[rows] @ points.T).float() / TEMPERATURE + NEVER * shares_one
        choices = torch.cat([among_points, likeness[rows] + NEVER * (wanted[rows] > 0)], 1)
        total -= PAIR_WEIGHT * choices.log_softmax(-1).diagonal().sum()
    return total


def _wanted_statements(sentences: Sequence[CodedSentence]) -> Tensor:
    columns = {id: column for column, id in enumerate(catalogue())}
    wanted = np.zeros((len(sentences), len(columns)), np.float32)
    for row, sentence in enumerate(sentences):
        for place, id in enumerate(sentence.statements):
            wanted[row, columns[id]] = LATER_STATEMENT if place else 1.0
    return torch.from_numpy(wanted)


def _choice_loss(likeness: Tensor, wanted: Tensor) -> Tensor:
    """Problems compete only with problems, so that a sentence can also hold praise."""
    total = torch.zeros(())
    for side in SIDES:
        columns = torch.tensor([statement.side == side for statement in catalogue().values()])
        shares = wanted[:, columns] / wanted[:, columns].sum(1, keepdim=True).clamp(min=1)
        total -= (shares * likeness[:, columns].log_softmax(-1)).sum()
    return total
