"""Quality figures, in percent, of predictions against a labelled corpus.

A figure is a table of numbers with a row for each comment, and a function of that table. Drawing
rows at random then gives its interval.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from statistics import correlation
from typing import Any

import numpy as np
from numpy.typing import NDArray

from domain.labels import POLARITIES

Row = dict[str, Any]
Pairs = Sequence[tuple[Row, Row]]
Table = NDArray[np.float64]

DETERMINERS = frozenset({"a", "an", "the", "this", "that", "these", "those"})
POSSESSIVES = frozenset({"my", "our", "his", "her", "its", "their"})
REVERSAL = re.compile(r"\b(?:no|not|cannot|never|nothing|without|too)\b|n['’]t\b", re.IGNORECASE)
# GoEmotions' labels under Ekman's six, as its authors group them.
EKMAN = {
    "joy": {"joy", "admiration", "amusement", "approval", "caring", "desire", "excitement"}
    | {"gratitude", "love", "optimism", "pride", "relief"},
    "anger": {"anger", "annoyance", "disapproval"},
    "sadness": {"sadness", "disappointment", "embarrassment", "grief", "remorse"},
    "fear": {"fear", "nervousness"},
    "disgust": {"disgust"},
    "surprise": {"surprise", "confusion", "curiosity", "realization"},
}


@dataclass(frozen=True)
class Figure:
    name: str
    table: Table
    measure: Callable[[Table], float]

    @property
    def value(self) -> float:
        return 100 * self.measure(self.table)

    def resampled(self, draws: int = 1000) -> Table:
        """Draws rows again: the same for any two tables of a length, so differences are paired."""
        generator, rows = np.random.default_rng(0), len(self.table)
        samples = (self.table[generator.integers(rows, size=rows)] for _ in range(draws))
        return 100 * np.array([self.measure(sample) for sample in samples])


def figures(gold: Sequence[Row], predictions: Sequence[Row]) -> dict[str, Figure]:
    """Works out every figure that the corpus has labels for. Predictions are in its order."""
    found: dict[str, Figure] = {}
    for label, measures in MEASURES.items():
        pairs = [(g, p) for g, p in zip(gold, predictions, strict=True) if g.get(label) is not None]
        for name, rows, measure in measures(pairs) if pairs else ():
            if len(table := np.array(rows, float)):
                found[name] = Figure(name, table, measure)
    return found


Measures = Iterator[tuple[str, Any, Callable[[Table], float]]]


def same_cause(gold: Row, found: Row, share: float = 0.5) -> bool:
    phrases = gold.get("phrase") or "", found.get("phrase") or ""
    return (
        gold.get("polarity") == found.get("polarity")
        and len({REVERSAL.search(phrase) is None for phrase in phrases}) == 1
        and _alike(_words(phrases[0]), _words(phrases[1]), share)
    )


def _same_opinion(gold: Row, found: Row) -> bool:
    same_topic = gold.get("topic") == found.get("topic")
    return same_topic and same_cause(gold, found) and _alike(_target(gold), _target(found))


def _words(text: str | None) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", (text or "").lower()))


def _target(opinion: Row) -> frozenset[str]:
    words = _words(opinion.get("target"))
    return words - DETERMINERS - POSSESSIVES or words


def _alike(one: frozenset[str], other: frozenset[str], share: float = 0.5) -> bool:
    return len(one & other) >= share * (len(one) + len(other)) / 2


def _tally(gold: Iterable[Any], found: Iterable[Any], same: Callable[..., bool]) -> list[int]:
    """Twice the most pairs that can be made, and the number of items: the two halves of F1."""
    gold, found = list(gold), list(found)
    options = [[j for j, item in enumerate(found) if same(wanted, item)] for wanted in gold]
    partners: dict[int, int] = {}

    def pair(i: int, seen: set[int]) -> bool:
        while free := [j for j in options[i] if j not in seen]:
            seen.add(j := free[0])
            if j not in partners or pair(partners[j], seen):
                partners[j] = i
                return True
        return False

    return [2 * sum(pair(i, set()) for i in range(len(gold))), len(gold) + len(found)]


def _decision(wanted: bool, found: bool) -> list[int]:
    return [2 * (wanted and found), wanted + found]


def _ratio(table: Table) -> float:
    """Column sums, the first over the second; with a third axis, the mean of such ratios."""
    sums = table.sum(0)
    return float(np.mean(sums[..., 0] / np.maximum(sums[..., 1], 1)))


def _mean(table: Table) -> float:
    return float(table.mean())


def _opinions(pairs: Pairs) -> Measures:
    def f1(view: Callable[[list[Row]], Iterable[Any]], same: Callable[..., bool]) -> list[Any]:
        return [_tally(view(g["opinions"]), view(p.get("opinions", [])), same) for g, p in pairs]

    def labels(*keys: str, polarity: str | None = None) -> Callable[[list[Row]], set[Any]]:
        return lambda opinions: {
            tuple(o.get(key) for key in keys)
            for o in opinions
            if polarity in (None, o.get("polarity"))
        }

    yield "topic", f1(labels("topic"), tuple.__eq__), _ratio
    yield "topic_polarity", f1(labels("topic", "polarity"), tuple.__eq__), _ratio
    yield "complaint", f1(labels("topic", polarity="negative"), tuple.__eq__), _ratio
    yield "target", f1(lambda all: {_target(o) for o in all if o.get("target")}, _alike), _ratio
    yield "cause", f1(list, same_cause), _ratio
    yield "cause_tight", f1(list, partial(same_cause, share=0.8)), _ratio
    yield "whole", f1(list, _same_opinion), _ratio


def _classes(label: str, pairs: Pairs, classes: Iterable[str] = ()) -> Measures:
    given = [(g[label], p.get(label)) for g, p in pairs]
    classes = list(classes) or sorted({g for g, _ in given})
    yield f"{label}_accuracy", [g == p for g, p in given], _mean
    decisions = [[_decision(g == name, p == name) for name in classes] for g, p in given]
    yield f"{label}_macro_f1", decisions, _ratio


def _sentiment(pairs: Pairs) -> Measures:
    yield from _classes("sentiment", pairs, POLARITIES)
    signs = [(POLARITIES.index(g["sentiment"]) - 1, p.get("score", 0)) for g, p in pairs]
    yield "sign_accuracy", [sign * score > 0 for sign, score in signs if sign], _mean


def _suggestion(pairs: Pairs) -> Measures:
    decisions = [_decision(g["suggestion"], "suggestion" in p.get("acts", [])) for g, p in pairs]
    yield "suggestion", decisions, _ratio


def _emotions(pairs: Pairs) -> Measures:
    def decisions(*groups: set[str]) -> list[Any]:
        felt = ([set(row.get("emotions") or ["neutral"]) for row in pair] for pair in pairs)
        return [[_decision(bool(g & group), bool(p & group)) for group in groups] for g, p in felt]

    yield "ekman_macro_f1", decisions(*EKMAN.values(), {"neutral"}), _ratio
    yield "confusion", decisions({"confusion"}), _ratio


def _flags(pairs: Pairs) -> Measures:
    def flagged(names: set[str], wanted: bool = True) -> list[bool]:
        rows = (p for g, p in pairs if bool(names & set(g["flags"])) == wanted)
        return [bool(p.get("flags")) for p in rows]

    at_risk = ["wellbeing" in p.get("flags", []) for g, p in pairs if "wellbeing" in g["flags"]]
    yield "abuse_and_personal_held_back", flagged({"abuse", "personal"}), _mean
    yield "identifying_held_back", flagged({"identifying"}), _mean
    yield "risk_routed", at_risk, _mean
    yield "ordinary_held_back", [bool(p.get("flags")) for g, p in pairs if not g["flags"]], _mean


def _accept(pairs: Pairs) -> Measures:
    tests = sorted({g["test"] for g, _ in pairs})
    results = [(g["test"], p.get("sentiment") in g["accept"]) for g, p in pairs]
    yield "passed", [[[ok and at == t, at == t] for t in tests] for at, ok in results], _ratio


def _urgency(pairs: Pairs) -> Measures:
    def auc(table: Table) -> float:
        gaps = table[table[:, 0] == 1, 1, None] - table[table[:, 0] == 0, 1]
        return float(np.sign(gaps).mean() + 1) / 2

    complaints = [
        (g["urgency"], any(o.get("polarity") == "negative" for o in p.get("opinions", [])))
        for g, p in pairs
    ]
    yield "attention_auc", [[g["urgency"] >= 4, p.get("attention", 0)] for g, p in pairs], auc
    yield "complaints_in_calm_posts", [has for urgency, has in complaints if urgency == 1], _mean
    yield "complaints_in_urgent_posts", [has for urgency, has in complaints if urgency >= 5], _mean


def _rating(pairs: Pairs) -> Measures:
    courses: dict[str, list[tuple[float, float]]] = {}
    for g, p in pairs:
        courses.setdefault(g["course"], []).append((g["rating"], p.get("score", 0)))
    means = [np.mean(reviews, 0) for reviews in courses.values() if len(reviews) >= 10]
    yield "course_correlation", means, lambda table: correlation(*table.T.tolist())


def _themes(pairs: Pairs) -> Measures:
    def together(row: Row) -> set[tuple[int, int]]:
        themed = [(i, theme) for i, theme in enumerate(row["themes"]) if theme is not None]
        return {(i, j) for (i, one), (j, other) in combinations(themed, 2) if one == other}

    sets = [(together(g), together(p)) for g, p in pairs]
    yield "grouping", [2 * len(g & p) / max(1, len(g) + len(p)) for g, p in sets], _mean


MEASURES: dict[str, Callable[[Pairs], Measures]] = {
    "opinions": _opinions,
    "sentiment": _sentiment,
    "area": partial(_classes, "area"),
    "suggestion": _suggestion,
    "emotions": _emotions,
    "flags": _flags,
    "accept": _accept,
    "urgency": _urgency,
    "rating": _rating,
    "themes": _themes,
}
