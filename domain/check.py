"""One line of `backrow doctor`."""

from collections.abc import Sequence
from dataclasses import dataclass

MOST_NAMED = 10


@dataclass(frozen=True)
class Check:
    """A check's result. `problem` says what is wrong and what to change; None if all is well."""

    subject: str
    problem: str | None = None
    # The product works without it, but misses something.
    advisory: bool = False


def some(things: Sequence[object]) -> str:
    """Names the first few things and counts the rest, to keep a line short."""
    more = f" and {len(things) - MOST_NAMED} more" if len(things) > MOST_NAMED else ""
    return ", ".join(str(thing) for thing in things[:MOST_NAMED]) + more
