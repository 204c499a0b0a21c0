"""Serves a published method's export, and turns its outputs into an analysis."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self, cast

import numpy as np
import onnxruntime

from domain.analysis import Analysis, Opinion, Passage
from domain.labels import EMOTIONS, Polarity
from nlp.encoder.spans import BEGIN, INSIDE, OUTSIDE, Floats, Integers
from nlp.encoder.windows import batches
from nlp.manifest import Manifest
from nlp.papers.features import Encoded, Features, Inputs, batch_inputs
from nlp.targets import bare_target

NETWORK, VOCABULARY = "network.onnx", "vocabulary.json"
BATCH_TOKENS = 2048
# An emotion is reported when it has this much of the distribution.
LEAST_SHARE = 0.25


class PaperModel:
    def __init__(
        self, manifest: Manifest, vocabulary: Sequence[str], network: Callable[[Inputs], Floats]
    ) -> None:
        self.manifest = manifest
        self._features = Features(manifest.method, vocabulary)
        self._network = network

    @classmethod
    def load(cls, folder: Path) -> Self:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        session = onnxruntime.InferenceSession(folder / NETWORK, options)
        # An ablated network has no input for the features that it leaves out.
        names = [given.name for given in session.get_inputs()]
        model = cls(
            Manifest.read(folder),
            json.loads((folder / VOCABULARY).read_bytes()),
            lambda inputs: session.run(None, {name: inputs[name] for name in names})[0],
        )
        model.analyse([Passage("Ready")])  # the tagger loads lazily, which threads must not race
        return model

    def analyse(self, passages: Sequence[Passage]) -> list[Analysis]:
        """Analyses the passages. Only texts of one length share a batch, so none is padded."""
        texts = [self._features.encode(passage.text) for passage in passages]
        of_length = defaultdict(list)
        for position, text in enumerate(texts):
            of_length[len(text)].append(position)
        outputs: dict[int, Floats] = {}
        for length, positions in of_length.items():
            for batch in batches([length] * len(positions), BATCH_TOKENS):
                chosen = [positions[i] for i in batch]
                found = self._network(batch_inputs([texts[position] for position in chosen]))
                outputs |= zip(chosen, found, strict=True)
        return [self._analysis(text, outputs[position]) for position, text in enumerate(texts)]

    def _analysis(self, text: Encoded, outputs: Floats) -> Analysis:
        language, (task,) = self.manifest.language, self.manifest.tasks
        if task == "targets":
            return Analysis(language, opinions=_targets(text, likeliest_chain(outputs)))
        odds = np.exp(outputs - outputs.max())
        labels = self.manifest.settings["labels"]
        shares = dict(zip(labels, (odds / odds.sum()).tolist(), strict=True))
        if task == "emotions":
            felt = [name for name in EMOTIONS if text.words and shares.get(name, 0) >= LEAST_SHARE]
            return Analysis(language, emotions=felt)
        if not text.words:
            return Analysis(language, "neutral", area="others")
        likeliest = labels[outputs.argmax()]
        if task == "area":
            return Analysis(language, area=likeliest)
        score = shares.get("positive", 0) - shares.get("negative", 0)
        return Analysis(language, cast(Polarity, likeliest), round(score, 4))


def likeliest_chain(steps: Floats) -> list[int]:
    """Finds the best tags by Viterbi, over a CRF's scores of (position, tag before, tag)."""
    best = steps[0, OUTSIDE]
    came_from: list[Integers] = []
    for step in steps[1:]:
        totals = best[:, None] + step
        came_from.append(totals.argmax(0))
        best = totals.max(0)
    chain = [int(best.argmax())]
    for before in reversed(came_from):
        chain.append(int(before[chain[-1]]))
    return chain[::-1]


def _targets(text: Encoded, tags: list[int]) -> list[Opinion]:
    places: list[tuple[int, int]] = []
    for word, tag, before in zip(text.words, tags, [OUTSIDE, *tags], strict=False):
        if tag == INSIDE and before != OUTSIDE:
            places[-1] = places[-1][0], word.end
        elif tag in (BEGIN, INSIDE):
            places.append((word.start, word.end))
    return [bare_target(text.text, *place) for place in places]
