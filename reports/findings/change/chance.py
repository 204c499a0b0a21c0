"""Tests of whether chance explains a difference."""

import math
from typing import NamedTuple

# Chance alone goes further about one time in twenty.
STANDARD_ERRORS = 2


class Share(NamedTuple):
    """So many out of so many."""

    part: int
    whole: int

    @property
    def fraction(self) -> float:
        """The share, from 0 to 1."""
        return self.part / self.whole


def differs(now: Share, before: Share) -> bool:
    """Says whether two shares are further apart than chance explains."""
    if not (now.whole and before.whole):
        return False
    both = (now.part + before.part) / (now.whole + before.whole)
    error = math.sqrt(both * (1 - both) * (1 / now.whole + 1 / before.whole))
    return abs(now.fraction - before.fraction) > STANDARD_ERRORS * error


def binomial_tail(successes: int, trials: int, chance: float) -> float:
    """Returns the chance of more successes than these, plus half that of exactly these."""
    if not 0 < chance < 1 or successes <= trials * chance:
        return 1.0

    def exactly(k: int) -> float:
        ways = math.lgamma(trials + 1) - math.lgamma(k + 1) - math.lgamma(trials - k + 1)
        return math.exp(ways + k * math.log(chance) + (trials - k) * math.log1p(-chance))

    return sum(exactly(k) for k in range(successes, trials + 1)) - exactly(successes) / 2
