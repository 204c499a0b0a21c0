"""A sentence's sentiment from the lexicon alone, with the reason for every word's score."""

import math
from dataclasses import dataclass

from nlp.lexicon.shifters import shift
from nlp.lexicon.terms import terms_of


@dataclass(frozen=True, slots=True)
class ScoredWord:
    """A word, set phrase or emoji: `prior` in the lexicon, `score` after its `shifters`."""

    text: str
    start: int
    end: int
    prior: float
    score: float
    shifters: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Shifter:
    """A cue such as "not" or "but". Its kind is one of `nlp.lexicon.shifters.KINDS`."""

    kind: str
    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class SentenceScore:
    """`words` holds only those that have a prior or a score."""

    score: float
    words: list[ScoredWord]
    shifters: list[Shifter]


def score_sentence(text: str) -> SentenceScore:
    terms = terms_of(text)
    reading = shift(terms)
    words = [
        ScoredWord(text[start:end], start, end, prior, score, tuple(reading.applied.get(place, ())))
        for place, ((_, start, end, prior, _), score) in enumerate(
            zip(terms, reading.scores, strict=True)
        )
        if prior or score
    ]
    shifters = []
    for place, kind in sorted(reading.cues.items()):
        _, start, end, _, _ = terms[place]
        shifters.append(Shifter(kind, text[start:end], start, end))
    return SentenceScore(math.tanh(sum(reading.scores)), words, shifters)
