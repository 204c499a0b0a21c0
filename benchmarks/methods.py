"""Fills the tables of docs/methods.md: `python -m benchmarks.methods CORPORA`.

A trained row is kept in the work folder, and is neither trained nor tested again until its file
there is deleted. The lexicon and the shipped model are measured afresh on every run.
"""

import json
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np
import torch
from threadpoolctl import threadpool_limits

from bot.models import load_model
from domain.analysis import Passage
from domain.course import course_score
from nlp.analyzer import Analyzer
from nlp.lexicon.model import scores_of_words
from nlp.manifest import SHIPPED
from nlp.output import as_json
from training.labelled import read_rows
from training.methods import MethodOptions, TrainingRequest
from training.scoring import Row, figures
from training.train import train

PAGE = Path(__file__).parents[1] / "docs" / "methods.md"
SPLITS = {"vsfc": "eval/vsfc", "edurabsa": "train/edurabsa", "goemotions": "train/goemotions"}
# A test corpus's figures, and its comments a CPU second.
Results = dict[str, dict[str, float]]


@dataclass(frozen=True)
class ResultTable:
    corpus: str
    # Each heading's test corpus and figure.
    columns: dict[str, tuple[str, str]]


TABLES = {
    "vsfc-sentiment": ResultTable(
        "vsfc",
        {
            "Accuracy": ("vsfc-test", "sentiment_accuracy"),
            "Macro-F1": ("vsfc-test", "sentiment_macro_f1"),
        },
    ),
    "vsfc-area": ResultTable(
        "vsfc",
        {"Accuracy": ("vsfc-test", "area_accuracy"), "Macro-F1": ("vsfc-test", "area_macro_f1")},
    ),
    "two-class": ResultTable(
        "edurabsa",
        {name: (name, "sign_accuracy") for name in ("edurabsa-test", "survey-comments")},
    ),
    "targets": ResultTable("edurabsa", {"Target F1": ("edurabsa-test", "target")}),
    "emotions": ResultTable(
        "goemotions",
        {
            "Ekman macro-F1": ("goemotions-test", "ekman_macro_f1"),
            "Confusion F1": ("goemotions-test", "confusion"),
        },
    ),
    "course-score": ResultTable("", {"Correlation": ("rated-reviews", "course_score")}),
}


@dataclass(frozen=True)
class ResultLine:
    table: str
    label: str
    paper: str
    # What to train, or what `load_model` can load as it is.
    model: TrainingRequest | str

    @property
    def name(self) -> str:
        if isinstance(request := self.model, str):
            return request
        parts = [f"no-{part}" for part in request.without]
        return "-".join([TABLES[self.table].corpus, request.method, *request.tasks, *parts])


def _vsfc(method: str, sentiment: str, area: str) -> list[ResultLine]:
    return [
        ResultLine(f"vsfc-{task}", f"`{method}`", paper, TrainingRequest(method, (task,)))
        for task, paper in (("sentiment", sentiment), ("area", area))
    ]


def _dtlp(label: str, paper: str, *without: str) -> ResultLine:
    request = TrainingRequest("dtlp", ("sentiment",), MethodOptions(trials=3), without)
    return ResultLine("two-class", f"`dtlp`{label}", paper, request)


def _emotions(label: str, paper: str, *without: str) -> ResultLine:
    request = TrainingRequest("cnn-blstm-at", ("emotions",), without=without)
    return ResultLine("emotions", f"`cnn-blstm-at`{label}", paper, request)


MULTILINGUAL = TrainingRequest("encoder", ("sentiment", "area"), MethodOptions(epochs=2))
# In the order of training: roughly, the cheapest first.
LINES = [
    ResultLine("two-class", "`lexicon`", "91.2 (three classes)", "lexicon"),
    ResultLine("course-score", "`lexicon`, over words", "0.64", "lexicon"),
    *_vsfc("naive-bayes", "87.5", "85.4"),
    *_vsfc("maxent", "87.4", "86.1"),
    ResultLine("targets", "`bilstm-crf`", "", TrainingRequest("bilstm-crf", ("targets",))),
    *_vsfc("lstm", "87.6", "87.7"),
    *_vsfc("bilstm", "92.0", "89.6"),
    _dtlp("", "88.78"),
    _dtlp(" without sentence features", "83.33", "sentence-features"),
    _dtlp(" without word features", "75.71", "word-features"),
    _dtlp(" on embeddings alone", "70.00", "word-features", "sentence-features"),
    _dtlp(" without attention", "", "attention"),
    ResultLine("targets", "`bi-crf`", "", TrainingRequest("bi-crf", ("targets",))),
    _emotions("", "93 (accuracy)"),
    _emotions(" without attention", "70 (accuracy)", "attention"),
    ResultLine("vsfc-sentiment", "`encoder`, multilingual", "", MULTILINGUAL),
    ResultLine("vsfc-area", "`encoder`, multilingual", "", MULTILINGUAL),
    *(ResultLine(table, "Shipped model", "", str(SHIPPED)) for table in ("two-class", "targets")),
    ResultLine("emotions", "Shipped model", "", str(SHIPPED)),
    ResultLine("course-score", "Shipped model, over opinions", "", str(SHIPPED)),
]


