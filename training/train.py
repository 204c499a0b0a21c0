"""`backrow train`: from labelled files to a folder that can be served."""

import random
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from domain.errors import BackrowError
from nlp.languages.detection import language_of
from nlp.manifest import SHIPPED, Manifest
from training import labelled
from training.methods import TrainingRequest
from training.scoring import Row

HELD_OUT = 0.1


def train(request: TrainingRequest, train_file: Path, dev_file: Path | None, out: Path) -> Manifest:
    """Trains a model into `out`. One already there is replaced only once the new one is whole."""
    if "opinions" in request.tasks:  # they come with their targets
        request = replace(request, tasks=tuple(t for t in request.tasks if t != "targets"))
    rows = _labelled_rows(train_file, request.tasks)
    if dev_file:
        dev = _labelled_rows(dev_file, request.tasks)
    else:
        rows, dev = _split(rows, request.seed)
    _check_variety(rows, request.tasks)
    language = _language(rows, request)
    if request.method == "encoder":
        from training.fine_tuning import train_into
    else:
        from training.papers.train import train_into
    with _staging(out) as staging:
        train_into(Path(staging), request, rows, dev, language)
        # The manifest comes last, and makes the folder a model.
        for file in sorted(Path(staging).iterdir(), key=lambda file: file.name == "model.json"):
            file.replace(out / file.name)
    return Manifest.read(out)


def _labelled_rows(path: Path, tasks: Sequence[str]) -> list[Row]:
    rows = labelled.read(path, tasks)
    kept = [row for row in rows if any(labelled.LABELS[task][0] in row for task in tasks)]
    if left_out := len(rows) - len(kept):
        print(f"{path}: left out {left_out} of {len(rows)} rows for no label.", file=sys.stderr)
    return kept


def _split(rows: list[Row], seed: int) -> tuple[list[Row], list[Row]]:
    if not (count := int(HELD_OUT * len(rows))):
        raise BackrowError(f"{len(rows)} rows are too few to hold a tenth out. Give --dev.")
    rows = random.Random(seed).sample(rows, len(rows))
    return rows[count:], rows[:count]


def _check_variety(rows: list[Row], tasks: Sequence[str]) -> None:
    for task in {"sentiment", "area"}.intersection(tasks):
        if len({row[task] for row in rows if task in row}) < 2:
            raise BackrowError(f"Every training row has the same `{task}`. Add some that differ.")
    if "targets" in tasks:
        targets = ((o.get("target"), row["text"]) for row in rows for o in row.get("opinions", []))
        if not any(target and target in text for target, text in targets):
            raise BackrowError("No `target` occurs in its row's text. Copy each one exactly.")


def _language(rows: list[Row], request: TrainingRequest) -> str:
    """Comments reach a model by their detected language, so the same detector names its own."""
    detected = Counter(language_of(row["text"]) for row in rows)
    commonest = detected.most_common(1)[0][0]
    language = request.language or commonest
    if not detected[language]:
        raise BackrowError(
            f"No training text reads as `{language}`, so no comment would reach the model. "
            f"Most read as `{commonest}`: give that as --language, or leave it out."
        )
    if request.method == "dtlp" and language != "en":
        raise BackrowError(
            f"dtlp's tagger and lexicon are English, but the texts are in `{language}`. "
            "Use --method bilstm or encoder."
        )
    print(f"{len(rows)} rows, {detected[language]} of them in `{language}`.", file=sys.stderr)
    return language


def _staging(out: Path) -> TemporaryDirectory[str]:
    if out.resolve() == SHIPPED.resolve():
        raise BackrowError(f"{out} holds the shipped model. Give another --out.")
    try:
        out.mkdir(parents=True, exist_ok=True)
        visible = {file.name for file in out.iterdir() if not file.name.startswith(".")}
        if visible and "model.json" not in visible:
            raise BackrowError(f"{out} holds files that are no model. Give a new folder as --out.")
        return TemporaryDirectory(prefix=".training-", dir=out)
    except OSError as error:
        raise BackrowError(f"{out} cannot be written: {error.strerror}.") from error
