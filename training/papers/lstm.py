"""The LSTM and Bi-LSTM of "Deep Learning versus Traditional Classifiers on Vietnamese Students'
Feedback Corpus": two layers over word2vec. It does not say how states are pooled."""

from torch import Tensor, nn

from training.papers.layers import Recurrent, output_layer
from training.papers.settings import Settings


class Lstm(nn.Module):
    def __init__(
        self, words: nn.Embedding, labels: int, settings: Settings, both_ways: bool
    ) -> None:
        super().__init__()
        self.words = words
        self.first = Recurrent(nn.LSTM, words.embedding_dim, settings, both_ways)
        self.second = Recurrent(nn.LSTM, self.first.size, settings, both_ways)
        self.output = output_layer(self.second.size, labels, settings)

    def forward(self, ids: Tensor) -> Tensor:
        return self.output(self.second(self.first(self.words(ids))).amax(1))
