"""Fits an exported model's confidence and thresholds on development examples."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from domain.labels import POLARITIES
from nlp.encoder.model import evidence
from nlp.encoder.network import Network
from nlp.encoder.spans import SWITCHES, Floats, Kind, SpannedText
from training.encoder.examples import Row, example
from training.scoring import same_cause

# False alarms that one miss is worth. Writers give themselves away in many untaught ways.
COST_OF_A_MISS = {"wellbeing": 3, "identifying": 30}
THRESHOLDS = np.arange(0.05, 0.9, 0.025)
ALWAYS_CONFIDENT = [3.0] + [0.0] * 11


def calibrate(network: Network, rows: Sequence[Row]) -> dict[str, Any]:
    examples = [example(row) for row in rows]
    readings = network.read([known.passage for known in examples])
    return {
        "confidence": _confidence_weights(rows, readings),
        "thresholds": _thresholds(examples, readings, "emotions", Kind.WINDOW)
        | _thresholds(examples, readings, "flags", Kind.SENTENCE),
    }


def _confidence_weights(rows: Sequence[Row], readings: Sequence[SpannedText]) -> list[float]:
    """Confidence is the chance that a labeller marked this phrase, with this polarity."""
    features, right = [], []
    for row, reading in zip(rows, readings, strict=True):
        for span, values in evidence(reading) if row.get("opinions") is not None else ():
            polarity = POLARITIES[span["sentiment"].argmax()]
            found = {"phrase": row["text"][span.start : span.end], "polarity": polarity}
            features.append(values)
            right.append(any(same_cause(gold, found) for gold in row["opinions"]))
    if len(set(right)) < 2:
        return ALWAYS_CONFIDENT
    regression = LogisticRegression(C=10, fit_intercept=False, max_iter=1000).fit(features, right)
    return [round(weight, 3) for weight in regression.coef_[0].tolist()]


def _thresholds(
    examples: Sequence[SpannedText], readings: Sequence[SpannedText], head: str, kind: Kind
) -> dict[str, float]:
    def strongest(source: Sequence[SpannedText]) -> Floats:
        nothing = np.zeros(len(SWITCHES[head]), np.float32)
        return np.array([np.max([nothing, *(s[head] for s in r.of(kind))], 0) for r in source])

    wanted, found = strongest(examples), strongest(readings)
    thresholds = {}
    for name, labels, all_chances in zip(SWITCHES[head], wanted.T, found.T, strict=True):
        known = ~np.isnan(labels)
        present, chances = labels[known] > 0.5, all_chances[known]
        if present.any():
            weight = COST_OF_A_MISS.get(name, 1)
            raised = chances >= THRESHOLDS[:, None]
            f_score = (raised & present).sum(1) / (weight * present.sum() + raised.sum(1))
            thresholds[name] = round(float(THRESHOLDS[f_score.argmax()]), 3)
    return thresholds
