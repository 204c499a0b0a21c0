"""Tests of whether chance explains a difference."""

import math
from collections.abc import Hashable, Mapping
from statistics import fmean, stdev
from typing import NamedTuple, TypeVar

# Chance alone goes further about one time in twenty.
STANDARD_ERRORS, ONE_IN_TWENTY = 2, 0.05
# Of the changes that are claimed among many causes, at most this share is expected to be false.
FALSE_CLAIMS = 0.1

Tested = TypeVar("Tested", bound=Hashable)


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
        ways = _log_ways(trials, k)
        return math.exp(ways + k * math.log(chance) + (trials - k) * math.log1p(-chance))

    return sum(exactly(k) for k in range(successes, trials + 1)) - exactly(successes) / 2


def shares_chance(one: Share, other: Share) -> float:
    """Returns how often chance alone would part two shares so far: Fisher's test, by mid-p."""
    raised = one.part + other.part
    low, high = sorted((one, other), key=lambda share: share.fraction)
    ways = _log_ways(low.whole, low.part) + _log_ways(high.whole, high.part)
    term = math.exp(ways - _log_ways(one.whole + other.whole, raised))
    fewer = term / 2
    for k in range(low.part, max(0, raised - high.whole), -1):
        term *= k * (high.whole - raised + k) / ((low.whole - k + 1) * (raised - k + 1))
        fewer += term
    return max(0.0, 2 * min(fewer, 1 - fewer))


def means_chance(one: list[float], other: list[float]) -> float:
    """Returns about how often dealing out the same scores anew would part two means so far."""
    error = stdev(one + other) * math.sqrt(1 / len(one) + 1 / len(other))
    return math.erfc(abs(fmean(one) - fmean(other)) / error / math.sqrt(2)) if error else 1.0


def discoveries(chances: Mapping[Tested, float]) -> set[Tested]:
    """Picks the differences that are beyond chance, given how many were looked at.

    This is Benjamini and Hochberg's procedure. Among thirty causes, one or two would pass alone.
    """
    ordered = sorted(chances.values())
    passing = [p for at, p in enumerate(ordered, 1) if p <= FALSE_CLAIMS * at / len(ordered)]
    bound = min(max(passing, default=-1.0), ONE_IN_TWENTY)
    return {tested for tested, chance in chances.items() if chance <= bound}


def _log_ways(among: int, chosen: int) -> float:
    return math.lgamma(among + 1) - math.lgamma(chosen + 1) - math.lgamma(among - chosen + 1)
