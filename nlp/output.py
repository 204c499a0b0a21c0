"""An analysis as `backrow analyze` prints it."""

from typing import Any

from domain.analysis import Analysis, Sentence
from domain.labels import ACTS
from nlp.lexicon.score import score_sentence

INTERNAL = ("vector", "statement_vector", "blend", "sides", "title")


def as_json(analysis: Analysis) -> dict[str, Any]:
    acts = {sentence.act for sentence in analysis.sentences}
    return {
        "language": analysis.language,
        "sentiment": analysis.sentiment,
        "score": analysis.score,
        "opinions": [_fields(opinion) for opinion in analysis.opinions],
        "sentences": [_sentence(sentence, analysis.language) for sentence in analysis.sentences],
        "area": analysis.area,
        "acts": [act for act in ACTS if act in acts],
        "emotions": analysis.emotions,
        "attention": analysis.attention,
        "flags": analysis.flags,
    }


def _sentence(sentence: Sentence, language: str) -> dict[str, Any]:
    score = score_sentence(sentence.text).score if language == "en" else 0.0
    return _fields(sentence) | {"lexicon_score": round(score, 3)}


def _fields(record: Any) -> dict[str, Any]:
    return {name: getattr(record, name) for name in record.__slots__ if name not in INTERNAL}
