"""Cuts a passage into windows of tokens that fit the network, between sentences where it can."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import cast

import numpy as np
from tokenizers import Tokenizer

from domain.analysis import Passage
from nlp.encoder.spans import Integers

WINDOW_TOKENS = 160
QUESTION_TOKENS = 40
PADDING, CONTEXT, TEXT = range(3)
# Several words to a tokenizer, but no phrase should end in the middle of one.
ONE_WORD = re.compile(r"\[(?:name|contact)]|n['’]t\b")
# Chinese and Japanese put no space between words, so there each token is a word.
UNSPACED = re.compile(r"[\u3001-\u30ff\u3400-\u9fff\uff01-\uff9f]")


@dataclass(slots=True)
class Window:
    """`ids` is the context, then from `first` the text's tokens, then a closing token."""

    ids: list[int]
    first: int
    starts: list[int]
    ends: list[int]
    # The number of each token's word.
    words: list[int]

    def tokens(self, start: int, end: int) -> tuple[int, int] | None:
        """The first and last positions in `ids` that these characters touch."""
        first, last = bisect_right(self.ends, start), bisect_left(self.starts, end) - 1
        return (self.first + first, self.first + last) if first <= last else None

    def characters(self, first: int, last: int) -> tuple[int, int]:
        """The characters of the whole words at these positions."""
        first = bisect_left(self.words, self.words[first - self.first])
        last = bisect_right(self.words, self.words[last - self.first]) - 1
        return self.starts[first], self.ends[last]


class Windower:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # "[SEP]" typed by a student is only text
        self._opening, self._closing = tokenizer.encode("").ids
        self._context = lru_cache(maxsize=1024)(self._encode_context)

    def windows(self, passage: Passage, sentence_starts: Iterable[int]) -> Iterator[Window]:
        context = self._context(passage.question or passage.source or "")
        encoding = self._tokenizer.encode(passage.text, add_special_tokens=False)
        ids, words, offsets = encoding.ids, cast(list[int], encoding.word_ids), encoding.offsets
        starts, ends = [start for start, _ in offsets], [end for _, end in offsets]
        if UNSPACED.search(passage.text):
            words = _parted(words, [bool(UNSPACED.match(passage.text, at)) for at in starts])
        for unit in ONE_WORD.finditer(passage.text):
            first, stop = bisect_right(ends, unit.start()), bisect_left(starts, unit.end())
            words[first:stop] = words[first : first + 1] * (stop - first)
        breaks = [bisect_right(ends, start) for start in sentence_starts]
        for cut in _cuts(breaks, len(ids)):
            window_ids = [*context, *ids[cut], self._closing]
            yield Window(window_ids, len(context), starts[cut], ends[cut], words[cut])

    def _encode_context(self, context: str) -> list[int]:
        ids = self._tokenizer.encode(context, add_special_tokens=False).ids
        if len(ids) > QUESTION_TOKENS:  # a long question says what it asks first or last
            ids = ids[: QUESTION_TOKENS - 10] + ids[-10:]
        return [self._opening, *ids, self._closing] if ids else [self._opening]


def _parted(words: list[int], stands_alone: list[bool]) -> list[int]:
    """Numbers the tokens' words afresh, with each of these tokens as a word of its own."""
    keys = [-1 - at if stands_alone[at] else word for at, word in enumerate(words)]
    return list(accumulate((before != key for before, key in pairwise(keys)), initial=0))


def _cuts(breaks: list[int], length: int) -> Iterator[slice]:
    start = 0
    while start < length:
        end = start + WINDOW_TOKENS
        last_break = bisect_right(breaks, end) - 1
        if end < length and last_break >= 0 and breaks[last_break] > start:
            end = breaks[last_break]
        yield slice(start, end)
        start = end


def batches(lengths: Sequence[int], tokens: int) -> Iterator[list[int]]:
    """Positions, grouped by length so that a padded batch holds about `tokens` tokens."""
    batch: list[int] = []
    for position in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[position] > tokens:
            yield batch
            batch = []
        batch.append(position)
    if batch:
        yield batch


def pad(windows: Sequence[Window]) -> tuple[Integers, Integers]:
    """Token ids, and the role of each: padding, context or text."""
    ids = np.zeros((len(windows), max(len(window.ids) for window in windows)), np.int64)
    roles = np.full_like(ids, PADDING)
    for row, window in enumerate(windows):
        length = len(window.ids)
        ids[row, :length] = window.ids
        roles[row, :length] = CONTEXT
        roles[row, window.first : length - 1] = TEXT
    return ids, roles
