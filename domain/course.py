"""One run of a course."""

from dataclasses import dataclass
from datetime import date

FEWEST_FOR_A_SCORE = 20


@dataclass(frozen=True)
class Course:
    name: str
    starts: date | None = None
    ends: date | None = None
    # The name of an earlier run.
    follows: str | None = None


def course_score(positive: int, negative: int) -> float | None:
    """Scores from 0 to 5, by counts of words or of opinions. None where they are too few."""
    if positive + negative < FEWEST_FOR_A_SCORE:
        return None
    return 5 * (positive + 2) / (positive + negative + 4)
