"""What a question's wording says of its numbers: "from 0 to 10", "1 = poor, 7 = superb"."""

import re
from collections.abc import Collection

Ends = tuple[float, float]

RATED = re.compile(
    r"\b(rat(e|ing)|scale|score|stars|agree|satisf\w+|recommend|nps|overall|extent|out of \d+)\b"
    r"|\bhow (?!many|old|long|do|did|can|could|has|have)\w+"
)
# "From 1 to 7", but not "weeks 1-3".
_RANGE = re.compile(
    r"(?:^|\(|(?<![\ds]) )([01]) ?(?:\([^()]*\) ?)?(?:-|–|to|a|à|bis|tot)"
    r" ?(100|10|[3-9])\b(?! hours)"
)
_TOP = re.compile(r"(?:\bout of |/ ?)(100|10|[3-9])\b(?!/)")
_ANCHOR = re.compile(
    r"(?<![\d.])(\d\d?) ?(?:[=:(]|[-–] |being |is |means |indicates )\s*[\"“']?"
    r"([^\W\d][^\d,;.()\[\]\"“”]{1,40}?)(?= (?:and|to) \d| \d| ?[,;.()\[\]\"”?]|$)"
)


def anchors(text: str) -> dict[float, str]:
    """The words that the wording gives to numbers."""
    return {float(value): label.strip(" '") for value, label in _ANCHOR.findall(text)}


def stated_ends(text: str, values: Collection[float]) -> Ends | None:
    """The scale that the wording states. The values tell whether "out of 10" starts at 0."""
    if both := _RANGE.search(text):
        return float(both[1]), float(both[2])
    named = anchors(text)
    tops = [float(top) for top in _TOP.findall(text)]
    tops += [value for value in named if value in (4, 5, 6, 7, 10)]
    if tops:
        from_zero = 0 in named or 0 in values or max(tops) == 100
        return (0 if from_zero else 1), max(tops)
    return (0, 10) if re.search(r"\bnps\b", text, re.IGNORECASE) else None
