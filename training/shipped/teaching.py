"""Fills in what examples lack: a large model's labels, and a plain sentence encoder's vectors."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from domain.analysis import Passage
from nlp.causes.asking import content_words
from nlp.encoder.network import Network
from nlp.encoder.spans import OUTSIDE, VECTOR_SIZE, WIDTH, Floats, Kind, Span, SpannedText
from nlp.encoder.windows import batches
from training.encoder.examples import Embed
from training.loop import mixed_precision

SENTENCE_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# What the teacher knows well enough to pass on, about each kind of span.
TAUGHT = {
    Kind.WINDOW: ("sentiment",),
    Kind.SENTENCE: ("sentiment",),
    Kind.PHRASE: ("sentiment", "topic"),
}
CHUNK = 500
# The chances of being in a phrase between which the teacher is unsure.
DOUBT = 0.05, 0.8


def labelled_by(teacher: Path, passages: Sequence[Passage]) -> list[SpannedText]:
    network = Network(teacher)
    chunks = [passages[start : start + CHUNK] for start in range(0, len(passages), CHUNK)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        read = tqdm(pool.map(network.read, chunks), "Labelling", len(chunks))
        readings = [reading for chunk in read for reading in chunk]
    for span in (span for reading in readings for span in reading.spans):
        taught = {head: span[head] for head in TAUGHT[span.kind]}
        span.outputs = np.full(WIDTH, np.nan, np.float32)
        for head, values in taught.items():
            span[head][:] = values
    return readings


def drop_doubts(reading: SpannedText) -> None:
    """Keeps only the opinions that the teacher is sure of.

    Outside reviews it half misses many opinions, and would teach that too.
    """
    low, high = DOUBT
    for tags in reading.tags:
        inside = 1 - tags[:, OUTSIDE]
        tags[(low < inside) & (inside < high)] = np.nan
    reading.spans = [span for span in reading.spans if span.certainty[1] >= high]


def fill_gaps(example: SpannedText, taught: SpannedText) -> None:
    """Gives each span what the teacher says of it, where it has no label of its own."""
    for span in example.spans:
        for other in taught.of(span.kind):
            shared = min(span.end, other.end) - max(span.start, other.start)
            if shared > 0.6 * max(span.end - span.start, other.end - other.start):
                np.copyto(span.outputs, other.outputs, where=np.isnan(span.outputs))


def add_point_vectors(examples: Sequence[SpannedText], embed: Embed) -> None:
    """Gives each opinion the vector of its labelled point, or else of its target and phrase."""
    phrases = [(e.passage.text, span) for e in examples for span in e.of(Kind.PHRASE)]
    vectors = embed([span.point or _with_target(text, span) for text, span in phrases])
    for (_, span), vector in zip(phrases, vectors, strict=True):
        span["point"][:] = vector


def add_wording_vectors(examples: Sequence[SpannedText], model: str = SENTENCE_ENCODER) -> None:
    """Gives each sentence the vector of its words, without their frame."""
    sentences = [(e.passage.text, span) for e in examples for span in e.of(Kind.SENTENCE)]
    texts = [text[span.start : span.end] for text, span in sentences]
    vectors = embed([" ".join(content_words(text)) or text for text in texts], model)
    for (_, span), vector in zip(sentences, vectors, strict=True):
        span["wording"][:] = vector


def _with_target(text: str, span: Span) -> str:
    """A person's name says nothing of the point."""
    phrase = text[span.start : span.end]
    target = text[slice(*span.target)] if span.target else ""
    is_person = span["topic"][:3].sum() > 0.5
    return phrase if is_person or target in phrase else f"{target} {phrase}"


@torch.inference_mode()
def embed(texts: Sequence[str], model: str = SENTENCE_ENCODER) -> Floats:
    tokenizer = AutoTokenizer.from_pretrained(model)
    encoder = AutoModel.from_pretrained(model, dtype=torch.float32)
    distinct = {text: number for number, text in enumerate(dict.fromkeys(texts))}
    ids = tokenizer(list(distinct), truncation=True, max_length=96)["input_ids"]
    vectors = np.empty((len(ids), VECTOR_SIZE), np.float32)
    for batch in tqdm(list(batches(list(map(len, ids)), 2048)), "Embedding", mininterval=2):
        inputs = tokenizer.pad({"input_ids": [ids[i] for i in batch]}, return_tensors="pt")
        with mixed_precision():
            states = encoder(**inputs).last_hidden_state.float()
        states *= inputs["attention_mask"][..., None]
        vectors[batch] = torch.nn.functional.normalize(states.sum(1)).numpy()
    return vectors[[distinct[text] for text in texts]]
