"""One line of `backrow doctor`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Check:
    """`problem` says what is wrong and the exact setting to change; None when all is well."""

    subject: str
    problem: str | None = None
    # The product works without it, but misses something.
    advisory: bool = False
