import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import AgglomerativeClustering

from nlp.causes.asking import key_terms
from nlp.causes.clustering import around_terms, cluster
from nlp.causes.grouping import SAME_QUESTION
from nlp.encoder.vectors import pack, unit_vectors


def alone(vectors):
    return [[row] for row in range(len(vectors))]


def gathered(vectors, sentences):
    terms = [key_terms(sentence, "en") for sentence in sentences]
    return cluster(vectors, SAME_QUESTION, around_terms(vectors, terms, SAME_QUESTION))


@given(st.integers(0, 10_000), st.integers(2, 60), st.floats(0.1, 0.9))
def test_it_is_average_link_clustering(seed, count, least):
    vectors = unit_vectors(list(map(pack, np.random.default_rng(seed).normal(size=(count, 4)))))
    labels = AgglomerativeClustering(
        None, metric="cosine", linkage="average", distance_threshold=1 - least
    ).fit_predict(vectors)
    expected = {frozenset(np.flatnonzero(labels == label).tolist()) for label in labels}
    assert set(map(frozenset, cluster(vectors, least, alone(vectors)))) == expected


@given(st.integers(0, 10_000), st.lists(st.text("abc ", max_size=9), min_size=1, max_size=40))
def test_every_question_is_in_one_group_whose_members_are_alike(seed, sentences):
    noise = np.random.default_rng(seed).normal(size=(len(sentences), 4))
    vectors = unit_vectors(list(map(pack, noise)))
    groups = gathered(vectors, sentences)
    assert sorted(row for rows in groups for row in rows) == list(range(len(sentences)))
    for rows in (rows for rows in groups if len(rows) > 1):
        pairs = (vectors[rows] @ vectors[rows].T)[np.triu_indices(len(rows), 1)]
        assert pairs.mean() > SAME_QUESTION - 1e-4


def test_a_term_that_many_name_holds_them_together():
    histogram, bins, a, b, c = np.eye(5, dtype=np.float32)
    said = {
        "Histograms": 0.6 * histogram + 0.8 * a,
        "Drawing a histogram": 0.6 * histogram + 0.8 * b,
        "Bins in a histogram": 0.6 * histogram + 0.8 * bins,
        "Bins": 0.6 * bins + 0.8 * c,
    }
    vectors = np.array(list(said.values()))
    assert sorted(map(sorted, gathered(vectors, list(said)))) == [[0, 1, 2], [3]]
    assert sorted(map(sorted, cluster(vectors, SAME_QUESTION, alone(vectors)))) == [[0, 1], [2, 3]]
