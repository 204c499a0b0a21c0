"""`backrow train`."""

import shlex
from pathlib import Path
from typing import Any

import click

from domain.errors import BackrowError
from training.methods import METHODS, PARTS, TASKS, MethodOptions, TrainingRequest

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
COUNT = click.IntRange(min=1)


@click.command()
@click.argument("train_file", metavar="TRAIN", type=FILE)
@click.option("--method", required=True, type=click.Choice(list(METHODS)))
@click.option(
    "--task",
    "tasks",
    required=True,
    multiple=True,
    type=click.Choice(TASKS),
    help="What to learn. With `encoder` it may be repeated.",
)
@click.option("--dev", type=FILE, help="Labelled rows to choose by. [default: a tenth of TRAIN]")
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write: a new one, or one whose model is to be replaced.",
)
@click.option("--language", help="An ISO 639-1 code. [default: that of most texts]")
@click.option("--epochs", type=COUNT, help="Passes over TRAIN.")
@click.option("--learning-rate", type=click.FloatRange(0, 1, min_open=True))
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, show_default=True)
@click.option(
    "--encoder",
    help="Where `encoder` starts: a name on the model hub, a folder, or `shipped`. "
    "[default: shipped for English, else a multilingual MiniLM]",
)
@click.option("--sentence-encoder", help="The model that teaches opinions their vectors.")
@click.option("--vectors", type=FILE, help="A word2vec or GloVe file. [default: learn from TRAIN]")
@click.option("--dimensions", type=COUNT, help="The size of learned word vectors. [default: 100]")
@click.option("--trials", type=COUNT, help="Hyperparameter sets to try at random. [default: 1]")
@click.option("--without", multiple=True, type=click.Choice(PARTS), help="A part to leave out.")
def train(
    train_file: Path,
    method: str,
    tasks: tuple[str, ...],
    dev: Path | None,
    out: Path,
    language: str | None,
    seed: int,
    without: tuple[str, ...],
    **options: Any,
) -> None:
    """Train a model on your own labels.

    TRAIN is JSON Lines or CSV, with `text` and the task's labels.
    """
    request = TrainingRequest(
        method=method,
        tasks=tuple(dict.fromkeys(tasks)),
        options=MethodOptions(**options),
        without=without,
        language=language,
        seed=seed,
    )
    try:
        from training.train import train as run

        manifest = run(request, train_file, dev, out)
    except ModuleNotFoundError as error:
        raise BackrowError(
            f"Training needs {error.name}, from the `train` extra. "
            "In Backrow's clone, run: pipx install --force '.[train]' "
            "(or, in a virtual environment: pip install '.[train]')"
        ) from error
    click.echo(
        f"Wrote a model of {' and '.join(manifest.tasks)} in `{manifest.language}`. "
        f"Try it: backrow analyze --model {shlex.quote(str(out))} FILE.jsonl",
        err=True,
    )
