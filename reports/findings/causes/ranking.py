"""Ranks the causes among some points, and counts their students."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from reports.findings.causes.names import name
from reports.findings.causes.quote_choice import best_quotes
from reports.findings.parts import Cause, Heads, Section, Trend
from reports.findings.selection import Selection
from store.reading.course import CourseReader
from store.reading.records import Comment, Excerpt, Point
from store.writing.releases import FEWEST_STUDENTS

POINTS_READ = 60
CAUSES_READ = 200
# With no more than this many comments, every point is listed, unless the list is to be brief.
FEW, BRIEF = 8, 3
# What only one student said, and the model doubts, is counted and not listed.
LEAST_CONFIDENCE_ALONE = 0.5


def section(
    kind: str,
    points: Sequence[Point],
    selection: Selection,
    reader: CourseReader,
    *,
    limit: int | None,
    quotes: int | None = 2,
    trends: Mapping[int, Trend] | None = None,
) -> Section:
    """Ranks the causes of some points, and lists the top ones with their quotes.

    With no `limit` it lists every cause, and with no number of `quotes` it quotes every comment.
    """
    comments, trends = selection.comments, trends or {}
    members = _by_cause(points)
    largest = sorted(members, key=lambda id: (id not in trends, -len(members[id])))
    if limit:
        largest = largest[:CAUSES_READ]
    groups = [
        Candidate(id, members[id], comments, reader, quotes, trends.get(id), selection.margins)
        for id in largest
    ]
    everyone = {point.comment_id for point in points}
    if limit and len(everyone) > FEW:
        groups = _contenders(groups, limit)
    elif limit and limit > BRIEF:
        limit = None

    listed = (group for group in groups if group.is_fit_to_list(strictly=bool(limit)))
    ranked = sorted(listed, key=Candidate.rank)
    # A cause that is changing is never cut, whatever its rank.
    kept = set(sorted(ranked, key=lambda group: group.trend is None)[:limit])
    rest = everyone.difference(*(group.comment_ids for group in kept))
    withheld = sum(not comments[id].quotable for id in rest)
    causes, taken = [], set[str]()
    for group in ranked:
        if group in kept:
            cause = group.cause(taken)
            causes.append(cause)
            taken.update(quote.text for quote in cause.quotes)
    return Section(kind, count=len(everyone), causes=causes, rest=len(rest), withheld=withheld)


def _by_cause(points: Sequence[Point]) -> dict[int, list[Point]]:
    """Groups the points that are in a cause, by its id."""
    members = defaultdict(list)
    for point in points:
        if point.cause_id:
            members[point.cause_id].append(point)
    return members


def _contenders(groups: list["Candidate"], limit: int) -> list["Candidate"]:
    """Keeps the causes that could be listed, so that the others' words need not be read."""
    groups = sorted(groups, key=Candidate.standing)
    shared = [group for group in groups if group.students > 1]
    if len(shared) < min(limit - 1, 3):
        return groups
    listable = (group for group in shared if group.is_fit_to_list(strictly=True))
    last = next(islice(listable, limit - 1, None), None)
    return [group for group in shared if not last or group.standing() <= last.standing()]


@dataclass(eq=False)
class Candidate:
    """One cause's points in a period, competing for a place in the list."""

    id: int
    points: list[Point]
    comments: Mapping[int, Comment]
    reader: CourseReader
    quotes: int | None
    trend: Trend | None
    margins: Mapping[int, float]

    def __post_init__(self) -> None:
        self.comment_ids = {point.comment_id for point in self.points}
        self.writers = _writers(self.comments[id] for id in self.comment_ids)
        self.students = len(self.writers)

    @cached_property
    def said(self) -> list[tuple[Point, Excerpt]]:
        """The latest points that may be quoted, since a quote should show how things stand."""
        quotable = [point for point in self.points if self.comments[point.comment_id].quotable]
        quotable.sort(key=lambda p: (-self.margins.get(p.id, 0), -self.comments[p.comment_id].day))
        read = quotable[:POINTS_READ] if self.quotes else quotable
        excerpts = self.reader.excerpts(point.id for point in read)
        # A quote must fit the question, where that is on one point, more than its cause.
        said = [
            (point, found._replace(fit=self.margins.get(point.id, found.fit)))
            for point in read
            if (found := excerpts.get(point.id))
        ]
        return sorted(said, key=lambda pair: (pair[1].sentence, pair[1].ref))

    @cached_property
    def name(self) -> str | None:
        return name(self.reader.wordings(self.id), is_question=self.points[0].kind == "question")

    def is_fit_to_list(self, *, strictly: bool) -> bool:
        """Says whether it has a name and a quote and, `strictly`, is more than one unsure point."""
        is_alone = len(self.comment_ids) == 1
        if (
            strictly
            and is_alone
            and all(e.confidence < LEAST_CONFIDENCE_ALONE for _, e in self.said)
        ):
            return False
        return bool(self.said and self.name)

    def standing(self) -> tuple[bool, int]:
        """Returns a sort key that needs none of its words: the changing, then the most students."""
        return self.trend is None, -self.students

    def rank(self) -> tuple[object, ...]:
        """Returns its sort key: the most students first."""
        count = len(self.comment_ids)
        # Where every quote is shown, a low rank could show that one student wrote them all.
        shows_all = not self.quotes or count <= self.quotes
        students = (_told_students(self.writers) or count) if shows_all else self.students
        surest = max(excerpt.fit + excerpt.confidence for _, excerpt in self.said)
        return -students, -count, -surest, self.said[0][1].sentence

    def cause(self, taken: set[str]) -> Cause:
        """Names and quotes it. `taken` has the quotes of the causes above it."""
        return Cause(
            id=self.id,
            label=self.name or "",
            count=len(self.comment_ids),
            students=_told_students(self.writers),
            topic=Counter(point.topic for point, _ in self.said).most_common(1)[0][0],
            quotes=best_quotes(self.said, self.comments, self.quotes, taken),
            trend=self.trend,
        )


def heads(comments: Collection[Comment]) -> Heads:
    """Counts some comments, and their students where that may be told."""
    return Heads(len(comments), _told_students(_writers(comments)))


def _writers(comments: Iterable[Comment]) -> set[tuple[int, bool]]:
    """Counted apart, or the total would show that a named post's writer gave one of the answers."""
    return {(comment.person, comment.source == "survey") for comment in comments}


def _told_students(writers: set[tuple[int, bool]]) -> int | None:
    """Counts the students, unless so few would tie survey answers to each other."""
    answerers = sum(is_answer for _, is_answer in writers)
    return None if 0 < answerers < FEWEST_STUDENTS else len(writers)
