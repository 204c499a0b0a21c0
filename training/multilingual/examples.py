"""Examples in any language, filled in by the English model's reading of what they mean."""

from collections.abc import Sequence

import numpy as np

from domain.analysis import Passage
from nlp.encoder.network import Network
from nlp.encoder.spans import HEADS, VECTORS, Kind, Span, SpannedText
from training.encoder.examples import Row, example
from training.shipped.teaching import fill_gaps

# Every head answers for every span, but only these were taught for its kind.
LEARNED = {
    Kind.WINDOW: {"sentiment", "emotions", "attention"},
    Kind.SENTENCE: {"sentiment", "act", "flags", "marks", *VECTORS},
    Kind.PHRASE: {"sentiment", "topic", "point"},
}


def taught(teacher: Network, rows: Sequence[Row]) -> list[SpannedText]:
    """Makes an example of each row. One that is not in English has its meaning in `english`."""
    examples = [example(row) for row in rows]
    meanings = [
        Passage(row.get("english") or row["text"], row.get("source"), row.get("question"))
        for row in rows
    ]
    for row, known, reading in zip(rows, examples, teacher.read(meanings), strict=True):
        for span in reading.spans:
            _make_target(span)
        if "english" in row:
            _fill_translation(known, reading)
        else:
            fill_gaps(known, reading)
    return examples


def _make_target(span: Span) -> None:
    for head in HEADS.keys() - LEARNED[span.kind]:
        span[head][:] = np.nan
    for head in VECTORS:
        span[head][:] /= np.linalg.norm(span[head])


def _fill_translation(translation: SpannedText, reading: SpannedText) -> None:
    """A translation has one span of each kind at most, so they pair by kind and not by place."""
    for span in translation.spans:
        if len(sources := reading.of(span.kind)) == 1:
            np.copyto(span.outputs, sources[0].outputs, where=np.isnan(span.outputs))
