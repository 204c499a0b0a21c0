"""Finds the points and sentences that bear on a subject, or on one point."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from domain.labels import SIDE_OF, Side
from domain.period import Period
from domain.query import Query
from lexicons.stems import asked_words, having_any, telling_words
from lexicons.stopwords import verdict_words
from lexicons.subjects import other_things, other_words_for
from nlp.encoder.spans import Floats
from nlp.encoder.vectors import unit_rows
from nlp.meaning import meaning_of
from reports.findings.meaning.aim import margins
from store.reading.course import CourseReader
from store.reading.records import Point
from store.reading.vectors import Vectors

# Chosen on the development courses. A sentence's likeness to some words is the cosine of their
# vectors, and this much more for having all of those words.
WORDS_WEIGHT = 0.2
ON_A_SUBJECT = 0.7
# Praise can pass for an all-clear, so its sentence must be like the question as well.
PRAISE_IS_ON_IT = 0.48
# A sentence with no opinion has only its likeness to go by.
TOUCHES_ON_IT = 0.7
# A bare verdict is near to many points, and makes none.
FOR_NO_REASON = 0.1
# "The essays are too long" is near to "is the exam too long?", and no answer to it.
OFF_THE_SUBJECT = 0.12
# "Exam seating" is near to all that is said of exams, unless something must be like "seating" too.
LIKE_ONE_WORD = 0.25
# What falls no further short than this is worth a teacher's look.
NEARLY, NEARLY_A_SENTENCE = 0.15, 0.25
# A word that is used less than this, or never, is no rarer for it.
FEW_USES = 3
OF_DEGREE = {"too", "enough", "more", "want", "need"}
_WISH = re.compile(
    r"(?i)(.*?)\b(?:ask(?:ed|ing)? (?:for|me to|us to)|requested|wanted|wants?) (.+)"
)


@dataclass
class Bearing:
    """Points' ids, each with its margin, and sentences' ids, each with its comment's."""

    points: dict[int, float] = field(default_factory=dict)
    sentences: dict[int, int] = field(default_factory=dict)
    # The problems that fall a little short, the nearest first.
    near_misses: list[Point] = field(default_factory=list)


