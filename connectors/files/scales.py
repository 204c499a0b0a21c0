"""Turns a rated question's answers into scores. A higher worded score is more favourable."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from connectors.files.cells import is_no_answer, number, words

Ends = tuple[float, float]


@dataclass(frozen=True)
class Scale:
    """`ends` are as the heading or the labels state them, or else the range that was answered."""

    ends: Ends
    scores: dict[str, float]


_GOOD = (
    r"agree|satisfied|satisfactory|likely|helpful|useful|clear(ly)?|easy|effective|confident|good"
    r"|well|better|positive|comfortable|important|relevant|interest(ed|ing)|engag(ed|ing)|happy"
    r"|prepared|organi[sz]ed|valuable|familiar|appropriate|reasonable|manageable|enjoyable|like"
    r"|support(ed|ive)|knowledgeable|motivated|accessible|approachable|adequate|responsive|true"
    r"|fair(ly)?|friendly|informative"
)
_BAD = rf"(dis|un|in|ir)({_GOOD})|useless|difficult|hard|bad|poor(ly)?|worse|negative|stressful"
_MIDDLE = r"neutral|neither( .*)?|undecided|unsure|not sure|(about )?the same|no change|ok(ay)?"
_STRONG = r"(strongly|very|extremely|much|completely|totally|definitely|highly|fully)"
_MILD = r"(somewhat|slightly|mostly|moderately|fairly|quite|rather|partly|a little|tend to)"


def _degrees(stem: str) -> list[str]:
    stem = f"( ({stem}))?"
    return [
        rf"not{stem}( at all)?{stem}|none( at all)?",
        rf"(slightly|a little|a bit|not (very|so|really|much)|little|very little){stem}",
        rf"(moderately|somewhat|fairly|a moderate amount|some|neutral){stem}",
        rf"(very( much)?|quite( a bit| a lot)?|mostly|a lot){stem}",
        rf"(extremely|completely|a great deal){stem}",
    ]


# Each lists a scale's rungs from worst to best. The one that tells most answers apart is used.
_LADDERS = [
    ["very (poor|bad)|terrible|awful", "poor|bad|below average",
     f"fair|average|satisfactory|adequate|{_MIDDLE}", "good|above average",
     "very good|excellent|great|outstanding"],
    [f"{_STRONG} ({_BAD})|({_BAD}) strongly|not at all ({_GOOD})",
     f"({_MILD} )?({_BAD})|not very ({_GOOD})", f"{_MIDDLE}|average|moderate",
     f"({_MILD} )?({_GOOD})", f"{_STRONG} ({_GOOD})|({_GOOD}) strongly"],
    _degrees(_GOOD),
    _degrees(_BAD)[::-1],
    [*_degrees(_GOOD)[:3], _GOOD, f"{_STRONG} ({_GOOD})"],
    ["poor", "fair|average|satisfactory", "good", "very good", "excellent"],
    ["very poor", "poor", "fair|average|satisfactory", "good", "very good", "excellent"],
    [f"{_STRONG} ({_BAD})", f"(moderately )?({_BAD})", f"{_MILD} ({_BAD})", _MIDDLE,
     f"{_MILD} ({_GOOD})", f"(moderately )?({_GOOD})", f"{_STRONG} ({_GOOD})"],
    ["(almost )?never", "rarely|seldom|hardly ever", "sometimes|occasionally|about half the time",
     "(very )?often|usually|frequently|most of the time", "(almost )?always|all (of )?the time"],
    ["never", "sometimes", "about half the time", "most of the time", "always"],
    ["definitely (not|no)", "probably (not|no)", f"might or might not|maybe|{_MIDDLE}",
     "probably( yes)?", "definitely( yes)?"],
    ["very low", "low", "medium|moderate|average", "high", "very high"],
]  # fmt: skip
_YES_NO = ["no", "maybe|partly|somewhat|not sure", "yes"]
# For options that are whole sentences: the word that says how much, or how often.
_SENTENCE_RUNGS = [
    r"never|(did|do|does)(n t| not)",
    r"rarely|seldom|barely|little|quick(ly)?|brief(ly)?|skimmed",
    r"sometimes|occasionally|some|if",
    r"usually|often|most(ly)?",
    r"always|all|every",
]
_NUMBERED = re.compile(r"\(?(\d\d?)(?:\) ?| ?[-–=:.] ?| \(| )(\D+)|(\D+?) ?\((\d\d?)\)")
# "From 1 to 7", but not "weeks 1-3".
_STATED_RANGE = re.compile(r"(?:^|\(|(?<![\ds]) )([01]) ?(?:-|–|to) ?(100|10|[3-9])\b(?! hours)")
_STATED_TOP = re.compile(r"\b(?:out of (100|10|[3-9])\b|(10|[4-7]) ?(?:=|- |– |being))")


def numeric_scale(counts: Counter[str], heading: str) -> Scale | None:
    """For answers such as "4", "4/5" and "5 - Excellent"."""
    scores: dict[str, float] = {}
    labels: dict[str, str] = {}
    for cell in counts:
        if (value := number(re.sub(r"( ?/ ?\d+| stars?)$", "", cell))) is not None:
            if value != -99:  # Qualtrics: seen but not answered.
                scores[cell] = value
        elif (match := _NUMBERED.fullmatch(cell)) and len(cell) < 50:
            scores[cell] = float(match[1] or match[4])
            labels[cell] = words(match[2] or match[3])
    worded = {cell: words(cell) for cell in counts if cell not in scores and len(cell) < 50}
    anchors = _anchors(worded, counts)
    if not scores or not _covers(scores | anchors, counts):
        return None
    ranks = _climb(labels, counts, _LADDERS)
    if len(labels) == len(scores) and not (ranks and ranks.scores):
        # Numbered options such as "1 : Monday".
        return None
    stated = _stated(scores, counts, heading)
    low, high = stated or _shown(scores, counts, anchors, ranks)
    if stated:
        # A number off the scale is a slip, or the code for "not applicable".
        scores = {cell: score for cell, score in scores.items() if low <= score <= high}
    if ranks and _falls([(scores[c], rank) for c, rank in ranks.scores.items() if c in scores]):
        scores = {cell: low + high - score for cell, score in scores.items()}
    return Scale(
        (low, high), scores | {cell: high if top else low for cell, top in anchors.items()}
    )


def known_ends(scale: Scale | None, sisters: Iterable[Scale | None]) -> Ends | None:
    """Answers from 3 to 5 make no scale, unless another question shows where it starts."""
    if scale is None:
        return None
    low, high = scale.ends
    if low > 1:
        starts = (s.ends[0] for s in sisters if s and s.ends[0] <= 1 and s.ends[1] == high)
        low = max(starts, default=high)
    return (low, high) if low < high else None


def _anchors(labels: dict[str, str], counts: Counter[str]) -> dict[str, float]:
    """Some scales word their ends and number the rest. 1 is the top end, and 0 the bottom."""
    scale = _climb(labels, counts, _LADDERS)
    if scale is None:
        return {}
    ends = {scale.ends[0]: 0.0, scale.ends[1]: 1.0}
    return {cell: ends[score] for cell, score in scale.scores.items() if score in ends}


def worded_scale(counts: Counter[str], yes_no: bool = False) -> Scale | None:
    labels = {cell: words(cell) for cell in counts if len(cell) < 50}
    scale = _climb(labels, counts, [*_LADDERS, _YES_NO] if yes_no else _LADDERS)
    if scale is None:
        return None
    # One option beside three rungs is the way out, such as "I did not go to these".
    opts_out = len(set(scale.scores.values())) >= 3 and len(counts) == len(scale.scores) + 1
    return scale if opts_out or _covers(scale.scores, counts) else None


def sentence_scale(counts: Counter[str]) -> Scale | None:
    """Only where each option has a rung to itself, and both ends are there."""
    labels = {cell: words(cell) for cell in counts if not is_no_answer(cell)}
    if not 3 <= len(set(labels.values())) <= len(_SENTENCE_RUNGS):
        return None
    scores = {cell: _sentence_rung(label) for cell, label in labels.items()}
    rungs = set(scores.values())
    fits = len(rungs) == len(set(labels.values())) and {1, 5} <= rungs
    return Scale((1, 5), scores) if fits else None


def _sentence_rung(label: str) -> float:
    found = (n for n in (1, 5, 2, 3) if re.search(rf"\b({_SENTENCE_RUNGS[n - 1]})\b", label))
    # A plain statement ranks with "usually".
    return next(found, 4)


def _climb(labels: dict[str, str], counts: Counter[str], ladders: list[list[str]]) -> Scale | None:
    def on(ladder: list[str]) -> Scale:
        scores: dict[str, float] = {}
        for score, rung in enumerate(map(re.compile, ladder), 1):
            scores |= {c: score for c in labels if c not in scores and rung.fullmatch(labels[c])}
        return Scale((1, len(ladder)), scores)

    def merit(scale: Scale) -> tuple[int, int]:
        return sum(counts[cell] for cell in scale.scores), len(set(scale.scores.values()))

    return max(map(on, ladders), key=merit) if labels else None


def _covers(scores: dict[str, float], counts: Counter[str]) -> bool:
    """Allows for stray cells, which get no score, but for few that could be comments."""
    scored = sum(counts[cell] for cell in scores)
    strays = (cell for cell in counts if cell not in scores and not is_no_answer(cell))
    return scored > 0 and sum(counts[c] * (3 if len(c) < 20 else 8) for c in strays) <= scored


def _falls(pairs: list[tuple[float, float]]) -> bool:
    return bool(pairs) and min(pairs)[1] > max(pairs)[1]


def _stated(scores: dict[str, float], counts: Counter[str], heading: str) -> Ends | None:
    """By the heading or by answers such as "4/10", unless many answers contradict it."""
    text = " ".join([heading, *(cell.replace("/", " out of ") for cell in scores if "/" in cell)])
    if both := _STATED_RANGE.search(text):
        low, high = float(both[1]), float(both[2])
    elif tops := _STATED_TOP.findall(text):
        high = max(float(a or b) for a, b in tops)
        low = 0 if high == 100 or 0 in scores.values() or re.search(r"\b0 ?[=-]", text) else 1
    elif re.search(r"\bnps\b", text, re.IGNORECASE):
        low, high = 0, 10
    else:
        return None
    outside = sum(counts[cell] for cell, score in scores.items() if not low <= score <= high)
    return (low, high) if outside * 10 <= sum(counts[cell] for cell in scores) else None


def _shown(
    scores: dict[str, float], counts: Counter[str], anchors: dict[str, float], ranks: Scale | None
) -> Ends:
    """By the answers' labels and values."""
    values = set(scores.values())
    zeros = sum(counts[cell] for cell, score in scores.items() if score == 0)
    # One 0 among many answers is a slip, except on a scale to 10, which often starts there.
    is_rare = counts.total() >= 10 and zeros <= max(1, counts.total() / 100)
    if is_rare and min(values) == 0 < max(values) < 8:
        values.discard(0)
    low, high = min(values), max(values)
    if ranks and ranks.scores:
        rungs = ranks.ends[1]
        pairs = [(scores[cell], rank) for cell, rank in ranks.scores.items()]
        # Numbered as the words rank, up or down: "2 - Poor" and "4 - Good" are of five.
        if all(n == rank for n, rank in pairs) or all(n + rank == rungs + 1 for n, rank in pairs):
            low, high = min(low, 1), max(high, rungs)
    if anchors:
        low = min(low, 1)
        high += 1 in anchors.values() and high not in (5, 7, 10)
    return low, high
