"""Ranks the causes among some points, names each, and chooses its quotes."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from domain.labels import POLARITIES
from lexicons.stems import WORD, stems
from lexicons.stopwords import stopwords
from nlp.asking import content_words
from nlp.vectors import unit_vectors
from reports.findings import Cause, Quote, Section, Trend
from reports.labels import as_label, is_bare_verdict, label
from reports.quotes import PRONOUN, quote
from reports.selection import Selection
from store.reading import Comment, CourseReader, Excerpt, Point
from store.releases import FEWEST_STUDENTS

POINTS_READ = 60
SINGLES_READ = 200
# With no more than this many comments, every point is listed, unless the list is to be brief.
FEW, BRIEF = 8, 3
# What only one student said, and the model doubts, is counted and not listed.
LEAST_CONFIDENCE_ALONE = 0.5
NEAR_REPEAT = 0.75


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
    """With no `limit`, every cause; with no number of `quotes`, every comment's."""
    comments, trends = selection.comments, trends or {}
    members = defaultdict(list)
    for point in points:
        members[point.cause_id or -point.id].append(point)
    groups = [Group(at, comments, reader, quotes, trends.get(id)) for id, at in members.items()]
    everyone = {point.comment_id for point in points}
    if limit and len(everyone) > FEW:
        groups = _contenders(groups, limit)
    elif limit and limit > BRIEF:
        limit = None

    listed = (group for group in groups if group.said and not (limit and group.is_doubtful()))
    ranked = sorted(listed, key=Group.rank)
    # A cause that is changing is never cut, whatever its rank.
    kept = set(sorted(ranked, key=lambda group: group.trend is None)[:limit])
    rest = everyone.difference(*(group.comment_ids for group in kept))
    withheld = sum(not comments[id].quotable for id in rest)
    causes = [group.cause() for group in ranked if group in kept]
    return Section(kind, len(everyone), causes, len(rest), withheld)


def _contenders(groups: list["Group"], limit: int) -> list["Group"]:
    """Bare verdicts will drop down, so more are read than will be shown."""
    groups = sorted(groups, key=lambda group: (group.trend is None, -group.students))
    shared = [group for group in groups if group.students > 1]
    return shared[: 3 * limit + 6] if len(shared) >= min(limit - 1, 3) else groups[:SINGLES_READ]


