"""Finds the same cause in two samples: by its id, by its statement, or else by its meaning."""

from dataclasses import dataclass, field

import numpy as np

from domain.labels import Side
from lexicons.catalogue import catalogue
from nlp.causes.grouping import IS_A_STATEMENT, JOINS_A_CAUSE
from nlp.encoder.spans import Floats
from nlp.encoder.vectors import unit_vectors
from reports.findings.reviews.cohorts import Sample
from store.writing.releases import FEWEST_STUDENTS


@dataclass(eq=False)
class Match:
    """The ids of the causes that make one point, in the earlier sample and in the later."""

    statement: str | None = None
    before: list[int] = field(default_factory=list)
    now: list[int] = field(default_factory=list)


def matches(before: Sample, now: Sample, side: Side) -> list[Match]:
    """Puts together the causes that have an id or a statement in common."""
    identities = before.reader.figures.identities | now.reader.figures.identities
    # Statements that a teacher has merged in either run are one in both.
    stands_for: dict[str, str] = {}
    for statements, _ in identities.values():
        if len(statements) > 1:
            merged = {stands_for.get(statement, statement) for statement in statements}
            members = [*statements, *(old for old, new in stands_for.items() if new in merged)]
            stands_for |= dict.fromkeys(members, statements[0])

    found: dict[str | int, Match] = {}

    def match_of(id: int) -> Match:
        own = next(iter(identities[id].statements), "") if id in identities else ""
        statement = stands_for.get(own, own) if own in catalogue() else None
        return found.setdefault(statement or id, Match(statement))

    for id in before.reader.figures.raisers(before.pool, side):
        match_of(id).before.append(id)
    for id in now.reader.figures.raisers(now.pool, side):
        match_of(id).now.append(id)
    return list(found.values())


def joined_by_meaning(found: list[Match], before: Sample, now: Sample) -> list[Match]:
    """Joins each cause that only the earlier run has to the nearest that only this one has."""
    olds = [match for match in found if not match.now]
    news = [match for match in found if not match.before]
    if not (olds and news):
        return found
    likeness = _centres(before, [m.before for m in olds]) @ _centres(now, [m.now for m in news]).T
    # The catalogue tells its own statements apart, and one of them is no near miss for another.
    stated = np.add.outer(*([int(bool(m.statement)) for m in it] for it in (olds, news)))
    likeness[likeness < np.choose(stated, [JOINS_A_CAUSE, IS_A_STATEMENT, np.inf])] = 0
    joined = set()
    for old, row in zip(olds, likeness, strict=True):
        if row.any():
            news[row.argmax()].before += old.before
            joined.add(old)
    return [match for match in found if match not in joined]


def students(sample: Sample, side: Side, cause_ids: list[int]) -> int:
    """Counts the students who make any of these causes.

    Below five it counts a survey's answers, or the figure could show that two are by one student.
    """
    raisers = sample.reader.figures.raisers(sample.pool, side)
    people = len(set().union(*(raisers[id].people for id in cause_ids)))
    if people >= FEWEST_STUDENTS or not sample.surveys:
        return people
    return min(len(set().union(*(raisers[id].comments for id in cause_ids))), FEWEST_STUDENTS - 1)


def _centres(sample: Sample, groups: list[list[int]]) -> Floats:
    packed = sample.reader.figures.vectors([id for ids in groups for id in ids])
    sums = np.array([unit_vectors([v for id in ids for v in packed[id]]).sum(0) for ids in groups])
    centres: Floats = sums / np.linalg.norm(sums, axis=1, keepdims=True)
    return centres
