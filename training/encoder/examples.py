"""Turns a labelled row, in the corpora's JSON Lines form, into a training example."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from domain.analysis import Passage
from nlp.encoder.spans import (
    BEGIN,
    CHOICES,
    INSIDE,
    OUTSIDE,
    SWITCHES,
    WIDTH,
    Floats,
    Kind,
    Span,
    SpannedText,
)
from nlp.languages.sentences import sentence_spans

Row = dict[str, Any]
Embed = Callable[[Sequence[str]], Floats]


def example(row: Row) -> SpannedText:
    text = row["text"]
    reading = SpannedText(
        Passage(text, row.get("source"), row.get("question")),
        [_span(Kind.WINDOW, 0, len(text), row), *_sentences(row)],
    )
    if row.get("opinions") is not None:
        _add_phrases(reading, row["opinions"])
    return reading


def _span(kind: Kind, start: int, end: int, labels: Row) -> Span:
    span = Span(kind, start, end, np.full(WIDTH, np.nan, np.float32))
    for head, names in (CHOICES | SWITCHES).items():
        value = labels.get(head)
        if isinstance(value, float | int):
            span[head][:] = value
        elif isinstance(value, dict):
            span[head][:] = [value.get(name, 0) for name in names]
        elif value is not None:
            given = [value] if isinstance(value, str) else value
            span[head][:] = [name in given for name in names]
    return span


def _sentences(row: Row) -> list[Span]:
    if "sentences" not in row:
        found = sentence_spans(row["text"])
        labels = {"sentiment": row.get("sentiment"), "act": row.get("act")}
        return [_span(Kind.SENTENCE, *at, labels if len(found) == 1 else {}) for at in found]
    spans, end = [], 0
    for sentence in row["sentences"]:
        start = row["text"].index(sentence["text"], end)
        end = start + len(sentence["text"])
        spans.append(_span(Kind.SENTENCE, start, end, sentence))
    return spans


def _add_phrases(reading: SpannedText, opinions: list[Row]) -> None:
    """Labels give a phrase's words, not its place: take the free place nearest to its target."""
    text = reading.passage.text
    tags = np.full(len(text), OUTSIDE)
    for opinion in opinions:
        targets = _places(opinion.get("target"), text)
        free = [at for at in _places(opinion.get("phrase"), text) if not tags[slice(*at)].any()]
        if not free:
            continue
        pairs = [(place, target) for place in free for target in targets]
        (start, end), target = min(pairs, key=_gap, default=(free[0], None))
        span = _span(Kind.PHRASE, start, end, opinion | {"sentiment": opinion.get("polarity")})
        span.target, span.point = target, opinion.get("point")
        tags[start], tags[start + 1 : end] = BEGIN, INSIDE
        reading.spans.append(span)
    reading.extend([], list(range(1, len(text) + 1)), np.eye(3, dtype=np.float32)[tags])


def _places(words: str | None, text: str) -> list[tuple[int, int]]:
    if not words or not (pattern := re.escape(words.strip())):
        return []
    whole_words = list(re.finditer(rf"(?<!\w){pattern}(?!\w)", text))
    return [match.span() for match in whole_words or re.finditer(pattern, text)]


def _gap(pair: tuple[tuple[int, int], tuple[int, int]]) -> int:
    """A target more often comes before its phrase than after."""
    (start, end), (target_start, target_end) = pair
    return max(0, start - target_end, 2 * (target_start - end))
