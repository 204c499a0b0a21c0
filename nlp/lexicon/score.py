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
    """Scores a sentence from -1 to 1, and lists the words and shifters that made the score."""
    terms = terms_of(text)
    shifted = shift(terms)
    words = []
    for place, (term, score) in enumerate(zip(terms, shifted.scores, strict=True)):
        if term.prior or score:
            written, applied = text[term.start : term.end], tuple(shifted.applied.get(place, ()))
            words.append(ScoredWord(written, term.start, term.end, term.prior, score, applied))
    shifters = []
    for place, kind in sorted(shifted.cues.items()):
        cue = terms[place]
        shifters.append(Shifter(kind, text[cue.start : cue.end], cue.start, cue.end))
    return SentenceScore(math.tanh(sum(shifted.scores)), words, shifters)
