"""Compares two runs or two surveys, cause by cause."""

from dataclasses import dataclass, replace
from datetime import date

from domain.labels import SIDES
from domain.period import ALL_TIME
from domain.query import Query, Subject
from lexicons.catalogue import catalogue
from lexicons.stems import has_any
from reports.findings.causes.names import name
from reports.findings.change.chance import ONE_IN_TWENTY, Share, discoveries, shares_chance
from reports.findings.reviews.cohorts import Sample, two_runs, two_surveys
from reports.findings.reviews.matching import Match, matches
from reports.findings.reviews.rating_changes import rating_changes
from reports.findings.reviews.records import CauseChange, Claim, Comparison
from reports.findings.reviews.regrouping import Points, joined_by_meaning, recounted
from store.reading.course import CourseReader
from store.reading.records import Note

# Fewer students than this, in both samples together, can show no change.
FEWEST_TESTED = 5
FEWEST_LISTED = 2


@dataclass(eq=False)
class Movement:
    """One cause's shares in two samples, before it has a name."""

    match: Match
    before: Share
    now: Share
    note: Note | None
    claim: Claim = "same"

    @property
    def size(self) -> int:
        return max(self.before.part, self.now.part)

    @property
    def chance(self) -> float:
        return shares_chance(self.before, self.now)

    def bears_out(self, other: "Movement") -> bool:
        """Tells whether it goes the same way as another, and beyond chance."""
        falls, other_falls = (m.now.fraction < m.before.fraction for m in (self, other))
        return falls == other_falls and self.chance <= ONE_IN_TWENTY


def comparison(reader: CourseReader, query: Query) -> Comparison | None:
    """Makes the comparison that is asked for. None where there is nothing to compare with.

    Left to choose, it takes the earlier run, unless the teacher has acted between two surveys.
    """
    runs = None if query.against == "survey" else two_runs(reader, query)
    surveys = None if query.against == "run" else two_surveys(reader, query)
    if surveys and (not runs or _acted_between(*surveys)):
        return _on(query.subject, compare(*surveys))
    return runs and _on(query.subject, compare(*runs))


def comparisons(reader: CourseReader) -> list[Comparison]:
    """Makes each comparison that can be made: with the earlier run, and of the latest surveys."""
    pairs = two_runs(reader, Query("changes")), two_surveys(reader, Query("changes"))
    return [compare(*pair) for pair in pairs if pair]


def compare(before: Sample, now: Sample) -> Comparison:
    """Compares two samples for the later one's own staff."""
    is_one_run, has_writing = before.reader is now.reader, before.has_writing and now.has_writing
    # Vectors that an older model made match nothing, and every cause of its own would seem new.
    may_be_stale = not is_one_run and before.reader.figures.has_lost_words()
    causes, unnamed, notes = [], 0, _notes(before, now)
    for side in SIDES if has_writing else ():
        found = matches(before, now, side)
        points = Points(before, side), Points(now, side)
        found = found if is_one_run else joined_by_meaning(found, *points)
        found = [m for m in found if m.statement or m.before.people or not may_be_stale]
        for moved in movements(found, *points, notes):
            own = moved.match.now.cause_ids or (moved.match.before.cause_ids if is_one_run else [])
            if named := _name(now.reader, moved.match.statement, own):
                figures = moved.before, moved.now, moved.claim
                causes.append(CauseChange(named, side, *figures, own, moved.note))
            elif side == "problem":
                unnamed += 1
    return Comparison(
        against="survey" if is_one_run else "run",
        before=before.cohort,
        now=now.cohort,
        causes=sorted(causes, key=rank),
        ratings=rating_changes(before, now),
        has_writing=has_writing,
        has_other_questions=_open_questions(before) != _open_questions(now),
        unnamed=unnamed,
    )


def movements(
    found: list[Match], before: Points, now: Points, notes: dict[int, Note]
) -> list[Movement]:
    """Counts each match's students, and claims the changes that are beyond chance.

    A cause that was acted on is tested alone, as it was picked before its figures were known.
    Between runs, a change must also hold when both runs' points are sorted in one way.
    """
    were, are = before.sample.cohort.respondents, now.sample.cohort.respondents

    def counted(match: Match) -> Movement:
        noted = filter(None, map(notes.get, match.before.cause_ids + match.now.cause_ids))
        then = Share(match.before.students(before.sample), were)
        since = Share(match.now.students(now.sample), are)
        return Movement(match, then, since, max(noted, default=None))

    listed = [moved for moved in map(counted, found) if moved.note or moved.size >= FEWEST_LISTED]
    chances = {m: m.chance for m in listed if m.before.part + m.now.part >= FEWEST_TESTED}
    claimed = discoveries(chances) | {m for m in chances if m.note and chances[m] <= ONE_IN_TWENTY}
    if claimed and before.sample.reader is not now.sample.reader:
        again = recounted([moved.match for moved in listed], before, now)
        claimed = {moved for moved in claimed if counted(again[moved.match]).bears_out(moved)}
    for moved in claimed:
        moved.claim = _claim(moved.before, moved.now)
    return listed


def rank(cause: CauseChange) -> tuple[object, ...]:
    """Gives a sort key: acted on, then changed, then by size."""
    size = max(cause.before.fraction, cause.now.fraction)
    return cause.note is None, cause.claim == "same", -size, cause.name


def _claim(before: Share, now: Share) -> Claim:
    if now.fraction < before.fraction:
        return "smaller" if now.part else "gone"
    return "larger" if before.part else "new"


def _name(reader: CourseReader, statement: str | None, own: list[int]) -> str | None:
    """Names a match as this run does. A term is left off, since the other may not share it."""
    identities = reader.figures.identities
    given = sorted(filter(None, (identities[id].given_name for id in own if id in identities)))
    if given or statement:
        return given[0] if given else catalogue()[str(statement)].title
    return name(reader.wordings(own[0]), is_question=False) if own else None


def _notes(before: Sample, now: Sample) -> dict[int, Note]:
    """Gives the actions that were taken in time to bear on the later sample."""
    latest = max((date.fromisoformat(survey.latest) for survey in now.surveys), default=date.max)
    own = {id: note for id, note in now.reader.actions() if note.day <= latest}
    if before.reader is now.reader:
        return own
    return {id: Note(note.day, "") for id, note in before.reader.actions()} | own


def _acted_between(before: Sample, now: Sample) -> bool:
    since = date.fromisoformat(before.surveys[0].latest)
    return any(note.day >= since for note in _notes(before, now).values())


def _open_questions(sample: Sample) -> set[str]:
    rated = {rating.question for rating in sample.reader.ratings(ALL_TIME)}
    return {question.text for question in sample.questions if question not in rated}


def _on(subject: Subject | None, compared: Comparison) -> Comparison:
    """Keeps the causes and closed questions that are on a subject."""
    if subject is None:
        return compared
    terms = (subject.name, *subject.terms)
    topical = {stated.title for stated in catalogue().values() if stated.topic in subject.topics}
    causes = [
        cause
        for cause in compared.causes
        if has_any(cause.name, terms)
        or (cause.name in topical and not has_any(cause.name, subject.rivals))
    ]
    ratings = [change for change in compared.ratings if has_any(change.now.question.text, terms)]
    return replace(compared, causes=causes, ratings=ratings, unnamed=0)
