import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import AgglomerativeClustering

from nlp.grouping import assign, cluster
from nlp.vectors import pack, unit_vectors


@given(st.integers(0, 10_000), st.integers(2, 60), st.floats(0.1, 0.9))
def test_it_is_average_link_clustering(seed, count, least):
    vectors = unit_vectors(list(map(pack, np.random.default_rng(seed).normal(size=(count, 4)))))
    labels = AgglomerativeClustering(
        None, metric="cosine", linkage="average", distance_threshold=1 - least
    ).fit_predict(vectors)
    expected = {frozenset(np.flatnonzero(labels == label).tolist()) for label in labels}
    assert set(map(frozenset, cluster(vectors, least))) == expected


def test_new_points_join_the_centre_that_they_are_near():
    east, north, up = np.eye(3, dtype=np.float32)
    groups = assign(np.array([north, up, north]), np.array([east, north]), 0.5)
    assert sorted((sorted(rows), centre) for rows, centre in groups) == [([0, 2], 1), ([1], None)]