@dataclass
class Search:
    """A teacher's words, to be looked for among what was said in a period."""

    text: str
    reader: CourseReader
    period: Period
    # The subject that the words name, if any, and the ids of the points that are on it.
    subject: str = ""
    on_subject: Collection[int] = ()

    def on_point(self, points: Sequence[Point]) -> Bearing:
        """Finds what makes the point that is asked about, or makes the opposite one."""
        problems = self._ranked("problem", points)
        plainest = {point.sentence_id for margin, point in problems if margin >= 0}
        unsaid = (word for word in asked_words(self.subject) if self._naming.get(word) == [])
        if plainest and not all(self.bears_out(word, plainest) for word in unsaid):
            return Bearing(near_misses=[point for _, point in problems])
        praise = [(margin, p) for margin, p in self._ranked("praise", points) if margin >= 0]
        on_it = self.sentences({point.sentence_id for _, point in praise}, PRAISE_IS_ON_IT)
        opinions = {point.sentence_id for point in points if _side(point)}
        plain = set[int]().union(*self._naming.values()) - opinions
        return Bearing(
            {point.id: margin for margin, point in problems if margin >= 0}
            | {point.id: margin for margin, point in praise if point.sentence_id in on_it},
            self.sentences(plain, TOUCHES_ON_IT),
            near_misses=[point for margin, point in problems if margin < 0],
        )

    def sentences(self, ids: set[int] | None, least: float) -> dict[int, int]:
        """Keeps the sentences that are this like the text, nearest first, with their comments."""
        if not (stored := self.reader.sentence_vectors(ids, self.period)).ids:
            return {}
        likeness = _rows(stored) @ meaning_of(self.text).blend
        likeness += WORDS_WEIGHT * self._share(asked_words(self.text), stored.ids)
        rows = np.argsort(-likeness, kind="stable")[: np.count_nonzero(likeness >= least)]
        return {stored.ids[row]: stored.comment_ids[row] for row in rows.tolist()}

    def nearest_with_its_words(self) -> dict[int, int]:
        """Finds the sentences that share a word with the text and are anything like it."""
        return self.sentences(
            set[int]().union(*self._naming.values()), ON_A_SUBJECT - NEARLY_A_SENTENCE
        )

    def bears_out(self, word: str, sentence_ids: set[int]) -> bool:
        """Says whether any of these sentences is like one word by itself."""
        return bool(replace(self, text=word).sentences(sentence_ids, LIKE_ONE_WORD))

    def narrowing_word(self) -> str | None:
        """Gives the word that students use least, where the text has several."""
        words = sorted(self._naming)
        return min(words, key=lambda word: len(self._naming[word])) if len(words) > 1 else None

    def _ranked(self, side: Side, points: Sequence[Point]) -> list[tuple[float, Point]]:
        """Lists the points that make the text's point or nearly do, by their margins."""
        by_id = {point.id: point for point in points if _side(point) == side}
        if not (stored := self.reader.point_vectors(by_id, self.period)).ids:
            return []
        found = [by_id[id] for id in stored.ids]
        ids = [point.sentence_id for point in found]
        doubt = FOR_NO_REASON * np.array([point.side is None for point in found])
        if named := asked_words(self.subject) & asked_words(self.text):
            is_off = np.array([point.id not in self.on_subject for point in found])
            targets = {point.target for point in found if point.target}
            others = set(having_any(targets, other_things(self.text)))
            is_on_another = np.array([point.target in others for point in found])
            doubt += OFF_THE_SUBJECT * is_off * (1 - self._share(named, ids)) * (1 + is_on_another)
        shared = self._share(asked_words(self.text), ids)
        causes = [point.cause_id or -point.id for point in found]
        margin = margins(self.text, side, _rows(stored), shared, doubt, causes)
        near = np.flatnonzero(margin >= -NEARLY).tolist()
        return sorted(((float(margin[row]), found[row]) for row in near), reverse=True)

    def _share(self, words: set[str], sentence_ids: list[int]) -> Floats:
        """Gives each sentence's share of some of the text's words. The rare count for more."""
        naming = [self._naming[word] for word in sorted(words)]
        rarity = 1 / np.log(2 + np.maximum([len(having) for having in naming], FEW_USES))
        share, ids = np.zeros(len(sentence_ids), np.float32), np.array(sentence_ids)
        for having, weight in zip(naming, rarity, strict=True):
            share[np.isin(ids, having)] += weight / rarity.sum()
        return share

    @cached_property
    def _naming(self) -> dict[str, list[int]]:
        """For each of the text's words, the sentences that have it."""
        return {
            word: list(self.reader.mentions(other_words_for(word), self.period))
            for word in asked_words(self.text)
        }


def on_subject(
    texts: Sequence[str], points: Sequence[Point], reader: CourseReader, period: Period
) -> Bearing:
    """Finds the sentences that are like any of the texts, and the points that make one's point."""
    found = Bearing()
    for search in (Search(text, reader, period) for text in texts):
        found.sentences |= search.sentences(None, ON_A_SUBJECT)
        near, word = search.on_point(points).points, search.narrowing_word()
        if not word or search.bears_out(word, {p.sentence_id for p in points if p.id in near}):
            found.points |= near
    return found


def as_plain_wish(point: str) -> str:
    """Rewords "how many asked for diagrams", which the model takes to be about asking."""
    wish = _WISH.fullmatch(point)
    return f"Do they want {wish[2]}" if wish and not asked_words(wish[1]) else point


def is_only_on_its_subject(query: Query) -> bool:
    """Tells "are the labs useful?", which all that is said of labs answers, from one point."""
    if not (query.point and query.subject):
        return not query.point
    asked, named = telling_words(query.point), telling_words(query.subject.name)
    is_of_degree = bool(asked & OF_DEGREE)
    beyond = asked_words(query.point) - named - verdict_words()
    return named <= asked and not (beyond or is_of_degree)


def _side(point: Point) -> str | None:
    """A bare verdict has the side of its polarity."""
    return point.side or SIDE_OF.get(point.kind)


def _rows(stored: Vectors) -> Floats:
    return unit_rows(stored.packed, len(stored.ids))
