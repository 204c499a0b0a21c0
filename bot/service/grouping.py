"""Gives each new point its cause."""

import numpy as np

from nlp.causes.grouping import assign
from nlp.encoder.vectors import unit_vectors
from store.database import Store
from store.writing import causes


def group_points(store: Store) -> None:
    while waiting := causes.ungrouped(store):
        for queue in waiting:
            with store.transaction():
                _group(store, queue.course_id, queue.kind)


def _group(store: Store, course_id: int, kind: str) -> None:
    def recentre(cause_id: int) -> bytes:
        mean = unit_vectors(causes.member_vectors(store, cause_id)).mean(0)
        centre: bytes = mean.astype(np.float16).tobytes()
        causes.save_centre(store, course_id, kind, cause_id, centre)
        return centre

    if not (points := causes.waiting_points(store, course_id, kind)):
        return
    vectors = unit_vectors([point.vector for point in points])
    sentences = [point.sentence for point in points]
    known = causes.centres(store, course_id, kind)
    cause_ids = list(known)
    packed = b"".join(centre or recentre(cause_id) for cause_id, centre in known.items())
    centres = np.frombuffer(packed, np.float16).reshape(-1, vectors.shape[1]).astype(np.float32)
    for rows, centre in assign(kind, vectors, sentences, centres):
        joined = None if centre is None else cause_ids[centre]
        recentre(causes.join(store, [points[row].id for row in rows], joined))
