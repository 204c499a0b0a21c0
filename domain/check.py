"""One line of `backrow doctor`."""

from collections.abc import Sequence
from dataclasses import dataclass

MOST_NAMED = 10


@dataclass(frozen=True)
class Check:
    """`problem` says what is wrong and the exact setting to change; None when all is well."""

    subject: str
    problem: str | None = None
    # The product works without it, but misses something.
    advisory: bool = False


def some(things: Sequence[object]) -> str:
    """Keeps a line short, however many courses it is about."""
    more = f" and {len(things) - MOST_NAMED} more" if len(things) > MOST_NAMED else ""
    return ", ".join(map(str, things[:MOST_NAMED])) + more