@dataclass(eq=False)
class Group:
    """One cause's points in a period."""

    points: list[Point]
    comments: Mapping[int, Comment]
    reader: CourseReader
    quotes: int | None
    trend: Trend | None

    def __post_init__(self) -> None:
        self.comment_ids = {point.comment_id for point in self.points}
        self.students = len({self.comments[id].person for id in self.comment_ids})

    @cached_property
    def said(self) -> list[tuple[Point, Excerpt]]:
        """The latest that may be quoted, since a quote should show how things stand."""
        quotable = [point for point in self.points if self.comments[point.comment_id].quotable]
        quotable.sort(key=lambda point: -self.comments[point.comment_id].day)
        read = quotable[: self.quotes and POINTS_READ]
        excerpts = self.reader.excerpts(point.id for point in read)
        said = [(point, excerpts[point.id]) for point in read if point.id in excerpts]
        return sorted(said, key=lambda pair: (pair[1].sentence, pair[1].ref))

    @cached_property
    def bare(self) -> list[bool]:
        return [
            not content_words(excerpt.sentence)
            if point.kind == "question"
            else is_bare_verdict(excerpt)
            for point, excerpt in self.said
        ]

    @cached_property
    def terms(self) -> list[set[str]]:
        return [_terms(excerpt.sentence) for _, excerpt in self.said]

    @cached_property
    def common(self) -> Counter[str]:
        return Counter(term for terms in self.terms for term in terms)

    @cached_property
    def merits(self) -> list[float]:
        """How well each speaks for the rest. A complaint conceded amid praise does so badly."""
        vectors = unit_vectors([excerpt.vector for _, excerpt in self.said])
        typical = (vectors @ vectors.mean(0)).tolist()
        return [
            likeness
            + 0.35 * excerpt.confidence
            - 0.1 * is_bare
            + 0.15 * (excerpt.tone == point.kind)
            for likeness, (point, excerpt), is_bare in zip(
                typical, self.said, self.bare, strict=True
            )
        ]

    @property
    def is_bare(self) -> bool:
        return sum(self.bare) > len(self.bare) / 2

    def is_doubtful(self) -> bool:
        is_alone = len(self.comment_ids) == 1
        return is_alone and all(e.confidence < LEAST_CONFIDENCE_ALONE for _, e in self.said)

    def rank(self) -> tuple[object, ...]:
        count = len(self.comment_ids)
        # Where every quote is shown, a low rank could show that one student wrote them all.
        students = self.students if self.quotes else self._told_students() or count
        return self.is_bare, -students, -count, -max(self.merits), self.said[0][1].sentence

    def cause(self) -> Cause:
        labels = [as_label(e.sentence) if p.kind == "question" else label(e) for p, e in self.said]
        fits = [
            merit + 0.5 * _overlap(_terms(text), self.common) - _misfit(text, 4, 8)
            for merit, text in zip(self.merits, labels, strict=True)
        ]
        named = fits.index(max(fits))
        return Cause(
            id=self.points[0].cause_id,
            label=labels[named],
            count=len(self.comment_ids),
            students=self._told_students(),
            topic=Counter(point.topic for point, _ in self.said).most_common(1)[0][0],
            quotes=self._quotes(named),
            trend=self.trend,
            is_bare_verdict=self.is_bare and self.points[0].kind in POLARITIES,
        )

    def _told_students(self) -> int | None:
        """Among a few, the number would tie survey answers to each other, or to a named post."""
        has_answers = any(self.comments[id].source == "survey" for id in self.comment_ids)
        return None if has_answers and self.students < FEWEST_STUDENTS else self.students

    def _quotes(self, named: int) -> list[Quote]:
        """The sentence that gave the label comes first, so that a lone quote bears it out."""
        fits = [
            merit
            + 0.3 * _overlap(terms, self.common)
            - _misfit(excerpt.sentence, 7, 24) / 3
            - (_overlap(terms, Counter(self.terms[named])) > NEAR_REPEAT)
            for merit, terms, (_, excerpt) in zip(self.merits, self.terms, self.said, strict=True)
        ]
        chosen, heard = [], set[object]()
        for at in sorted(range(len(fits)), key=lambda at: (at != named, -fits[at])):
            point, excerpt = self.said[at]
            comment = self.comments[point.comment_id]
            # Passing over a survey answer for its writer's sake would show who wrote it.
            writer = comment if comment.source == "survey" else comment.person
            voice = {writer, stems(excerpt.sentence)} if self.quotes else {comment}
            if not voice & heard:
                heard |= voice
                chosen.append(quote(excerpt))
            if len(chosen) == self.quotes:
                break
        return chosen


def _terms(text: str) -> set[str]:
    return {stems(word) for word in WORD.findall(text.lower()) if word not in stopwords()}


def _overlap(terms: set[str], counts: Counter[str]) -> float:
    """A cosine: high where these are the commonest terms, and no others."""
    length = math.hypot(*counts.values()) * len(terms) ** 0.5
    return sum(counts[term] for term in terms) / length if length else 0.0


def _misfit(text: str, fewest: int, most: int) -> float:
    """For its length, and for being pieced together, cut short or about something unnamed."""
    words = text.split()
    is_awkward = (
        ": " in text or text.endswith("…") or any(map(PRONOUN.match, words[:1] + words[-1:]))
    )
    return (
        0.03 * max(0, fewest - len(words)) + 0.012 * max(0, len(words) - most) + 0.05 * is_awkward
    )
