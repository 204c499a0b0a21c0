"""Retrains the shipped model: a large teacher learns the labels, and a small one imitates it."""

import random
from dataclasses import replace
from pathlib import Path

import click

from domain.analysis import Passage
from nlp.encoder.spans import SpannedText
from nlp.manifest import SHIPPED
from training.encoder.examples import Row, example
from training.encoder.train import finish, train
from training.labelled import read_rows
from training.loop import Schedule
from training.shipped import sources, teaching
from training.shipped.contrasts import contrasts
from training.shipped.variations import remixed

TEACHER = "FacebookAI/roberta-base"
TASKS = ["sentiment", "area", "emotions", "opinions", "signals"]
REVIEW_EPOCHS, TEACHER_EPOCHS, STUDENT_EPOCHS = 4, 2, 5
TEACHER_SCHEDULE = Schedule(learning_rate=5e-5, new_layer_rate=5e-4)
LONGEST_UNLABELLED = 900

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("corpora", type=FOLDER)
@click.argument("surveys", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--teacher", type=FOLDER, default="build/teacher", help="Trained unless it is there.")
@click.option("--start", default=teaching.SENTENCE_ENCODER, help="Or a model to continue from.")
@click.option("--out", type=FOLDER, default=SHIPPED)
def main(corpora: Path, surveys: tuple[Path, ...], teacher: Path, start: str, out: Path) -> None:
    """CORPORA holds the public training files. SURVEYS are exports for the teacher to label."""
    if not (teacher / "heads.onnx").exists():
        train_teacher(corpora, teacher)
    answers = [answer for survey in surveys for answer in sources.survey_answers(survey)]
    epochs = student_epochs(corpora, answers, teacher)
    train(start, epochs, Schedule(learning_rate=2e-4, batch_tokens=1536), out)
    finish(out, development(corpora), TASKS, "en")


def development(corpora: Path) -> list[Row]:
    reviews = read_rows(corpora / "edurabsa-dev.jsonl")
    return reviews + sources.written("dev") + sources.goemotions(corpora / "goemotions-dev.jsonl")


def train_teacher(corpora: Path, out: Path) -> None:
    """First on the reviews alone, whose labels are the only ones made by people."""
    reviews, reviews_only = _reviews(corpora), out.with_name(f"{out.name}-reviews")
    train(TEACHER, [reviews] * REVIEW_EPOCHS, TEACHER_SCHEDULE, reviews_only)
    written, feelings = _written(), sources.goemotions(corpora / "goemotions-train.jsonl")
    posts = [row for row in feelings if "source" in row]

    def epoch(seed: int) -> list[SpannedText]:
        chooser = random.Random(seed)
        others = list(map(example, chooser.sample(posts, 500) + contrasts(500, seed)))
        return _sometimes_sourceless(reviews + written + others, chooser)

    train(str(reviews_only), list(map(epoch, range(TEACHER_EPOCHS))), TEACHER_SCHEDULE, out)


def student_epochs(corpora: Path, answers: list[Passage], teacher: Path) -> list[list[SpannedText]]:
    chooser = random.Random(0)

    def labelled(passages: list[Passage], count: int | None = None) -> list[SpannedText]:
        passages = [p for p in passages if len(p.text) < LONGEST_UNLABELLED]
        chosen = chooser.sample(passages, min(count or len(passages), len(passages)))
        return teaching.labelled_by(teacher, chosen)

    def completed(examples: list[SpannedText]) -> list[SpannedText]:
        taught = teaching.labelled_by(teacher, [example.passage for example in examples])
        for known, reading in zip(examples, taught, strict=True):
            teaching.fill_gaps(known, reading)
        return examples

    reviews, written = completed(_reviews(corpora)), _written()
    unlabelled = sources.passages(sources.written("unlabelled"))
    sourceless = [p for p in unlabelled + [e.passage for e in reviews] if p.source is None]
    feelings = list(map(example, sources.goemotions(corpora / "goemotions-train.jsonl")))
    completed(chooser.sample(feelings, 6000))
    lectures = sources.passages(read_rows(corpora / "lecture-comments.jsonl"), "forum")
    requests = chooser.sample(sources.suggestions(corpora / "suggestions.jsonl"), 5000)
    # Each source, and how many times the student sees it in all.
    diet = [
        (reviews, 10),
        (written, 7),
        (labelled(unlabelled), 3),
        (labelled(remixed(sourceless, 12_000, seed=0)), 1.5),
        (labelled(answers, 1600), 2),
        (labelled(lectures, 5000), 1),
        (list(map(example, requests)), 1),
        (list(map(example, contrasts(8000, seed=TEACHER_EPOCHS))), 1),
        (feelings, 1),
    ]
    teaching.add_wording_vectors([known for examples, _ in diet for known in examples])
    epochs: list[list[SpannedText]] = [[] for _ in range(STUDENT_EPOCHS)]
    for examples, times in diet:
        order = chooser.sample(examples, len(examples))
        servings = int(len(order) * times)
        for serving in range(servings):
            epochs[serving * STUDENT_EPOCHS // servings].append(order[serving % len(order)])
    return [_sometimes_sourceless(epoch, chooser) for epoch in epochs]


def _reviews(corpora: Path) -> list[SpannedText]:
    return list(map(example, read_rows(corpora / "edurabsa-train.jsonl")))


def _written() -> list[SpannedText]:
    rows = sources.written("train")
    teaching.add_point_vectors(rows)
    return list(map(example, rows))


def _sometimes_sourceless(examples: list[SpannedText], chooser: random.Random) -> list[SpannedText]:
    """A text's source is a hint that callers may leave out."""
    return [
        replace(e, passage=replace(e.passage, source=None)) if chooser.random() < 0.2 else e
        for e in examples
    ]


if __name__ == "__main__":
    main()
