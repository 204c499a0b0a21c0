"""Finds the survey questions that ask what a teacher's words do."""

from collections.abc import Sequence

from lexicons.stems import stems, telling_words
from nlp.meaning import meaning_of
from reports.findings.surveys.short_questions import short_question

# A likeness is the cosine of two vectors, and this much for having all the teacher's words.
WORDS_WEIGHT = 0.4
ASKS_THE_SAME, AS_NEAR = 0.5, 0.06


def most_alike(text: str, questions: Sequence[str], least: float = ASKS_THE_SAME) -> list[int]:
    """Returns the positions of the nearest question and of any as near, if they are near enough."""
    found = [likeness(text, question) for question in questions]
    least = max(least, max(found, default=0) - AS_NEAR)
    return sorted((at for at, near in enumerate(found) if near >= least), key=lambda at: -found[at])


def likeness(text: str, question: str) -> float:
    question, wanted = short_question(question, 600), _roots(text)
    shared = len(wanted & _roots(question)) / max(1, len(wanted))
    return float(meaning_of(text).blend @ meaning_of(question).blend) + WORDS_WEIGHT * shared


def _roots(text: str) -> set[str]:
    """Stems would keep "burden" from "burdensome", and "behaviour" from "behavior"."""
    return {stems(word).strip()[:5] for word in telling_words(text)}
