"""Runs an exported network: the encoder tags phrases, then the heads read every span."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from domain.analysis import Passage
from nlp.encoder.spans import BEGIN, INSIDE, OUTSIDE, Floats, Kind, Span, SpannedText
from nlp.encoder.windows import Window, Windower, batches, pad
from nlp.languages.sentences import sentence_spans

BATCH_TOKENS = 384
UNREAD = np.empty(0, np.float32)


class Network:
    """Uses one core a call. Calls may run in parallel threads."""

    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._encoder = onnxruntime.InferenceSession(folder / "encoder.onnx", options)
        self._heads = onnxruntime.InferenceSession(folder / "heads.onnx", options)
        self._windower = Windower(Tokenizer.from_file(str(folder / "tokenizer.json")))

    def read(self, passages: Sequence[Passage]) -> list[SpannedText]:
        owners, windows, spans = [], [], []
        for owner, passage in enumerate(passages):
            sentences = sentence_spans(passage.text)
            for window in self._windower.windows(passage, (start for start, _ in sentences)):
                owners.append(owner)
                windows.append(window)
                spans.append(list(_known_spans(window, sentences)))

        tags = [UNREAD] * len(windows)
        for batch in batches([len(window.ids) for window in windows], BATCH_TOKENS):
            read = self._read_batch([windows[i] for i in batch], [spans[i] for i in batch])
            for position, window_tags in zip(batch, read, strict=True):
                tags[position] = window_tags

        readings = [SpannedText(passage, []) for passage in passages]
        for owner, window, found, window_tags in zip(owners, windows, spans, tags, strict=True):
            readings[owner].extend(found, window.ends, window_tags)
        return readings

    def _read_batch(self, windows: list[Window], spans: list[list[Span]]) -> list[Floats]:
        """Adds each window's phrases to its spans, fills in every span, and returns the tags."""
        ids, roles = pad(windows)
        states, words, padded_tags = self._encoder.run(None, {"ids": ids, "roles": roles})
        tags = [row[w.first : len(w.ids) - 1] for w, row in zip(windows, padded_tags, strict=True)]
        for window, found, window_tags in zip(windows, spans, tags, strict=True):
            found.extend(_phrases(window, window_tags))

        places = np.zeros((len(windows), max(map(len, spans)), 3), np.int64)
        for row, (window, found) in enumerate(zip(windows, spans, strict=True)):
            places[row, : len(found)] = [
                (span.kind, *(window.tokens(span.start, span.end) or (0, 0))) for span in found
            ]
        inputs = {"states": states, "words": words, "roles": roles, "places": places}
        outputs, targets = self._heads.run(None, inputs)
        for window, found, rows, pointers in zip(
            windows, spans, outputs, targets.tolist(), strict=True
        ):
            for span, span_outputs, (first, last) in zip(found, rows, pointers, strict=False):
                span.outputs = span_outputs
                if first and span.kind == Kind.PHRASE:
                    span.target = window.characters(first, last)
        return tags


def _known_spans(window: Window, sentences: list[tuple[int, int]]) -> Iterator[Span]:
    opens, closes = window.starts[0], window.ends[-1]
    yield Span(Kind.WINDOW, opens, closes, UNREAD)
    for start, end in sentences:
        if start < closes and end > opens:
            yield Span(Kind.SENTENCE, max(start, opens), min(end, closes), UNREAD)


def _phrases(window: Window, tags: Floats) -> Iterator[Span]:
    """Runs of words that are more likely in a phrase than not. A word's first token tags it."""
    run: list[tuple[int, list[float]]] = []
    rows = zip([*window.words, -1], [*tags.tolist(), [1.0, 0.0, 0.0]], strict=True)
    previous = None
    for position, (word, tag) in enumerate(rows, window.first):
        if word == previous:
            continue
        previous, outside = word, tag[OUTSIDE] > 0.5
        if run and (outside or tag[BEGIN] > tag[INSIDE]):
            body = 1 - sum(row[OUTSIDE] for _, row in run) / len(run)
            certainty = run[0][1][BEGIN], body, 1 - tag[INSIDE]
            start, end = window.characters(run[0][0], run[-1][0])
            yield Span(Kind.PHRASE, start, end, UNREAD, certainty=certainty)
            run = []
        if not outside:
            run.append((position, tag))
