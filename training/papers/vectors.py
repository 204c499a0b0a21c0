"""Word vectors: trained on the given text, or read from a word2vec or GloVe file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from gensim.models import KeyedVectors, Word2Vec
from torch import nn

from domain.errors import BackrowError
from nlp.encoder.spans import Floats
from nlp.papers.features import END, RESERVED, term_of

DIMENSIONS = 100
MOST_WORDS = 100_000
# A small corpus needs more passes.
WORDS_TO_READ, PASSES = 2_000_000, (3, 20)
SPREAD = 0.3


@dataclass(frozen=True)
class Vectors:
    vocabulary: list[str]
    table: Floats
    # So that words never seen in training keep their place among those that were.
    frozen: bool

    def embedding(self) -> nn.Embedding:
        return nn.Embedding.from_pretrained(torch.tensor(self.table), self.frozen, padding_idx=END)


def learn(texts: Sequence[list[str]], dimensions: int, seed: int) -> Vectors:
    """Learns word vectors. Words seen once stay out, to teach the network about unknown words."""
    model = Word2Vec(vector_size=dimensions, sg=1, min_count=2, workers=1, seed=seed)
    model.build_vocab(texts)
    if len(model.wv) < 2:
        raise BackrowError("The texts are too few to learn word vectors from. Add more rows.")
    passes = int(np.clip(WORDS_TO_READ // model.corpus_total_words, *PASSES))
    model.train(texts, total_examples=len(texts), epochs=passes)
    return _vectors(model.wv.index_to_key, model.wv.vectors, frozen=False)


def load(path: Path) -> Vectors:
    """Reads a file of word vectors. Never by `KeyedVectors.load`, which would unpickle the file."""
    try:
        with path.open("rb") as file:
            has_header = re.fullmatch(rb"\d+ \d+\s*", file.readline(100))
        found = KeyedVectors.load_word2vec_format(
            path, binary=path.suffix == ".bin", no_header=not has_header, limit=MOST_WORDS
        )
    except (OSError, ValueError, EOFError, TypeError, IndexError) as error:
        raise BackrowError(
            f"{path} cannot be read as word vectors. Give an unpacked word2vec file "
            "(text, or binary and named .bin) or a GloVe text file."
        ) from error
    # Files list the commonest spelling first.
    rows: dict[str, int] = {}
    for word, row in found.key_to_index.items():
        rows.setdefault(term_of(word), row)
    table = found.vectors[list(rows.values())]
    if not table.size or not table.std(0).mean() > 0:
        raise BackrowError(f"{path} holds no usable word vectors. Give another --vectors file.")
    return _vectors(list(rows), table, frozen=True)


def _vectors(words: list[str], table: Floats, frozen: bool) -> Vectors:
    """Centred and scaled, so that one learning rate suits vectors from anywhere."""
    table = table - table.mean(0)
    reserved = np.zeros((len(RESERVED), table.shape[1]), np.float32)
    return Vectors(RESERVED + words, np.vstack([reserved, table * SPREAD / table.std()]), frozen)
