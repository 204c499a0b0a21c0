"""Turns the network's probabilities into an analysis."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from domain.analysis import Analysis, Opinion, Passage, Sentence
from domain.labels import ACTS, AREA_OF_TOPIC, AREAS, EMOTIONS, FLAGS, POLARITIES, SIDES, TOPICS
from nlp.encoder.network import Network
from nlp.encoder.spans import MARKS, Kind, Span, SpannedText
from nlp.encoder.vectors import blend, pack
from nlp.manifest import Manifest

# Chosen on the development sets.
LEAST_CONFIDENCE = 0.35
# The chance of a flag at which a sentence is read again alone, and at which that reading counts.
WORTH_REREADING, PLAIN_ALONE = 0.003, 0.9


class EncoderModel:
    def __init__(self, folder: Path) -> None:
        self.manifest = Manifest.read(folder)
        self._network = Network(folder)
        self._thresholds: dict[str, float] = self.manifest.settings["thresholds"]
        self._confidence_weights: list[float] = self.manifest.settings["confidence"]

    def analyse(self, passages: Sequence[Passage]) -> list[Analysis]:
        readings = self._network.read(passages)
        self._reread_doubtful_sentences(readings)
        return [self._analysis(reading) for reading in readings]

    def _reread_doubtful_sentences(self, readings: list[SpannedText]) -> None:
        """Raises the flags that are plain in a sentence alone, since calm neighbours drown them."""
        doubtful = [
            (span, replace(reading.passage, text=reading.passage.text[span.start : span.end]))
            for reading in readings
            if len(sentences := reading.of(Kind.SENTENCE)) > 1
            for span in sentences
            if span["flags"].max() >= WORTH_REREADING
        ]
        rereadings = self._network.read([passage for _, passage in doubtful])
        for (span, _), rereading in zip(doubtful, rereadings, strict=True):
            for alone in rereading.of(Kind.SENTENCE):
                np.copyto(span["flags"], alone["flags"], where=alone["flags"] >= PLAIN_ALONE)

    def _analysis(self, reading: SpannedText) -> Analysis:
        if not (windows := reading.of(Kind.WINDOW)):
            return Analysis(self.manifest.language, "neutral", area="others")
        text = reading.passage.text
        sentences = reading.of(Kind.SENTENCE)
        opinions = [
            _opinion(span, text, confidence)
            for span, values in evidence(reading)
            if (confidence := self._confidence(values)) >= LEAST_CONFIDENCE
        ]
        tone = _overall(windows, "sentiment")
        return Analysis(
            language=self.manifest.language,
            sentiment=POLARITIES[tone.index(max(tone))],
            score=round(tone[2] - tone[0], 4),
            opinions=opinions,
            sentences=[_sentence(span, text) for span in sentences],
            area=self._area(windows, opinions),
            emotions=self._present(EMOTIONS, _strongest(windows, "emotions")),
            attention=round(_strongest(windows, "attention")[0], 4),
            flags=self._present(FLAGS, _strongest(sentences or windows, "flags")),
            alarms=self._alarms(sentences or windows),
        )

    def _alarms(self, spans: list[Span]) -> list[tuple[int, int]]:
        risk, least = FLAGS.index("wellbeing"), self._thresholds.get("wellbeing", 0.5)
        alarming = [span for span in spans if span["flags"][risk].item() >= least]
        alarming.sort(key=lambda span: span["flags"][risk], reverse=True)
        return [(span.start, span.end) for span in alarming]

    def _confidence(self, values: list[float]) -> float:
        pairs = zip(self._confidence_weights, values, strict=False)
        return 1 / (1 + math.exp(-sum(weight * value for weight, value in pairs)))

    def _present(self, names: Sequence[str], chances: list[float]) -> list[str]:
        return [n for n, p in zip(names, chances, strict=True) if p >= self._thresholds.get(n, 0.5)]

    def _area(self, windows: list[Span], opinions: list[Opinion]) -> str:
        if "opinions" not in self.manifest.tasks:
            return AREAS[np.argmax(_overall(windows, "area"))]
        areas = Counter(AREA_OF_TOPIC[opinion.topic] for opinion in opinions if opinion.topic)
        return max(areas, key=areas.__getitem__, default="others")


def evidence(reading: SpannedText) -> Iterator[tuple[Span, list[float]]]:
    """Each phrase, with what its confidence is calibrated from."""
    if not (phrases := reading.of(Kind.PHRASE)):
        return
    is_post = reading.passage.source in ("forum", "chat")
    (attention,) = _strongest(reading.of(Kind.WINDOW), "attention")
    for phrase in phrases:
        negative, neutral, positive = phrase["sentiment"].tolist()
        chances = *phrase.certainty, max(negative, neutral, positive), max(phrase["topic"].tolist())
        # In a post that needs nothing from staff, blame is more often for the subject matter.
        blame, length = negative * is_post, math.log(phrase.end - phrase.start + 1)
        complaint = negative * _problem_chance(reading, phrase)
        in_posts = blame, blame * attention**0.5
        yield phrase, [1.0, *chances, neutral, length, *in_posts, complaint, complaint * is_post]


def _problem_chance(reading: SpannedText, phrase: Span) -> float:
    around = (s for s in reading.of(Kind.SENTENCE) if s.start <= phrase.start < s.end)
    return max((_marks(sentence).get("problem", 0.0) for sentence in around), default=0.0)


def _marks(sentence: Span) -> dict[str, float]:
    """A model that was not taught the marks may have no such head."""
    return dict(zip(MARKS, sentence["marks"].tolist(), strict=False))


def _overall(spans: list[Span], head: str) -> list[float]:
    total = sum(span[head] * (span.end - span.start) for span in spans)
    return list(np.divide(total, max(1, sum(span.end - span.start for span in spans))).tolist())


def _strongest(spans: list[Span], head: str) -> list[float]:
    return [max(chances) for chances in zip(*(span[head].tolist() for span in spans), strict=True)]


def _opinion(span: Span, text: str, confidence: float) -> Opinion:
    target_start, target_end = span.target or (None, None)
    return Opinion(
        phrase=text[span.start : span.end],
        start=span.start,
        end=span.end,
        polarity=POLARITIES[span["sentiment"].argmax()],
        topic=TOPICS[span["topic"].argmax()],
        target=text[target_start:target_end] if span.target else None,
        target_start=target_start,
        target_end=target_end,
        confidence=round(confidence, 3),
        vector=pack(span["point"]),
    )


def _sentence(span: Span, text: str) -> Sentence:
    marks = _marks(span)
    return Sentence(
        text=text[span.start : span.end],
        start=span.start,
        end=span.end,
        sentiment=POLARITIES[span["sentiment"].argmax()],
        act=ACTS[span["act"].argmax()],
        vector=pack(span["wording"]),
        statement_vector=pack(span["point"]),
        blend=pack(blend(span["wording"], span["point"])),
        sides={side: marks[side] for side in SIDES if marks},
        title=marks.get("title", 0.0),
    )
