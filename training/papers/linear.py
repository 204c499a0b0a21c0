"""Naive Bayes and Maximum Entropy, on unigrams and bigrams, from the same paper as `lstm.py`.

Both come down to a weight for each term and label, which is all that is exported.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from torch import Tensor, nn

from nlp.encoder.spans import Floats
from nlp.papers.features import RESERVED

SMOOTHINGS = (1.0, 0.3, 0.1)
INVERSE_PENALTIES = (1.0, 0.3, 3.0)


class Linear(nn.Module):
    def __init__(self, weights: Floats, bias: Floats) -> None:
        super().__init__()
        table = np.vstack([np.zeros((len(RESERVED), len(bias))), weights.T])
        self.terms = nn.Embedding.from_pretrained(torch.tensor(table, dtype=torch.float32))
        self.bias = nn.Parameter(torch.tensor(bias, dtype=torch.float32))

    def forward(self, ids: Tensor) -> Tensor:
        return self.terms(ids).sum(1) + self.bias


def fits(
    method: str, texts: Sequence[list[str]], labels: Sequence[int]
) -> Iterator[tuple[list[str], Linear]]:
    """Yields the vocabulary and a model, for each strength of smoothing."""
    counter = CountVectorizer(analyzer=list)
    counts = counter.fit_transform(texts)
    vocabulary = RESERVED + counter.get_feature_names_out().tolist()
    if method == "naive-bayes":
        for smoothing in SMOOTHINGS:
            bayes = MultinomialNB(alpha=smoothing).fit(counts, labels)
            yield vocabulary, Linear(bayes.feature_log_prob_, bayes.class_log_prior_)
        return
    for strength in INVERSE_PENALTIES:
        maxent = LogisticRegression(C=strength, max_iter=1000).fit(counts, labels)
        weights, bias = maxent.coef_, maxent.intercept_
        if len(bias) == 1:  # two labels get one row: the second's odds against the first
            weights, bias = np.vstack([0 * weights, weights]), np.append(0, bias)
        yield vocabulary, Linear(weights, bias)
