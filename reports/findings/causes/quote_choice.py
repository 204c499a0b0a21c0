"""Chooses, among what a cause's students wrote, the words that speak for them."""

import math
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from lexicons.stems import WORD, stems
from lexicons.stopwords import stopwords
from nlp.causes.asking import content_words
from nlp.encoder.vectors import unit_vectors
from reports.findings.causes.names import is_bare_verdict, label, question_label
from reports.findings.parts import Quote
from reports.findings.quotes import PRONOUN, quote
from store.reading.records import Comment, Excerpt, Point

NEAR_REPEAT = 0.75
# Enough to weigh a label by, where a cause that is listed in full has thousands.
TERMS_WEIGHED = 50


@dataclass
class Voices:
    said: list[tuple[Point, Excerpt]]
    comments: Mapping[int, Comment]

    @cached_property
    def bare(self) -> list[bool]:
        return [
            not content_words(e.sentence) if point.kind == "question" else is_bare_verdict(e)
            for point, e in self.said
        ]

    @cached_property
    def merits(self) -> list[float]:
        """How well each speaks for the rest. A complaint conceded amid praise does so badly."""
        vectors = unit_vectors([excerpt.vector for _, excerpt in self.said])
        typical = (vectors @ vectors.mean(0)).tolist()
        return [
            likeness + 0.35 * e.confidence - 0.1 * is_bare + 0.15 * (e.tone == point.kind)
            for likeness, (point, e), is_bare in zip(typical, self.said, self.bare, strict=True)
        ]

    def best_label(self, taken: Collection[str]) -> tuple[int, str]:
        """With its place among `said`. `taken` has other causes' labels and quotes."""
        labels = [question_label(e) if p.kind == "question" else label(e) for p, e in self.said]
        fits = [
            merit
            + 0.5 * self._commonness(_terms(text))
            - _misfit(text, 4, 8)
            - (text in taken or excerpt.sentence in taken)
            for merit, text, (_, excerpt) in zip(self.merits, labels, self.said, strict=True)
        ]
        best = fits.index(max(fits))
        return best, labels[best]

    def quotes(self, first: int, most: int | None, taken: Collection[str]) -> list[Quote]:
        """With no `most`, one from each comment."""
        leading = Counter(self._terms[first])
        fits = [
            merit
            + 0.3 * self._commonness(terms)
            - _misfit(excerpt.sentence, 7, 24) / 3
            - (excerpt.sentence in taken or _overlap(terms, leading) > NEAR_REPEAT)
            for merit, terms, (_, excerpt) in zip(self.merits, self._terms, self.said, strict=True)
        ]
        chosen, heard = [], set[object]()
        for at in sorted(range(len(fits)), key=lambda at: (at != first, -fits[at])):
            point, excerpt = self.said[at]
            comment = self.comments[point.comment_id]
            # Passing over a survey answer for its writer's sake would show who wrote it.
            writer = comment if comment.source == "survey" else comment.person
            voice = {writer, stems(excerpt.sentence)} if most else {comment}
            if not voice & heard:
                heard |= voice
                chosen.append(quote(excerpt))
            if len(chosen) == most:
                break
        return chosen

    @cached_property
    def _terms(self) -> list[set[str]]:
        return [_terms(excerpt.sentence) for _, excerpt in self.said]

    @cached_property
    def _commonest(self) -> Counter[str]:
        counts = Counter(term for terms in self._terms for term in sorted(terms))
        return Counter(dict(counts.most_common(TERMS_WEIGHED)))

    def _commonness(self, terms: set[str]) -> float:
        return _overlap(terms, self._commonest)


def _terms(text: str) -> set[str]:
    return {stems(word) for word in WORD.findall(text.lower()) if word not in stopwords()}


def _overlap(terms: set[str], counts: Counter[str]) -> float:
    """A cosine: high where these are the commonest terms, and no others."""
    length = math.hypot(*counts.values()) * len(terms) ** 0.5
    return sum(counts[term] for term in terms) / length if length else 0.0


def _misfit(text: str, fewest: int, most: int) -> float:
    """For its length, and for being pieced together, cut short or about something unnamed."""
    words = text.split()
    is_vague = any(map(PRONOUN.match, words[:1] + words[-1:]))
    is_awkward = is_vague or ": " in text or text.endswith("…") or text.startswith(("When ", "If "))
    return 0.03 * max(0, fewest - len(words)) + 0.02 * max(0, len(words) - most) + 0.05 * is_awkward
