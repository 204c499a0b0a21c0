"""Finds the same cause in two samples: by its id or by its statement."""

from dataclasses import dataclass, field

from domain.labels import Side
from lexicons.catalogue import catalogue
from reports.findings.reviews.cohorts import Sample
from store.writing.releases import FEWEST_STUDENTS


@dataclass
class Support:
    """The causes, comments and writers that make a point in one sample."""

    cause_ids: list[int] = field(default_factory=list)
    comments: set[int] = field(default_factory=set)
    people: set[int] = field(default_factory=set)

    def students(self, sample: Sample) -> int:
        """Counts its students.

        Below five it counts a survey's answers, or it could show that two are by one student.
        """
        if len(self.people) >= FEWEST_STUDENTS or not sample.surveys:
            return len(self.people)
        return min(len(self.comments), FEWEST_STUDENTS - 1)


@dataclass(eq=False)
class Match:
    """One point, as the earlier sample makes it and as the later does."""

    statement: str | None = None
    before: Support = field(default_factory=Support)
    now: Support = field(default_factory=Support)


def matches(before: Sample | None, now: Sample, side: Side) -> list[Match]:
    """Puts together the causes that have an id or a statement in common."""
    identities = (before or now).reader.figures.identities | now.reader.figures.identities
    # Statements that a teacher has merged in either run are one in both.
    stands_for: dict[str, str] = {}
    for statements, _ in identities.values():
        if len(statements) > 1:
            merged = {stands_for.get(statement, statement) for statement in statements}
            members = [*statements, *(old for old, new in stands_for.items() if new in merged)]
            stands_for |= dict.fromkeys(members, statements[0])

    found: dict[str | int, Match] = {}
    for sample in filter(None, (before, now)):
        for id, raisers in sample.reader.figures.raisers(sample.pool, side).items():
            own = next(iter(identities[id].statements), "") if id in identities else ""
            statement = stands_for.get(own, own) if own in catalogue() else None
            if (match := found.get(statement or id)) is None:
                match = found[statement or id] = Match(statement)
            support = match.now if sample is now else match.before
            support.cause_ids.append(id)
            support.comments.update(raisers.comments)
            support.people.update(raisers.people)
    return list(found.values())
