"""No command claims what did not happen, and a failed one leaves what was there."""

import os
import resource
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from bot.cli import main
from domain.errors import BackrowError
from domain.person import Person
from tests.standins.course import post

PAGE = 4096
NAMED = "Name,Student ID,Email,What could be improved?\n" + "".join(
    f"{name},{7300410 + number},u{number}@example.edu,The {word} lectures are too fast.\n"
    for number, (name, word) in enumerate(
        {
            "Ivo Marchetti": "quokka",
            "Wanda Oyelowo": "evening",
            "Tariq Lindgren": "morning",
            "Bea Kowalczuk": "online",
            "Noor Whitby": "first",
            "Eli Tanaka": "last",
        }.items()
    )
)


def run(*arguments, code=0):
    result = CliRunner().invoke(main, [str(argument) for argument in arguments])
    assert result.exit_code == code, result.output
    return result.output


@pytest.fixture
def imported(tmp_path, home, keyword_model):
    (tmp_path / "named.csv").write_text(NAMED)
    run("import", tmp_path / "named.csv", "--course", "STAT101")
    with closing(sqlite3.connect(home / "backrow.db")) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@pytest.mark.parametrize("author", ["Ivo Marchety", "slack:U0NOBODY", "moodle:404"])
def test_an_erasure_that_matches_nobody_fails(imported, author):
    assert "nothing was erased" in run("erase", "--author", author, "--yes", code=1)
    assert "quokka" in run("export", "--course", "STAT101")


@pytest.mark.parametrize("author", ["Ivo Marchetti", " ivo MARCHETTI", "7300410", "U0@example.edu"])
def test_any_of_a_persons_identifiers_finds_them(imported, author):
    assert "To erase: 1 comment" in run("erase", "--author", author, "--yes")
    exported = run("export", "--course", "STAT101")
    assert "quokka" not in exported and "evening" in exported


def test_an_author_can_be_kept_out_in_advance(course):
    run("erase", "--author", "moodle:7", "--in-advance", "--yes")
    assert course.add(post("Hello", author=Person("moodle", "7"))) == 0


@pytest.mark.parametrize("table", ["comments", "vectors", "comments_by_day", "sentences_fts_data"])
@pytest.mark.parametrize("filling", [b"\0", b"\xa5"])
def test_doctor_and_backup_notice_a_damaged_page(imported, home, tmp_path, table, filling):
    with closing(sqlite3.connect(home / "backrow.db")) as db:
        (page,) = db.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = ?", [table]
        ).fetchone()
    with (home / "backrow.db").open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(filling * PAGE)
    assert "is damaged" in run("doctor", code=1)
    assert "is damaged" in run("backup", tmp_path / "copy", code=1)
    assert not (tmp_path / "copy").exists()


@pytest.mark.parametrize("size", [0, 100, 5 * PAGE])
def test_a_truncated_database_is_not_taken_for_a_new_one(imported, home, size):
    os.truncate(home / "backrow.db", size)
    assert "is damaged" in run("backup", code=1)


@pytest.mark.parametrize("command", ["report", "export --format xlsx", "export --format csv"])
def test_a_full_disk_leaves_the_old_file(imported, store, tmp_path, command):
    (folder := tmp_path / "out").mkdir()
    (old := folder / "old").write_text("Last week's")
    arguments = [*command.split(), "--course", "STAT101", "-o", str(old)]
    result = subprocess.run(
        [sys.executable, "-B", "-c", "from bot.cli import main; main()", *arguments],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300)),
        capture_output=True,
        text=True,
    )
    (error,) = result.stderr.splitlines()
    assert result.returncode == 1 and error.startswith(f"Error: {old} could not be written")
    assert [path.read_text() for path in folder.iterdir()] == ["Last week's"]


def test_a_replaced_file_keeps_its_permissions_and_its_links(imported, tmp_path):
    (report := tmp_path / "report.html").touch(0o600)
    (link := tmp_path / "latest.html").symlink_to(report)
    run("report", "--course", "STAT101", "-o", link)
    assert link.is_symlink() and "quokka" in report.read_text()
    assert report.stat().st_mode & 0o777 == 0o600


def test_an_error_sends_no_control_code_to_the_terminal(tmp_path, monkeypatch):
    def refuse(*_):
        raise BackrowError("Column \x1b]0;title\x07\x9b2J is no rating.\nLeave it out.")

    monkeypatch.setattr("bot.commands.courses.import_file.read_file", refuse)
    (tmp_path / "any.csv").touch()
    lines = run("import", tmp_path / "any.csv", "--dry-run", code=1).splitlines()
    assert len(lines) == 2 and all(line.isprintable() for line in lines)
