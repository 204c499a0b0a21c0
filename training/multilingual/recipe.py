"""Retrains the multilingual model, to say of a text what the English one says of its meaning."""

import random
from pathlib import Path

import click

from nlp.causes.statements import Statements
from nlp.encoder.network import Network
from nlp.languages import OTHER_LANGUAGES
from nlp.manifest import MULTILINGUAL, SHIPPED
from training.encoder.examples import Row
from training.encoder.train import finish, train
from training.labelled import read_rows
from training.loop import Schedule
from training.multilingual.examples import taught
from training.multilingual.vocabulary import prune
from training.shipped import sources, teaching
from training.shipped.buried import buried
from training.shipped.coded import catalogue_rows, cells, coded_rows
from training.shipped.diet import Diet, shared_out
from training.shipped.recipe import FOLDER, development

SCHEDULE = Schedule(learning_rate=1.2e-4, batch_tokens=1024)
TASKS = ["sentiment", "area", "opinions", "signals"]
TRANSLATED = sources.DATA / "languages"
# English examples are many, and each is seen once.
CODED_COMMENTS, WRITTEN_COMMENTS, REVIEWS = 6500, 3500, 1700
BURIED_IN_EACH_LANGUAGE = 200


@click.command()
@click.argument("corpora", type=FOLDER)
@click.argument("feedback", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--build", type=FOLDER, default="build", help="Keeps the pruned encoder.")
@click.option("--out", type=FOLDER, default=MULTILINGUAL)
def main(corpora: Path, feedback: tuple[Path, ...], build: Path, out: Path) -> None:
    """CORPORA holds the public training files. FEEDBACK is the CSV files that were coded."""
    chooser = random.Random(0)
    reviews, written = read_rows(corpora / "edurabsa-train.jsonl"), sources.written("train")
    known = reviews + written + read_rows(corpora / "lecture-comments.jsonl")
    coded = coded_rows([*cells(feedback), *(row["text"] for row in known)]) + catalogue_rows()
    english = [
        *chooser.sample(coded, CODED_COMMENTS),
        *chooser.sample(written, WRITTEN_COMMENTS),
        *chooser.sample(reviews, REVIEWS),
    ]
    translated = _translated("train")

    encoder = build / "multilingual"
    if not encoder.exists():
        texts = [row["text"] for row in translated + english]
        prune(teaching.MULTILINGUAL_ENCODER, ["en", *OTHER_LANGUAGES], texts, encoder)
    teacher = Network(SHIPPED)
    diet: Diet = [(taught(teacher, english), 1), (taught(teacher, translated), 3)]
    for language in OTHER_LANGUAGES:
        rows = read_rows(TRANSLATED / f"{language}-train.jsonl")
        calm = [row for row in rows if not row["sentences"][0].get("flags")]
        diet.append((buried(rows, calm, BURIED_IN_EACH_LANGUAGE), 1))
    train(str(encoder), shared_out(diet, chooser), SCHEDULE, out, Statements.read(SHIPPED).vectors)
    finish(out, _translated("dev") + development(corpora, feedback, coded)[::2], TASKS, "mul")


def _translated(split: str) -> list[Row]:
    return [row for path in sorted(TRANSLATED.glob(f"*-{split}.jsonl")) for row in read_rows(path)]


if __name__ == "__main__":
    main()
