"""Places the catalogue's statements among a trained model's vectors."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lexicons.catalogue import catalogue
from nlp.causes.statements import Statements
from nlp.encoder.network import Network
from nlp.encoder.spans import Floats, Kind
from training.encoder.examples import Row, example


def place_statements(folder: Path, coded: Sequence[Row]) -> None:
    """Puts each statement amid the coded sentences that make it, and saves that with the model."""
    readings = Network(folder).read([example(row).passage for row in coded])
    vectors = defaultdict(list)
    for row, reading in zip(coded, readings, strict=True):
        text = reading.passage.text
        read = {text[span.start : span.end]: span["point"] for span in reading.of(Kind.SENTENCE)}
        for sentence in row["sentences"]:
            if "statements" in sentence and sentence["text"] in read:
                vectors[sentence["statements"][0]].append(_unit(read[sentence["text"]]))
    centres = [_unit(np.mean(vectors[id], 0)) for id in catalogue()]
    Statements(list(catalogue()), np.array(centres)).write(folder)


def _unit(vector: Floats) -> Floats:
    unit: Floats = vector / np.linalg.norm(vector)
    return unit
