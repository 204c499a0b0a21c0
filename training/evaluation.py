"""Measures an analyzer on a labelled corpus, with intervals, and against rivals' predictions."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from domain.analysis import Analysis, Member, Passage
from domain.errors import BackrowError
from nlp.causes.grouping import group
from nlp.output import as_json
from nlp.workers import Workers
from training.scoring import Figure, Row, figures
from training.shipped.variations import swap_person


@dataclass(frozen=True)
class Result:
    name: str
    value: float
    # The middle 95% of 1,000 bootstrap samples.
    low: float
    high: float
    # Each rival's figure, and whether this one is `above` it, `below` it or in a `tie`.
    rivals: dict[str, tuple[float, str]]


def evaluate(workers: Workers, gold: list[Row], rivals: dict[str, list[Row]]) -> Iterator[Result]:
    """Yields each figure for a corpus. Rivals that did not predict it are left out."""
    if not all("text" in row or "answers" in row for row in gold):
        raise BackrowError(
            "Each line of a corpus needs a `text`, and labels as `train` takes them."
        )
    grouped = bool(gold) and "answers" in gold[0]
    predictions = [themes(workers, row) for row in gold] if grouped else _predict(workers, gold)
    ours = figures(gold, predictions)
    if not grouped and "opinions" in gold[0]:
        ours["changed_by_swapping_the_teacher"] = _swapped(workers, gold, predictions)
    theirs = {}
    for name, rows in rivals.items():
        by_id = {row.get("id"): row for row in rows}
        if all(row.get("id") in by_id for row in gold):
            theirs[name] = figures(gold, [by_id[row["id"]] for row in gold])
    for name, figure in ours.items():
        samples = figure.resampled()
        compared = {
            rival: (found[name].value, _verdict(samples - found[name].resampled()))
            for rival, found in theirs.items()
            if name in found and found[name].value
        }
        yield Result(name, figure.value, *_interval(samples), compared)


def themes(workers: Workers, row: Row) -> Row:
    """Finds each answer's cause, as an answer to a teacher would group it, or None."""
    passages = [Passage(answer, "survey", row.get("question")) for answer in row["answers"]]
    analyses = workers.stream(passages)
    members = [
        Member(0, number, None, point.vector, passage.text[point.start : point.end], None, 0.0)
        for number, (passage, analysis) in enumerate(zip(passages, analyses, strict=True))
        for point in (analysis.points if analysis else ())
        if point.kind == "question"
    ]
    labels: list[int | None] = [None] * len(passages)
    groups = group("question", members, workers.statements) if members else []
    # An answer that makes several points goes with the one that most students make.
    for cause, found in enumerate(sorted(groups, key=lambda found: len(found.fits))):
        for member in found.fits:
            labels[members[member].comment_id] = cause
    return {"themes": labels}


def _predict(workers: Workers, rows: Sequence[Row]) -> list[Row]:
    passages = (Passage(row["text"], row.get("source"), row.get("question")) for row in rows)
    return [as_json(analysis or Analysis("und")) for analysis in workers.stream(passages)]


def _swapped(workers: Workers, gold: list[Row], predictions: list[Row]) -> Figure:
    """Of the comments with a pronoun, title or titled name to swap, those whose label changes."""
    chooser = random.Random(0)
    swapped = [row | {"text": swap_person(row["text"], chooser)} for row in gold]
    differing = [at for at, row in enumerate(gold) if row["text"] != swapped[at]["text"]]
    after = _predict(workers, [swapped[at] for at in differing])
    changed = [
        predictions[at]["sentiment"] != a["sentiment"]
        for at, a in zip(differing, after, strict=True)
    ]
    return Figure("", np.array(changed or [False], float), lambda table: float(table.mean()))


def _interval(samples: np.ndarray) -> tuple[float, float]:
    low, high = np.nanpercentile(samples, [2.5, 97.5])
    return float(low), float(high)


def _verdict(differences: np.ndarray) -> str:
    low, high = _interval(differences)
    return "above" if low > 0 else "below" if high < 0 else "tie"
