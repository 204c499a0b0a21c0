"""An answer as words or a number, and the marks that exporters leave where there is none."""

import re

from lexicons.languages.spelling import lowered

_NUMBER = re.compile(r"-?\d{1,15}([.,]\d+)?|-?\d([.,]\d+)?[eE][+-]\d\d?")
_MISSING = re.compile(
    r"|#?n[/.]?a\.?|d/a|nan|null|#null!|<na>|(-9{1,4}|-66|-77|-88|-98)([.,]0+)?"
    r"|[-–—.]+|[<(\[](unanswered|no answer|blank)[>)\]]",
    re.IGNORECASE,
)


def words(text: str) -> str:
    """Lower case, with single spaces for punctuation."""
    return " ".join(re.findall(r"[^\W_]+", lowered(text).casefold()))


def number(answer: str) -> float | None:
    """The number that an answer is, with a decimal point or comma."""
    return float(answer.replace(",", ".")) if _NUMBER.fullmatch(answer) else None


def is_missing(answer: str) -> bool:
    """Whether it stands for no answer at all, as NA, -99 and <Unanswered> do."""
    return len(answer) < 15 and bool(_MISSING.fullmatch(answer))
