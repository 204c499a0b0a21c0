"""The texts that the shipped model learns from, as labelled rows."""

import math
import random
from collections.abc import Iterable
from pathlib import Path

from domain.errors import BackrowError
from domain.labels import FLAGS
from training.encoder.examples import Row
from training.labelled import EMOTION_OF, read_rows

DATA = Path(__file__).parent / "data"
# GoEmotions' labels that give away a comment's tone.
TONES = {
    "positive": {"admiration", "joy", "love", "gratitude", "excitement", "pride", "relief"},
    "negative": {"anger", "annoyance", "disappointment", "disgust", "sadness", "fear", "grief"},
}
# Shares of each polarity, so that a score tells a mild view from a strong one.
TONE_OF_RATING = {
    1: {"negative": 1.0},
    2: {"negative": 0.7, "neutral": 0.3},
    3: {"negative": 0.25, "neutral": 0.55, "positive": 0.2},
    4: {"neutral": 0.35, "positive": 0.65},
    5: {"positive": 1.0},
}


def written(split: str) -> list[Row]:
    """This project's own model-labelled examples: `train`, `dev` or `unlabelled`."""
    if not DATA.is_dir():
        raise BackrowError("An install carries no training data. Run this in Backrow's clone.")
    rows = [row for path in sorted(DATA.glob(f"*-{split}.jsonl")) for row in read_rows(path)]
    return [
        row | {"sentiment": TONE_OF_RATING[row["rating"]]} if "rating" in row else row
        for row in rows
    ]


def without_risk(texts: Iterable[str]) -> list[Row]:
    """Labels real feedback as nearly all of it is: no sign of risk, and none of who wrote it."""
    flags = dict.fromkeys(FLAGS, math.nan) | {"wellbeing": 0, "identifying": 0}
    return [
        {"text": text, "source": "survey", "sentences": [{"text": text, "flags": flags}]}
        for text in texts
    ]


def goemotions(path: Path) -> list[Row]:
    """Emotions as Backrow names them. Half pose as posts, which hold no opinion of a course."""
    chooser = random.Random(0)
    rows = []
    for original in read_rows(path):
        given = set(original["emotions"])
        row: Row = {"text": original["text"], "emotions": [EMOTION_OF[name] for name in given]}
        row["sentiment"] = next((tone for tone, group in TONES.items() if given <= group), None)
        if source := chooser.choice([None, None, "forum", "chat"]):
            row |= {"source": source, "opinions": []}
        rows.append(row)
    return rows


def suggestions(path: Path) -> list[Row]:
    """Of a sentence that is no suggestion, the corpus does not say what else it is."""

    def act(row: Row) -> str | dict[str, float]:
        if row["suggestion"]:
            return "suggestion"
        return "question" if "?" in row["text"] else {"statement": 0.6, "opinion": 0.4}

    return [{"text": row["text"], "act": act(row)} for row in read_rows(path)]
