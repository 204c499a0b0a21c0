"""The real limits, through the command line, under a cap on memory and on CPU time."""

import json
import subprocess
import sys
from zipfile import ZipFile

import pytest

from bot.questions.parser import MAX_LENGTH
from connectors.files import limits
from connectors.slack.export import MAX_MEMBER_MB
from tests.standins.course import post

CAPPED = """
import json, resource, sys
from click.testing import CliRunner
from bot.cli import main

resource.setrlimit(resource.RLIMIT_DATA, (800_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20,) * 2)
for arguments in json.load(sys.stdin):
    result = CliRunner().invoke(main, arguments)
    print(json.dumps([result.exit_code, result.stderr]))
"""


def write_zip(path, members, bomb, size):
    """It only claims the size, which is all that is read before the refusal."""
    with ZipFile(path, "w") as archive:
        for name, text in (members | {bomb: "[]"}).items():
            archive.writestr(name, text)
        archive.getinfo(bomb).file_size = size + 1
        archive.getinfo(bomb).compress_size = size // 10


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with RLIMIT_DATA")
def test_past_each_limit_comes_a_clear_refusal_and_nothing_is_stored(course, tmp_path, monkeypatch):
    course.add(post("Hello"))
    monkeypatch.chdir(tmp_path)
    with (tmp_path / "huge.csv").open("wb") as sparse:
        sparse.truncate(20 * limits.MAX_FILE_BYTES)
    workbook = {"xl/workbook.xml": "<workbook/>"}
    write_zip("bomb.xlsx", workbook, "xl/sharedStrings.xml", limits.MAX_UNPACKED_BYTES)
    export = {"channels.json": '[{"id": "C1", "name": "class"}]'}
    write_zip("bomb.zip", export, "class/2027-01-04.json", MAX_MEMBER_MB * 10**6)
    (tmp_path / "rows.csv").write_text("text\n" + "a\n" * (limits.MAX_ROWS + 10))
    essay = "a " * limits.MAX_CELL_CHARACTERS
    (tmp_path / "essay.csv").write_text(f"text\n{essay}")
    (tmp_path / "essay.jsonl").write_text(json.dumps({"text": essay}))

    refusals = {
        ("import", "huge.csv"): "more than 100,000,000 bytes. Export less",
        ("import", "bomb.xlsx"): "more than 200,000,000 bytes when unpacked",
        ("import", "bomb.zip"): "100 MB in one file. Choose fewer channels",
        ("import", "rows.csv"): "more than 500,000 rows",
        ("import", "essay.csv"): "Row 2 has a cell of more than 100,000 characters",
        ("import", "essay.jsonl"): "more than 100,000 characters",
        ("ask", "why " * 10**5): f"the limit is {MAX_LENGTH}",
    }
    commands = json.dumps([[*command, "--course", course.name] for command in refusals])
    run = subprocess.run(
        [sys.executable, "-c", CAPPED], input=commands, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    for expected, line in zip(refusals.values(), run.stdout.splitlines(), strict=True):
        code, said = json.loads(line)
        assert (code, expected in said, len(said) < 200) == (1, True, True), said
    assert course.store.execute("SELECT count(*) FROM comments").fetchone() == (1,)
