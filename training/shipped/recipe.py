"""Retrains the shipped model: two teachers learn the labels, and a small model imitates both."""

import random
from pathlib import Path

import click

from nlp.manifest import SHIPPED
from training.encoder.examples import Row, example
from training.encoder.train import finish, train
from training.labelled import read_rows
from training.loop import Schedule
from training.matcher.placing import place_statements
from training.matcher.train import WEIGHTS, MatcherTeacher
from training.shipped import sources
from training.shipped.buried import buried
from training.shipped.coded import catalogue_rows, cells, coded_rows, plain
from training.shipped.diet import student_epochs

TEACHER = "FacebookAI/roberta-base"
TEACHER_EPOCHS = 4
TEACHER_SCHEDULE = Schedule(learning_rate=5e-5, new_layer_rate=5e-4)
STUDENT_SCHEDULE = Schedule(learning_rate=2e-4, batch_tokens=1536)
# A last, gentle epoch teaches it to find flags in long comments, and reminds it of the rest.
LAST_SCHEDULE = Schedule(learning_rate=5e-5, new_layer_rate=2e-4, batch_tokens=1536)
BURIED, REMINDING = 4500, 0.25
TASKS = ["sentiment", "area", "emotions", "opinions", "signals"]

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("corpora", type=FOLDER)
@click.argument("feedback", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--build", type=FOLDER, default="build", help="Keeps each teacher, once trained.")
@click.option("--start", type=FOLDER, help="A trained model to continue, in less time.")
@click.option("--out", type=FOLDER, default=SHIPPED)
def main(
    corpora: Path, feedback: tuple[Path, ...], build: Path, start: Path | None, out: Path
) -> None:
    """CORPORA holds the public training files. FEEDBACK is the CSV files that were coded."""
    reviews = read_rows(corpora / "edurabsa-train.jsonl")
    known = reviews + read_rows(corpora / "lecture-comments.jsonl") + sources.written("train")
    coded = coded_rows([*cells(feedback), *(row["text"] for row in known)]) + catalogue_rows()

    teacher, matcher = start or build / "teacher", MatcherTeacher()
    if not (teacher / "heads.onnx").exists():
        examples = [example(row) for row in reviews]
        train(TEACHER, [examples] * TEACHER_EPOCHS, TEACHER_SCHEDULE, teacher)
    if not (build / "matcher" / WEIGHTS).exists():
        matcher.learn(coded)
        matcher.save(build / "matcher")
    matcher.restore(build / "matcher")

    epochs = student_epochs(corpora, coded, teacher, matcher, continuing=start is not None)
    statements = matcher.statement_vectors()
    train(str(start or build / "matcher"), epochs, STUDENT_SCHEDULE, out, statements)
    reminders = random.Random(0).sample(epochs[-1], int(REMINDING * len(epochs[-1])))
    last = buried(sources.written("train"), reviews, BURIED) + reminders
    train(str(out), [last], LAST_SCHEDULE, out, statements)
    place_statements(out, coded)
    finish(out, development(corpora, feedback, coded), TASKS, "en")


def development(corpora: Path, feedback: tuple[Path, ...], coded: list[Row]) -> list[Row]:
    """Gathers what the thresholds are fitted on. Real feedback keeps false alarms rare."""
    folders = [path for path in feedback if path.is_dir()]
    uncoded = {plain(cell) for cell in cells(folders)} - {row["text"] for row in coded}
    return [
        *read_rows(corpora / "edurabsa-dev.jsonl"),
        *sources.written("dev"),
        *sources.goemotions(corpora / "goemotions-dev.jsonl"),
        *sources.without_risk(sorted(text for text in uncoded if len(text.split()) > 3)),
    ]


if __name__ == "__main__":
    main()
