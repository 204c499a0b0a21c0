"""A text as a network's inputs. Training and serving share this."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Regex, pre_tokenizers

from nlp.lexicon.model import sentence_scores

END, UNKNOWN = range(2)
RESERVED = ["", "<unknown>"]
LINEAR_METHODS = ("naive-bayes", "maxent")
NETWORK_METHODS = ("lstm", "bilstm", "dtlp", "bi-crf", "bilstm-crf", "cnn-blstm-at")
# DTLP's six word classes, by how their Penn tags begin.
WORD_CLASSES = ("NN", "VB", "JJ", "RB", "IN", "CC")
WORD_FEATURES, SENTENCE_FEATURES = len(WORD_CLASSES) + 2, 14

# Scripts that are written without spaces are read a character at a time.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_WORD = rf"[^\W{_UNSPACED}]+(?:['’][a-zA-Z]+)?|\S"
_SPLITTER = pre_tokenizers.Split(Regex(_WORD), "removed", invert=True)

Inputs = dict[str, NDArray[Any]]


class PlacedWord(NamedTuple):
    text: str
    start: int
    end: int


@dataclass(slots=True)
class Encoded:
    text: str
    words: list[PlacedWord]
    inputs: Inputs

    def __len__(self) -> int:
        return len(self.inputs["ids"])


class Features:
    def __init__(self, method: str, vocabulary: Sequence[str]) -> None:
        self._method = method
        self._ids = {term: number for number, term in enumerate(vocabulary)}

    def encode(self, text: str) -> Encoded:
        """Turns a text into inputs. Each closes with END, so none is empty."""
        words = words_of(text)
        ids = [self._ids.get(term, UNKNOWN) for term in terms_of(words, self._method)]
        inputs = {"ids": np.array([*ids, END])}
        if self._method == "dtlp":
            inputs |= _linguistic_knowledge(text, words)
        return Encoded(text, words, inputs)


def words_of(text: str) -> list[PlacedWord]:
    return [PlacedWord(word, *place) for word, place in _SPLITTER.pre_tokenize_str(text)]


def term_of(word: str) -> str:
    return unicodedata.normalize("NFC", word).lower().replace("’", "'")


def terms_of(words: Sequence[PlacedWord], method: str) -> list[str]:
    terms = [term_of(word.text) for word in words]
    if method in LINEAR_METHODS:
        return terms + [f"{first} {second}" for first, second in pairwise(terms)]
    return terms


def stack(arrays: Sequence[NDArray[Any]]) -> NDArray[Any]:
    """Stacks arrays, padded with zeros. Batches are of like lengths, and so need no masks."""
    first = arrays[0]
    longest = max(len(array) for array in arrays)
    stacked = np.zeros((len(arrays), longest, *first.shape[1:]), first.dtype)
    for row, array in zip(stacked, arrays, strict=True):
        row[: len(array)] = array
    return stacked


def batch_inputs(batch: Sequence[Encoded]) -> Inputs:
    return {name: stack([text.inputs[name] for text in batch]) for name in batch[0].inputs}


def _linguistic_knowledge(text: str, words: list[PlacedWord]) -> Inputs:
    """DTLP's word-level and sentence-level features (its section 4.3)."""
    from textblob.en import parser  # slow to import; its tagger needs no download

    tags = [tag[:2] for _, tag in parser.find_tags([word.text for word in words])]
    priors, scores, shifters = np.zeros(len(text)), [], []
    for start, sentence in sentence_scores(text):
        shifters += [shifter.kind for shifter in sentence.shifters]
        for scored in sentence.words:
            priors[start + scored.start : start + scored.end] = scored.prior
            scores.append(scored.score)
    bits = [
        [*(tag == name for name in WORD_CLASSES), priors[word.start] > 0, priors[word.start] < 0]
        for word, tag in zip(words, tags, strict=True)
    ]
    counts = [
        sum(score > 0 for score in scores),
        sum(score < 0 for score in scores),
        shifters.count("negation"),
        *[tags.count(name) for name in WORD_CLASSES[:4]],
        text.count("!"),
        text.count("?"),
    ]
    types = [bool(scores), not scores, "question" in shifters, "conditional" in shifters]
    return {
        "word_features": np.array([*bits, [0] * WORD_FEATURES], np.float32),
        "sentence_features": np.array(
            [*np.log1p(counts), np.arcsinh(sum(scores)), *types], np.float32
        ),
    }
