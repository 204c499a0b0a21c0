"""A home that the released code wrote opens whole, whatever migrations have come since.

These assert on what users see, so a new migration needs no change here. The README beside the home
says what it holds.
"""

import json
import shutil
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner
from sqlite_utils import Database

from bot.cli import main
from nlp.workers import Workers
from store import migrations
from store.courses import cursor
from store.database import DATABASE_FILE, Store
from store.reading.concerns import unrouted_concerns
from store.settings import settings
from store.writing.ballots import has_voted
from store.writing.outbox import was_sent
from tests.standins.course import NOW, StoredCourse, post
from tests.standins.model import fake_analyzer

RELEASED = Path(__file__).with_name("released") / "0.1.0"
EXPORTED = [
    json.loads(line) for line in (RELEASED / "export.jsonl").read_text("utf-8").splitlines()
]
PULSE = "2026-11-26/STAT101"


@pytest.fixture(params=["keywords", "a newer model"])
def course(request, home):
    """The released home's course, as it was and once a newer model has analysed it again."""
    shutil.copytree(RELEASED / "home", home)
    with closing(Store(home)) as store:
        course = StoredCourse(store)
        course.workers = Workers(fake_analyzer(version=request.param))
        course.settle()
        yield course


def printed(*arguments):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def released_fields(rows, like):
    """Later releases may add fields."""
    return [{name: row[name] for name in like} for row in rows]


def exported():
    return released_fields(printed("export", "--course", "STAT101"), EXPORTED[0])


def ratings():
    (answer,) = printed("ask", "ratings", "--course", "STAT101", "--json")
    return {rating["question"]: (rating["count"], rating["mean"]) for rating in answer["ratings"]}


def test_every_comment_is_exported_as_it_was(course):
    assert exported() == EXPORTED
    assert course.store.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert course.store.execute("PRAGMA foreign_key_check").fetchall() == []


def test_ratings_keep_their_counts_and_means(course):
    assert ratings() == {
        "How would you rate the course overall?": (6, 3.5),
        "The lectures are well organised.": (6, 3.67),
        "How is the course going for you?": (6, 4.0),
    }


def test_what_teachers_added_still_shows(course):
    complaints = course.says("why negative?", in_full=True)
    assert "Slowed down" in complaints
    assert "terrible" not in complaints
    assert "too long" not in complaints
    assert "too long" in course.says("what do they like?", in_full=True)


def test_searches_and_staff_replies_still_work(course):
    assert "cuts out" in course.says('why negative on "minutes"?')
    unanswered = course.says("unanswered questions")
    assert "When is the essay due?" in unanswered
    assert "reading list" not in unanswered


def test_status_and_the_sign_of_risk_are_as_they_were(course):
    (status,) = printed("status", "--json")
    held = {"comments": 35, "held_back": 9, "waiting": 0, "failed": 0, "concerns": 1}
    assert released_fields(status["courses"], held) == [held]
    failing = {"source": "slack", "since": NOW.isoformat(), "problem": "It is down."}
    assert released_fields(status["failing"], failing) == [failing]
    assert [concern.text for concern in unrouted_concerns(course.store)] == [
        "I want to kill myself."
    ]


def test_held_back_answers_come_out_at_the_close_if_there_are_five(course):
    course.now += timedelta(days=8)
    course.settle()
    texts = set(course.texts())
    assert {f"Pulse answer {number}." for number in range(11)} <= texts
    assert not {f"Held back {number}." for number in range(4)} & texts
    assert ratings()["How is the course going for you?"] == (11, 4.0)


def test_nothing_is_sent_asked_or_read_twice(course):
    store = course.store
    assert was_sent(store, "digest/STAT101/2026-48")
    assert has_voted(store, PULSE, "slack:U10")
    assert not has_voted(store, PULSE, "slack:U11")
    assert settings(store, "pulse ") == {f"open/{PULSE}": "", "weekly/STAT101": "Thu 12:00"}
    assert cursor(store, "STAT101") == {"moodle/since": "1795953600"}


def test_a_sync_brings_back_nothing_stored_deleted_or_erased(course):
    stored = post("The lectures are too fast.", key="moodle/forum/1/0/0", author="moodle:10")
    deleted = post("A post that its author deleted.", key="moodle/forum/1/10/10")
    by_the_erased = post("A later post.", key="moodle/forum/1/99/99", author="moodle:14")
    assert course.add(stored, deleted, by_the_erased) == 0
    assert course.add(replace(by_the_erased, author="moodle:15")) == 1


def test_importing_the_same_file_again_doubles_nothing(course, keyword_model):
    def mid_term():
        return [row for row in exported() if row["survey"] == "mid-term"]

    before = mid_term()
    (summary,) = printed("import", str(RELEASED / "mid-term.csv"), "--course", "STAT101", "--json")
    assert (summary["responses"], summary["added"]) == (7, 0)
    assert mid_term() == before
    assert len(before) == 11
    assert printed("status", "--json")[0]["courses"][0]["comments"] == 35
    assert ratings()["How would you rate the course overall?"] == (6, 3.5)
    assert ratings()["The lectures are well organised."] == (6, 3.67)


def test_importing_it_again_brings_the_options_words_and_the_choice(course, keyword_model):
    printed("import", str(RELEASED / "mid-term.csv"), "--course", "STAT101", "--json")
    said = course.says("ratings")
    assert "Disagree 1 · Neutral 1 · Agree 3 · Strongly agree 1" in said
    assert "About right 3 · Too fast 3" in said
    assert "Too slow" not in said  # which only the erased respondent chose


def test_a_later_export_with_other_columns_is_known(course, keyword_model, tmp_path):
    head, *rows = (RELEASED / "mid-term.csv").read_text().splitlines()
    head = head.replace("What should change?", "What could be better?")
    later = tmp_path / "later.csv"
    later.write_text("\n".join([f"{head},Rate the labs", *(f"{row},4" for row in rows)]))
    (summary,) = printed("import", str(later), "--course", "STAT101", "--json")
    assert (summary["surveys"], summary["new"], summary["added"]) == (["mid-term"], 0, 0)


def test_a_survey_that_it_imported_can_be_undone(course):
    ((record,),) = printed("imports", "--json")
    assert (record["file"], record["responses"]) == ("mid-term", 6)
    assert CliRunner().invoke(main, ["undo", str(record["id"]), "--yes"]).exit_code == 0
    assert exported() == [row for row in EXPORTED if row["survey"] != "mid-term"]


def schema(db):
    query = "SELECT sql FROM sqlite_master WHERE tbl_name != '_sqlite_migrations' ORDER BY name"
    return db.execute(query).fetchall()


def test_the_released_migration_is_unchanged(home):
    shutil.copytree(RELEASED / "home", home)
    with closing(Database(home / DATABASE_FILE)) as released, closing(Database(memory=True)) as new:
        migrations.IN_ORDER[0](new)
        assert schema(new) == schema(released), "A released migration never changes: add another."


def test_every_migration_is_applied_in_the_order_of_its_name():
    modules = sorted(path.stem for path in Path(migrations.__file__).parent.glob("m[0-9]*.py"))
    assert [migration.__name__ for migration in migrations.IN_ORDER] == modules