def measure(choice: str, tests: Iterable[str], corpora: Path) -> Results:
    """Scores a model as served: a comment taken for another language counts as wrong."""
    analyzer, results = Analyzer([load_model(choice)]), {}
    for test in tests:
        gold = read_rows(corpora / "eval" / f"{test}.jsonl")
        passages = [Passage(row["text"]) for row in gold]
        analyzer.analyse(passages[:1])  # the word lists load on first use
        started = time.process_time()
        analyses = analyzer.analyse(passages)
        speed = len(passages) / (time.process_time() - started)
        found = [as_json(analysis) for analysis in analyses]
        results[test] = {name: f.value for name, f in figures(gold, found).items()}
        results[test]["speed"] = speed
        if "rating" in gold[0]:
            signs = _word_signs if choice == "lexicon" else _opinion_signs
            results[test]["course_score"] = _course_correlation(gold, found, signs)
    return results


def _word_signs(review: Row, _: Row) -> list[float]:
    return list(np.sign(scores_of_words(review["text"])))


def _opinion_signs(_: Row, found: Row) -> list[float]:
    return [{"positive": 1, "negative": -1}.get(o["polarity"], 0) for o in found["opinions"]]


def _course_correlation(
    gold: list[Row], found: list[Row], signs_of: Callable[[Row, Row], list[float]]
) -> float:
    ratings: dict[str, list[int]] = defaultdict(list)
    signs: dict[str, list[float]] = defaultdict(list)
    for review, analysis in zip(gold, found, strict=True):
        ratings[review["course"]].append(review["rating"])
        signs[review["course"]] += signs_of(review, analysis)
    scores = {course: course_score(s.count(1), s.count(-1)) for course, s in signs.items()}
    pairs = [(s, np.mean(ratings[course])) for course, s in scores.items() if s is not None]
    return float(np.corrcoef(np.array(pairs).T)[0, 1])


def results_of(line: ResultLine, corpora: Path, work: Path) -> Results:
    tables = [TABLES[other.table] for other in LINES if other.name == line.name]
    tests = sorted({test for table in tables for test, _ in table.columns.values()})
    if isinstance(line.model, str):
        return measure(line.model, tests, corpora)
    if not (cache := work / f"{line.name}.json").exists():
        stem = corpora / SPLITS[TABLES[line.table].corpus]
        started = time.process_time()
        train(line.model, Path(f"{stem}-train.jsonl"), Path(f"{stem}-dev.jsonl"), work / line.name)
        training = {"training": {"seconds": time.process_time() - started}}
        cache.write_text(json.dumps(measure(str(work / line.name), tests, corpora) | training))
    return dict(json.loads(cache.read_bytes()))


def markdown(name: str, measured: dict[str, Results]) -> str:
    columns = TABLES[name].columns
    headings = ["Method", *columns, "Paper", "Comments a CPU second", "CPU seconds to train"]
    rows = [headings, ["---"] + ["---:"] * (len(headings) - 1)]
    for line in LINES:
        if line.table == name and line.name not in measured:
            rows.append([line.label, *["not measured"] * len(columns), line.paper, "", ""])
        elif line.table == name:
            results = measured[line.name]
            digits = 2 if name == "course-score" else 1
            found = [f"{results[test][figure]:.{digits}f}" for test, figure in columns.values()]
            speed = results[next(iter(columns.values()))[0]]["speed"]
            seconds = f"{results['training']['seconds']:.0f}" if "training" in results else ""
            rows.append([line.label, *found, line.paper, f"{float(f'{speed:.2g}'):,.0f}", seconds])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


@click.command()
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--work", type=click.Path(path_type=Path), default="build/methods", show_default=True)
@click.option("--shipped/--no-shipped", default=True, help="Measure the shipped model too.")
def main(corpora: Path, work: Path, shipped: bool) -> None:
    """Train and test each published method on CORPORA, and rewrite the tables of the docs."""
    torch.set_num_threads(1)
    threadpool_limits(1)
    measured: dict[str, Results] = {}
    for line in LINES:
        if line.name not in measured and (shipped or line.model != str(SHIPPED)):
            click.echo(line.name, err=True)
            measured[line.name] = results_of(line, corpora, work)
    write_page(measured)


def write_page(measured: dict[str, Results]) -> None:
    PAGE.write_text(
        re.sub(
            r"(<!-- table: (\S+) -->\n)(?:\|.*\n)*",
            lambda found: found[1] + markdown(found[2], measured),
            PAGE.read_text("utf-8"),
        ),
        "utf-8",
    )


if __name__ == "__main__":
    main()
