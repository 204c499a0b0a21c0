"""CNN-BLSTM-AT, for emotions in teaching evaluations: sections 3.2 to 3.4 of its paper."""

import torch
from torch import Tensor, nn

from training.papers.layers import Attention, Convolution, Recurrent, output_layer
from training.papers.settings import Settings

WIDTHS = (2, 3)
K = 4
NEVER = -1e4


class CnnBlstmAt(nn.Module):
    def __init__(self, words: nn.Embedding, labels: int, settings: Settings) -> None:
        super().__init__()
        self.words = nn.Sequential(words, nn.Dropout(settings.dropout / 2))
        self.convolutions = nn.ModuleList(
            Convolution(words.embedding_dim, settings.filters, width) for width in WIDTHS
        )
        self.blstm = Recurrent(nn.LSTM, len(WIDTHS) * settings.filters, settings)
        self.attention = None if "attention" in settings.without else Attention(self.blstm.size)
        self.mix = nn.Parameter(torch.zeros(2))
        self.output = output_layer(self.blstm.size, labels, settings)

    def forward(self, ids: Tensor) -> Tensor:
        words = self.words(ids)
        phrases = torch.cat([convolution(words) for convolution in self.convolutions], 1)
        states = self.blstm(k_max(phrases).relu().transpose(1, 2))
        text = states.mean(1)
        if self.attention:
            shares = self.mix.softmax(0)
            text = shares[0] * self.attention(states) + shares[1] * text
        return self.output(text)


def k_max(features: Tensor) -> Tensor:
    """Keeps each filter's K greatest values, in the order in which they came."""
    features = nn.functional.pad(features, (0, K - 1), value=NEVER)
    # Repeated words tie, and torch and onnxruntime would not choose between them alike.
    ranks = features - 1e-4 * torch.arange(features.shape[2])
    return features.gather(2, ranks.topk(K, 2).indices.sort(2).values)
