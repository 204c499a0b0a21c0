"""The Bi-Integrated CRF of "Understand Students Feedback Using Bi-Integrated CRF Model Based
Target Extraction", and the BiLSTM-CRF that it is compared with."""

import torch
from torch import Tensor, nn

from nlp.encoder.spans import OUTSIDE
from training.papers.layers import Recurrent, output_layer
from training.papers.settings import Settings


class Crf(nn.Module):
    """Scores each step of a chain of tags: (text, position, tag before, tag)."""

    def __init__(self, size: int, tags: int, settings: Settings) -> None:
        super().__init__()
        self.dense = output_layer(size, tags, settings)
        self.transitions = nn.Parameter(torch.zeros(tags, tags))

    def forward(self, states: Tensor) -> Tensor:
        return self.dense(states).unsqueeze(2) + self.transitions


class BiCrf(nn.Module):
    def __init__(self, words: nn.Embedding, tags: int, settings: Settings) -> None:
        super().__init__()
        self.words = words
        self.branches = nn.ModuleList(
            nn.Sequential(
                Recurrent(nn.LSTM, words.embedding_dim, settings),
                Recurrent(nn.GRU, 2 * settings.hidden, settings),
            )
            for _ in range(2)
        )
        self.crf = Crf(4 * settings.hidden, tags, settings)

    def forward(self, ids: Tensor) -> Tensor:
        words = self.words(ids)
        return self.crf(torch.cat([branch(words) for branch in self.branches], -1))


class BilstmCrf(nn.Module):
    def __init__(self, words: nn.Embedding, tags: int, settings: Settings) -> None:
        super().__init__()
        self.words = words
        self.bilstm = Recurrent(nn.LSTM, words.embedding_dim, settings)
        self.crf = Crf(self.bilstm.size, tags, settings)

    def forward(self, ids: Tensor) -> Tensor:
        return self.crf(self.bilstm(self.words(ids)))


def chain_loss(steps: Tensor, tags: Tensor) -> Tensor:
    """Returns the negative log-likelihood of these chains of tags, which set out from OUTSIDE."""
    before = nn.functional.pad(tags, (1, 0), value=OUTSIDE)[:, :-1]
    taken = steps.flatten(2).gather(2, (before * steps.shape[-1] + tags).unsqueeze(2))
    first, *rest = steps.unbind(1)
    all_chains = first[:, OUTSIDE]
    for step in rest:
        all_chains = (all_chains.unsqueeze(2) + step).logsumexp(1)
    return all_chains.logsumexp(1).sum() - taken.sum()
