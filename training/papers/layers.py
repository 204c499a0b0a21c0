"""What the architectures share. Sequences are (text, position, feature) throughout."""

import torch
from torch import Tensor, nn

from training.papers.settings import Settings


class Recurrent(nn.Module):
    """Each position's state, from an LSTM or a GRU."""

    def __init__(
        self, cell: type[nn.LSTM | nn.GRU], size: int, settings: Settings, both_ways: bool = True
    ) -> None:
        super().__init__()
        self.dropout = nn.Dropout(settings.dropout)
        self.cell = cell(size, settings.hidden, batch_first=True, bidirectional=both_ways)
        self.size = settings.hidden * (1 + both_ways)

    def forward(self, inputs: Tensor) -> Tensor:
        return self.cell(self.dropout(inputs))[0]


class Convolution(nn.Conv1d):
    """Gives (text, filter, position), as pooling wants it, with a position for each word."""

    def forward(self, inputs: Tensor) -> Tensor:
        width = self.kernel_size[0]
        padded = nn.functional.pad(inputs.transpose(1, 2), ((width - 1) // 2, width // 2))
        return super().forward(padded)


class Attention(nn.Module):
    """The states, each weighed by its likeness to a learned context vector."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.project = nn.Linear(size, size)
        self.context = nn.Linear(size, 1, bias=False)

    def forward(self, states: Tensor) -> Tensor:
        weights = self.context(torch.tanh(self.project(states))).softmax(1)
        return (weights * states).sum(1)


def output_layer(size: int, outputs: int, settings: Settings) -> nn.Module:
    return nn.Sequential(nn.Dropout(settings.dropout), nn.Linear(size, outputs))
