"""`backrow evaluate`"""

from dataclasses import asdict
from pathlib import Path

import click

from bot.commands.models.options import model_option
from bot.commands.shared import json_option, say, show_json
from bot.models import load_analyzer
from nlp.workers import Workers
from training import evaluation
from training.labelled import read_rows

PATH = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("corpora", nargs=-1, required=True, type=PATH)
@click.option("--rival", "rivals", multiple=True, type=PATH, help="Predictions to compare with.")
@model_option
@json_option
def evaluate(
    corpora: tuple[Path, ...], rivals: tuple[Path, ...], models: tuple[str, ...], as_json: bool
) -> None:
    """Measure on CORPORA: labelled JSON Lines files, or folders of them.

    A folder's `rivals` folder is compared with too. A gap within the 95% bootstrap interval of the
    difference is a tie.
    """
    workers = Workers(load_analyzer(models))
    rival_files = _files([*rivals, *(path / "rivals" for path in corpora if path.is_dir())])
    predictions = {path.stem: read_rows(path) for path in rival_files}
    for path in _files(list(corpora)):
        results = list(evaluation.evaluate(workers, read_rows(path), predictions))
        if not results:
            say(f"{path} has no labels that can be measured.")
        elif as_json:
            values = {result.name: round(result.value, 1) for result in results}
            details = [asdict(result) for result in results]
            show_json({"corpus": path.stem, **values, "details": details})
        else:
            click.echo(path.stem)
            for result in results:
                click.echo(_line(result))


def _files(paths: list[Path]) -> list[Path]:
    files = []
    for path in paths:
        files += [path] if path.is_file() else sorted(path.glob("*.jsonl"))
    return files


def _line(result: evaluation.Result) -> str:
    rivals = "".join(
        f"  {r} {value:.1f} ({verdict})" for r, (value, verdict) in result.rivals.items()
    )
    return f"  {result.name:<32}{result.value:5.1f}  [{result.low:.1f}, {result.high:.1f}]{rivals}"
