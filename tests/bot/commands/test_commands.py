import csv
import io
import json
import subprocess
import sys

import openpyxl
import pytest
from click.testing import CliRunner

from bot.cli import COMMANDS, main

TEXTS = [
    "The lectures are too fast.",
    "=cmd|'/c calc'!A1 and the lectures are too fast",
    "The \x1b[2J slides are hard to read \x1b]0;title\x07.",
    "The labs are great fun, café and all.",
    "Please share the slides earlier.",
]


def run(*arguments, input=None, code=0):
    result = CliRunner().invoke(main, [str(argument) for argument in arguments], input=input)
    assert result.exit_code == code, result.output
    return result


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def table(tmp_path):
    rows = [["Email", "Any comments on the course?"]]
    rows += [[f"s{number}@example.edu", text] for number, text in enumerate(TEXTS)]
    with (tmp_path / "survey.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return tmp_path / "survey.csv"


@pytest.fixture
def imported(table, keyword_model):
    run("import", table, "--course", "STAT101")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command):
    assert "Usage:" in run(command, "--help").stdout


def test_a_dry_run_stores_nothing(table, home):
    result = run("import", table, "--course", "STAT101", "--dry-run", "--json")
    (said,) = lines(result)
    assert (said["responses"], said["rows_read"], said["left_out"]) == (5, 5, [])
    assert (said["text_columns"], said["rating_columns"], said["choice_columns"]) == ([1], [], [])
    assert not home.exists()


def test_importing_again_adds_nothing(imported, table):
    assert lines(run("import", table, "--course", "stat101", "--json"))[0]["added"] == 0


def test_a_file_stored_in_parts_is_stored_whole_and_once(keyword_model, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.service.pipeline.POSTS_AT_ONCE", 2)
    texts, file = [f"Lab {number} is too long." for number in range(5)], tmp_path / "posts.jsonl"
    file.write_text("\n".join(json.dumps({"text": text, "source": "forum"}) for text in texts))
    for added in (5, 0):
        assert lines(run("import", file, "--course", "C", "--json"))[0]["added"] == added
    assert [row["text"] for row in lines(run("export", "--course", "C"))] == texts


def test_ask_answers_each_line_and_keeps_context(imported):
    questions = "why negative on lectures?\n\nwhat about labs?\n" + "why " * 200
    first, second, refused = lines(
        run("ask", "--course", "STAT101", "--json", input=questions, code=1)
    )
    assert (first["intent"], first["subject"], first["counts"]["negative"]) == (
        "why",
        "lectures",
        3,
    )
    assert first["causes"][0]["count"] == 2
    assert (second["intent"], second["subject"], second["causes"]) == ("why", "labs", [])
    assert refused["intent"] == "help"


def test_piped_lines_are_separate_questions(imported):
    answers = run("ask", "--course", "STAT101", "--json", input="labs\nis it getting worse?")
    assert [answer["subject"] for answer in lines(answers)] == ["labs", None]


def test_escape_codes_do_not_reach_the_terminal(imported):
    result = CliRunner().invoke(main, ["ask", "why negative?", "--course", "STAT101"], color=True)
    assert "hard to read" in result.stdout
    assert not {"\x1b", "\x07"} & set(result.stdout)


def test_no_exported_text_is_a_formula(imported, tmp_path):
    exported = run("export", "--course", "STAT101", "--format", "csv").stdout_bytes
    texts = [row["text"] for row in csv.DictReader(io.StringIO(exported.decode("utf-8-sig")))]
    assert {f"'{TEXTS[1]}", TEXTS[3]} < set(texts)
    run("export", "--course", "STAT101", "-o", tmp_path / "out.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A"]
    assert (cells[1].value, {cell.data_type for cell in cells}) == (TEXTS[1], {"s"})


def test_erase_asks_first_and_finds_an_author_by_address(imported):
    assert "1 comment" in run("erase", "--author", "S0@example.edu", code=1).stdout
    assert len(lines(run("export", "--course", "STAT101"))) == 5
    run("erase", "--author", "S0@example.edu", "--yes")
    assert TEXTS[0] not in [row["text"] for row in lines(run("export", "--course", "STAT101"))]


def test_a_backup_restores(imported, tmp_path, monkeypatch):
    before = run("digest", "--course", "STAT101", "--json").stdout
    run("backup", tmp_path / "copy")
    run("erase", "--course", "STAT101", "--yes")
    assert lines(run("status", "--json"))[0]["courses"][0]["comments"] == 0
    monkeypatch.setenv("BACKROW_HOME", str(tmp_path / "copy"))
    assert run("digest", "--course", "STAT101", "--json").stdout == before


def test_an_unknown_course_gets_the_known_ones(imported):
    assert "STAT101" in run("ask", "why?", "--course", "STAT110", code=1).stderr


def test_analyze_prints_every_field_and_names_a_bad_line_without_quoting_it():
    rows = (
        '\ufeff{"id": 7, "text": "The lectures are too fast."}\n{"txt": "private"}\n{"text": ""}\n'
    )
    result = run("analyze", "-", input=rows, code=1)
    first, empty = lines(result)
    assert " ".join(first) == (
        "id language sentiment score opinions sentences area acts emotions attention flags"
    )
    assert (first["id"], first["sentiment"], empty["sentiment"]) == (7, "negative", "neutral")
    assert "Line 2" in result.stderr
    assert "private" not in result.stderr


def test_explain_shows_words_shifters_and_opinions():
    shown = run("explain", "The lectures are not good.").stdout
    assert all(part in shown for part in ("word     good", "shifter  not", "opinion  “not good”"))


def test_the_demo_runs_without_torch_and_leaves_the_home_alone(home):
    script = "import sys; sys.modules['torch'] = None; from bot.cli import main; main(['demo'])"
    shown = subprocess.check_output(
        [sys.executable, "-c", script], stdin=subprocess.DEVNULL, text=True
    )
    assert "Weekly digest" in shown
    assert "fast" in shown.partition("Why negative on lectures?")[2]
    assert not home.exists()
