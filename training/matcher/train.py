"""Trains the matcher on coded comments, and has it read others."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_model, save_model
from torch.nn.functional import normalize
from tqdm import tqdm
from transformers import AutoTokenizer

from domain.analysis import Passage
from lexicons.catalogue import catalogue
from nlp.encoder.spans import MARKS, VECTOR_SIZE, Floats, Kind, Span, SpannedText
from nlp.encoder.windows import Window, Windower, batches
from training.encoder import files
from training.encoder.examples import Row, example
from training.loop import Schedule, fit, mixed_precision
from training.matcher.model import CodedSentence, CodedWindow, Matcher, loss

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
SCHEDULE = Schedule(learning_rate=1.5e-4, batch_tokens=1280)
EPOCHS = 3
WEIGHTS = "matcher.safetensors"


class MatcherTeacher:
    """A matcher with its tokenizer."""

    def __init__(self) -> None:
        start, tokenizer = files.load(ENCODER)
        files.tie_genders(start, tokenizer)
        start.tagger.encoder.get_input_embeddings().requires_grad_(False)
        self._model = Matcher(start.tagger.encoder).eval()
        self._windower = Windower(tokenizer)

    def learn(self, rows: Sequence[Row], epochs: int = EPOCHS) -> None:
        """Starts each statement at its name, and trains on the rows' coded sentences."""
        names = [statement.name for statement in catalogue().values()]
        self._model.statements.data = torch.from_numpy(self.embed(names))
        lessons = [lesson for row in rows for lesson in self._lessons(row)]
        fit(self._model, [lessons] * epochs, loss, SCHEDULE)

    def save(self, folder: Path) -> None:
        """Writes a folder that is also an encoder for another model to start from."""
        self._model.tagger.encoder.save_pretrained(folder)
        AutoTokenizer.from_pretrained(ENCODER).save_pretrained(folder)
        save_model(self._model, str(folder / WEIGHTS))

    def restore(self, folder: Path) -> None:
        load_model(self._model, folder / WEIGHTS)

    def statement_vectors(self) -> Floats:
        """Returns a unit vector for each statement, in the catalogue's order."""
        vectors: Floats = normalize(self._model.statements.detach()).numpy()
        return vectors

    def embed(self, texts: Sequence[str]) -> Floats:
        """Returns the vector of each text, read with no context."""
        distinct = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        vectors, _ = self._read([CodedWindow.whole(self._window(text)) for text in distinct])
        return vectors[[distinct[text] for text in texts]]

    def teach(self, examples: Sequence[SpannedText]) -> None:
        """Gives each sentence its vector, and the marks that it has no label for."""
        placed = [pair for known in examples for pair in self._placed_sentences(known)]
        windows = [
            CodedWindow(window, [CodedSentence(tokens) for _, tokens in sentences])
            for window, sentences in placed
        ]
        spans = [span for _, sentences in placed for span, _ in sentences]
        for span, vector, marks in zip(spans, *self._read(windows), strict=True):
            span["point"][:] = vector
            np.copyto(span["marks"], marks, where=np.isnan(span["marks"]))

    def _placed_sentences(
        self, known: SpannedText
    ) -> Iterator[tuple[Window, list[tuple[Span, tuple[int, int]]]]]:
        spans = known.of(Kind.SENTENCE)
        for window in self._windower.windows(known.passage, [span.start for span in spans]):
            if placed := [(s, at) for s in spans if (at := window.tokens(s.start, s.end))]:
                yield window, placed

    def _lessons(self, row: Row) -> Iterator[CodedWindow]:
        known = example(row)
        codes = {s.start: c for s, c in zip(known.of(Kind.SENTENCE), row["sentences"], strict=True)}
        for window, placed in self._placed_sentences(known):
            sentences = []
            for span, tokens in placed:
                coded = codes[span.start]
                point = self._window(coded["point"]) if "point" in coded else None
                marks = span["marks"].tolist()
                sentences.append(CodedSentence(tokens, marks, coded.get("statements", ()), point))
            yield CodedWindow(window, sentences)

    def _window(self, text: str) -> Window:
        return next(self._windower.windows(Passage(f"{text.rstrip('.')}."), []))

    @torch.no_grad()
    def _read(self, windows: Sequence[CodedWindow]) -> tuple[Floats, Floats]:
        """Returns the vectors and the marks of all the sentences, in order."""
        edges = np.cumsum([0, *(len(window.sentences) for window in windows)])
        vectors = np.empty((edges[-1], VECTOR_SIZE), np.float32)
        marks = np.empty((edges[-1], len(MARKS)), np.float32)
        planned = list(batches([len(window) for window in windows], 2048))
        for batch in tqdm(planned, "Matching", mininterval=2):
            with mixed_precision():
                found, logits = self._model([windows[at] for at in batch])
            rows = [row for at in batch for row in range(edges[at], edges[at + 1])]
            vectors[rows], marks[rows] = found.numpy(), logits.sigmoid().numpy()
        return vectors, marks
