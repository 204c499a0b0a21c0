"""Chooses what to show where little matches, so that a miss cannot pass for an all-clear."""

from itertools import islice

import numpy as np

from domain.period import ALL_TIME
from domain.query import Query
from nlp.encoder.vectors import unit_rows
from reports.findings.meaning.aim import like_a_fault
from reports.findings.meaning.bearing import Search, is_only_on_its_subject
from reports.findings.parts import Quote
from reports.findings.quotes import quote
from reports.findings.selection import Selection
from store.reading.course import CourseReader
from store.reading.records import Point

ENOUGH_PROBLEMS = 3
COMPLAINTS_QUOTED, SENTENCES_QUOTED, FAULTS_QUOTED = 3, 2, 6
MAY_BE_A_FAULT, FOR_TECHNOLOGY = 0.58, 0.15


def nearest(
    query: Query, found: Selection, within: Selection, near: list[Point], reader: CourseReader
) -> list[Quote]:
    """Quotes the complaints that are `near`, and the sentences most like the question."""
    text = query.point or (query.subject.name if query.subject else None)
    is_named = query.subject and query.subject.as_written
    is_plain = not query.point and (is_named or (found.points and query.polarity != "negative"))
    if not text or is_plain or len(found.comments_making(["negative"])) >= ENOUGH_PROBLEMS:
        return []
    search = Search(text, reader, ALL_TIME)
    if is_only_on_its_subject(query):
        near = search.on_point(within.problems).near_misses
    counted = {point.sentence_id for point in found.points}.union(found.mentions)

    def is_new(sentence_id: int, comment_id: int) -> bool:
        return comment_id in within.comments and sentence_id not in counted

    complaints = [p.id for p in near if is_new(p.sentence_id, p.comment_id)][:COMPLAINTS_QUOTED]
    alike = (id for id, of in search.nearest_with_its_words().items() if is_new(id, of))
    sentences = list(islice(alike, SENTENCES_QUOTED))
    by_point, by_sentence = reader.excerpts(complaints), reader.sentence_excerpts(sentences)
    excerpts = [*map(by_sentence.get, sentences), *map(by_point.get, complaints)]
    return list({found.sentence: quote(found) for found in excerpts if found}.values())


def possible_faults(problems: list[Point], reader: CourseReader) -> list[Quote]:
    """Quotes the problems that are most like a report that something is broken."""
    by_id = {point.id: point for point in problems}
    if not (stored := reader.point_vectors(by_id, ALL_TIME)).ids:
        return []
    likeness = like_a_fault(unit_rows(stored.packed, len(stored.ids)))
    likeness += FOR_TECHNOLOGY * np.array([by_id[id].topic == "technology" for id in stored.ids])
    rows = np.argsort(-likeness, kind="stable")[:FAULTS_QUOTED]
    ids = [stored.ids[row] for row in rows if likeness[row] >= MAY_BE_A_FAULT]
    excerpts = reader.excerpts(ids)
    return list({excerpts[id].sentence: quote(excerpts[id]) for id in ids}.values())
