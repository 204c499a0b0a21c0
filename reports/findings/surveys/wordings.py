"""Finds the survey questions that ask what a teacher's words do."""

from collections import Counter
from collections.abc import Sequence

from lexicons.stems import asked_words, stems
from nlp.meaning import meaning_of
from reports.findings.surveys.short_questions import short_question

# A likeness is the cosine of two vectors, and this much for having all the teacher's words.
WORDS_WEIGHT = 0.4
ASKS_THE_SAME, REPEATS_IT, AS_NEAR = 0.52, 0.75, 0.06
AS_NEAR_FOR_TWO = 0.2
FEW_USES = 2


def most_alike(text: str, questions: Sequence[str], least: float = ASKS_THE_SAME) -> list[int]:
    """Returns the positions of the nearest question and of any as near, if they are near enough."""
    found = _likenesses(text, [short_question(question, 600) for question in questions])
    # A choice between two things may have a question for each.
    as_near = AS_NEAR_FOR_TWO if " or " in text else AS_NEAR
    least = max(least, max(found, default=0) - as_near)
    return sorted((at for at, near in enumerate(found) if near >= least), key=lambda at: -found[at])


def _likenesses(text: str, questions: list[str]) -> list[float]:
    """A word that most of the questions have, such as "seminar", picks out none of them."""
    wanted, wordings = _roots(text), {question: _roots(question) for question in questions}
    uses = Counter(root for roots in wordings.values() for root in roots)
    weights = {root: FEW_USES / max(FEW_USES, uses[root]) for root in wanted}
    whole = max(1, sum(weights.values()))
    return [
        float(meaning_of(text).blend @ meaning_of(question).blend)
        + WORDS_WEIGHT * sum(weights[root] for root in wanted & wordings[question]) / whole
        for question in questions
    ]


def _roots(text: str) -> set[str]:
    """Stems would keep "burden" from "burdensome", and "behaviour" from "behavior"."""
    return {stems(word).strip()[:5] for word in asked_words(text)}
