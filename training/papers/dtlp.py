"""DTLP, of "Students feedback analysis model using deep learning-based method and linguistic
knowledge for intelligent educational systems", section 4.4. Its features are in `features.py`."""

import torch
from torch import Tensor, nn

from nlp.papers.features import SENTENCE_FEATURES, WORD_FEATURES
from training.papers.layers import Attention, Convolution, Recurrent
from training.papers.settings import Settings

POOLS = {"max": nn.MaxPool1d, "mean": nn.AvgPool1d}


class Dtlp(nn.Module):
    def __init__(self, words: nn.Embedding, labels: int, settings: Settings) -> None:
        super().__init__()
        self.without = settings.without
        self.words = words
        self.dropout = nn.Dropout(settings.dropout)
        size = words.embedding_dim + WORD_FEATURES * ("word-features" not in self.without)
        self.convolution = Convolution(size, settings.filters, settings.kernel)
        self.pool = POOLS[settings.pooling](2, padding=1)
        self.bilstm = Recurrent(nn.LSTM, settings.filters, settings)
        self.attention = None if "attention" in self.without else Attention(self.bilstm.size)
        size = self.bilstm.size + SENTENCE_FEATURES * ("sentence-features" not in self.without)
        self.output = nn.Linear(size, labels)

    def forward(self, ids: Tensor, word_features: Tensor, sentence_features: Tensor) -> Tensor:
        words = self.dropout(self.words(ids))
        if "word-features" not in self.without:
            words = torch.cat([words, word_features], -1)
        states = self.bilstm(self.pool(self.convolution(words).relu()).transpose(1, 2))
        text = self.dropout(self.attention(states) if self.attention else states.mean(1))
        if "sentence-features" not in self.without:
            text = torch.cat([text, sentence_features], -1)
        return self.output(text)
