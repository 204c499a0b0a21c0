"""The texts that the shipped model learns from, as labelled rows."""

import json
import random
from pathlib import Path

from connectors.files.reader import read_file
from domain.analysis import Passage
from domain.labels import Source
from training.encoder.examples import Row
from training.labelled import EMOTION_OF

DATA = Path(__file__).parent / "data"
# GoEmotions' labels that give away a comment's tone.
TONES = {
    "positive": {"admiration", "joy", "love", "gratitude", "excitement", "pride", "relief"},
    "negative": {"anger", "annoyance", "disappointment", "disgust", "sadness", "fear", "grief"},
}


def read(*paths: Path) -> list[Row]:
    return [json.loads(line) for path in paths for line in path.read_bytes().splitlines()]


def written(split: str) -> list[Row]:
    """This project's own model-labelled examples: `train`, `dev` or `unlabelled`."""
    return read(*sorted(DATA.glob(f"*-{split}.jsonl")))


def passages(rows: list[Row], source: Source | None = None) -> list[Passage]:
    return [Passage(row["text"], row.get("source", source), row.get("question")) for row in rows]


def survey_answers(path: Path) -> list[Passage]:
    return [
        Passage(text, "survey", survey.in_context(position))
        for survey in read_file(path.read_bytes(), path.name).batch.surveys
        for response in survey.responses
        for position, text in response.texts.items()
    ]


def goemotions(path: Path) -> list[Row]:
    """Emotions as Backrow names them. Half pose as posts, which hold no opinion of a course."""
    chooser = random.Random(0)
    rows = []
    for original in read(path):
        given = set(original["emotions"])
        row: Row = {"text": original["text"], "emotions": [EMOTION_OF[name] for name in given]}
        row["sentiment"] = next((tone for tone, group in TONES.items() if given <= group), None)
        if source := chooser.choice([None, None, "forum", "chat"]):
            row |= {"source": source, "opinions": []}
        rows.append(row)
    return rows
