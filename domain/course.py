"""One run of a course."""

from dataclasses import dataclass
from datetime import date

FEWEST_FOR_A_SCORE = 20
# Fewer posts and responses than this are a trial, and no run to compare with.
FEWEST_FOR_A_RUN = 5


@dataclass(frozen=True)
class Course:
    name: str
    starts: date | None = None
    ends: date | None = None
    # The name of an earlier run.
    follows: str | None = None
    # `platform:id`, where a platform knows the course by an id.
    origin: str | None = None
    # Its name is the platform's, and no admin chose it.
    is_discovered: bool = False


def course_score(positive: int, negative: int) -> float | None:
    """Scores from 0 to 5, by counts of words or of opinions. None where they are too few."""
    if positive + negative < FEWEST_FOR_A_SCORE:
        return None
    return 5 * (positive + 2) / (positive + negative + 4)
