"""Learns from word lists what a word looks like: a given name, a surname, English or foreign."""

from itertools import chain

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import Ridge

from nlp.privacy.names.features import SPELLING_ROWS, spelling_rows
from nlp.privacy.names.tagger import Floats
from training.names import vocabulary


def spelling_matrix(words: list[str]) -> csr_matrix:
    """Returns a row for each word, which counts its hashed runs of letters."""
    rows = [spelling_rows(word) for word in words]
    starts = np.cumsum([0, *map(len, rows)])
    columns = np.fromiter(chain.from_iterable(rows), np.int32)
    counts = np.ones(len(columns), np.float32)
    return csr_matrix((counts, columns, starts), (len(words), SPELLING_ROWS))


def fit_spelling() -> Floats:
    """Returns four weights for each hashed run, whose sums over a word are its four looks."""
    english, foreign = vocabulary.english(), vocabulary.foreign()
    given, family = vocabulary.name_forms()
    words = sorted({*english, *foreign, *given, *family})
    looks = [
        (word in given, word in family, english.get(word, 0) / 4, foreign.get(word, 0) / 4)
        for word in words
    ]
    # It matters most to know the commonest words.
    weights = [1 + 4 * max(0, english.get(word, 0) - 4, foreign.get(word, 0) - 4) for word in words]
    ridge = Ridge(alpha=2, fit_intercept=False, solver="sparse_cg", max_iter=120)
    ridge.fit(spelling_matrix(words), np.array(looks, np.float32), np.array(weights, np.float32))
    return np.asarray(ridge.coef_.T, np.float32)
