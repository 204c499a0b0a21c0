import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.commands.models.train import train
from bot.models import load_analyzer, load_model
from domain.analysis import Passage
from domain.errors import BackrowError
from nlp.manifest import SHIPPED, Manifest
from tests.standins.labelled import TRAIN, write
from training import labelled

SPANISH = [
    {"text": f"{subject} de este curso es muy {verdict}", "sentiment": tone}
    for subject in ("El profesor", "El libro", "El laboratorio", "El examen", "El horario")
    for verdict, tone in (("bueno", "positive"), ("aburrido", "negative"))
]


@pytest.fixture
def run(tmp_path):
    def invoke(*options, rows=TRAIN, method="maxent", task="sentiment", out=tmp_path / "model"):
        file = write(tmp_path / "train.jsonl", rows)
        arguments = ["--method", method, "--task", task, file, "--out", out, *options]
        result = CliRunner().invoke(train, list(map(str, arguments)), catch_exceptions=False)
        assert (result.exit_code, result.stdout) == (0, "")
        return out

    return invoke


def read(tmp_path, text, *tasks):
    (path := tmp_path / "labels").write_text(text, "utf-8-sig")
    return labelled.read(path, tasks)


def test_a_model_answers_for_its_own_language_and_task(run):
    passages = [Passage("El trabajo de este curso es muy aburrido"), Passage("The labs are great")]
    spanish, english = load_analyzer([str(run(rows=SPANISH))]).analyse(passages)
    shipped = load_analyzer().analyse(passages)
    assert (spanish.language, spanish.sentiment) == ("es", "negative")
    assert spanish.score != shipped[0].score
    assert (spanish.area, english) == (shipped[0].area, shipped[1])


def test_serving_needs_nothing_from_the_train_extra(run):
    folder = run("--epochs", 1, "--dimensions", 8, method="dtlp")
    script = (
        "import sys; extra = 'torch transformers gensim sklearn scipy onnx'.split();"
        "sys.modules.update(dict.fromkeys(extra));"
        "from bot.models import load_analyzer; from domain.analysis import Passage;"
        "print(load_analyzer(sys.argv[1:]).analyse([Passage('Great labs')])[0].sentiment)"
    )
    command = [sys.executable, "-c", script, folder, "lexicon"]
    assert subprocess.check_output(command, cwd=Path(__file__).parents[2]).strip() == b"positive"


def test_a_missing_extra_gets_its_command(run, monkeypatch):
    monkeypatch.delitem(sys.modules, "training.papers.train", raising=False)
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(BackrowError, match=r"pip install '\.\[train\]'"):
        run()


def test_retraining_replaces_a_model_and_a_failure_does_not(run, tmp_path):
    first = Manifest.read(folder := run())
    (bad := tmp_path / "vectors.txt").write_text("no numbers")
    with pytest.raises(BackrowError):
        run("--vectors", bad, method="lstm")
    assert load_model(str(folder)).manifest == first
    assert Manifest.read(run(task="area")).version != first.version
    assert len(list(folder.iterdir())) == 3


@pytest.mark.parametrize(
    ("options", "given", "advice"),
    [
        ((), {"method": "dtlp", "task": "area"}, "Give --task sentiment"),
        (("--task", "area"), {}, "one task at a time"),
        (("--epochs", 3), {}, "--epochs does not apply to maxent"),
        (("--without", "attention"), {"method": "lstm"}, "does not apply"),
        (("--language", "english"), {}, "Most read as `en`"),
        ((), {"method": "dtlp", "rows": SPANISH}, "English"),
        ((), {"rows": SPANISH, "task": "area"}, "no row with both `text` and `area`"),
        ((), {"rows": SPANISH[:4]}, "Give --dev"),
        ((), {"rows": SPANISH[:1] * 20}, "the same `sentiment`"),
        ((), {"out": SHIPPED}, "shipped model"),
    ],
)
def test_what_cannot_work_is_refused_with_advice(run, options, given, advice):
    with pytest.raises(BackrowError, match=advice):
        run(*options, **given)


def test_a_folder_of_other_files_is_left_alone(run, tmp_path):
    with pytest.raises(BackrowError, match="new folder"):
        run(out=tmp_path)
    assert [file.name for file in tmp_path.iterdir()] == ["train.jsonl"]


def test_a_damaged_or_absent_model_says_so(run, tmp_path):
    ((folder := run()) / "network.onnx").write_text("cut short")
    with pytest.raises(BackrowError, match="damaged"):
        load_model(str(folder))
    with pytest.raises(BackrowError, match=r"model\.json"):
        load_model(str(tmp_path / "absent"))


def test_a_csv_of_labels(tmp_path):
    text = (
        'Text,Sentiment,Emotions\n"Slow, dull",Negative,annoyance; confusion\nFine,,neutral\n,,\n'
    )
    assert read(tmp_path, text, "sentiment", "emotions") == [
        {"text": "Slow, dull", "sentiment": "negative", "emotions": ["anger", "confusion"]},
        {"text": "Fine", "emotions": []},
    ]


def test_a_csv_of_opinions_repeats_the_text(tmp_path):
    text = "text,target\nGood labs and notes,labs\nGood labs and notes,notes\nNo comment,\n"
    found = [row["opinions"] for row in read(tmp_path, text, "targets")]
    assert found == [[{"target": "labs"}, {"target": "notes"}], []]


@pytest.mark.parametrize(
    ("text", "task", "advice"),
    [
        ('{"text": "a", "area": "others"}\n{"text": "SECRET', "area", "Line 2 is not"),
        ('{"text": "a", "area": "SECRET"}', "area", "Line 1 .*`area`.*lecturers, curriculum"),
        ('{"comment": "SECRET", "area": "others"}', "area", "Line 1 .*`text`"),
        ('{"text": "a", "emotions": ["SECRET"]}', "emotions", "joy, anger"),
        ('{"text": "a", "opinions": [{"phrase": "SECRET"}]}', "opinions", "`polarity`"),
        ("text,sentiment\na,positive\nb,SECRET\n", "sentiment", "Row 3 .*negative, neutral"),
        ("SECRET,positive\n", "sentiment", "`text` column"),
        ("\n", "sentiment", "`text` column"),
    ],
)
def test_a_bad_row_is_named_but_never_quoted(tmp_path, text, task, advice):
    with pytest.raises(BackrowError, match=advice) as raised:
        read(tmp_path, text, task)
    assert "secret" not in str(raised.value).lower()
