"""A database of each schema opens whole with today's code.

`released/` holds a fingerprint of each migration, and the rows that the code of its day wrote.
After adding a migration, or changing one that is not yet released, write its file with

    python -m tests.store.test_upgrades
"""

import hashlib
import inspect
import re
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from sqlite_utils import Database

from domain.batch import Question, Response, Survey
from domain.period import ALL_TIME
from store.courses import cursor
from store.database import DATABASE_FILE, KEY_FILE, Store
from store.migrations import migrations
from store.reading.concerns import unrouted_concerns
from store.reading.holdings import holdings
from store.reading.source_health import failures
from store.writing import corrections
from store.writing.ballots import cast_ballot, has_voted
from store.writing.erasure import erase
from store.writing.outbox import mark_sent, was_sent
from store.writing.source_health import record_sync
from tests.standins.course import NOW, StoredCourse, post, survey

RELEASED = Path(__file__).with_name("released")
MIGRATIONS = migrations.pending(Database(memory=True))
KEY = "5a" * 32
EDITED = (
    "A released migration never changes: add another. If it is unreleased, see this file's top."
)

# Released files were written from these, so they never change either.
POSTS = [
    post(text, key=f"moodle/forum/1/1/{n}", author=f"moodle:{n}", by_staff=n == 5)
    for n, text in enumerate(
        [
            "The lectures are too fast.",
            "The labs are too long.",
            "The exam is terrible.",
            "An erased student's post.",
            "I want to kill myself.",
            "A teacher's reply.",
        ]
    )
]
RATED = Survey(
    "rated",
    "Week 1",
    [Question("Rate it", (1, 5)), Question("Why?")],
    [Response(str(n), {1: f"Answer {n}"}, {0: n + 1}) for n in range(5)],
    closed=True,
)
HELD = survey(["Held back"] * 4)


def write_history(course):
    store, name = course.store, course.name
    course.add(*POSTS, RATED, HELD, cursor={"moodle/since": "17"})
    causes = {c.quotes[0].text: c for c in course.ask("why negative?").sections[0].causes}
    fast, long, terrible = (causes[said.text] for said in POSTS[:3])
    corrections.add_note(store, name, fast.id, "Slowed down", NOW.date())
    corrections.relabel(store, name, long.quotes[0].ref, "positive", "classes")
    corrections.hide(store, name, terrible.quotes[0].ref)
    erase(store, author="moodle:3")
    mark_sent(store, "digest/STAT101/2026-48", NOW)
    cast_ballot(store, "pulse", "slack:U1")
    record_sync(store, name, "slack", "It is down.", NOW)
    course.settle()


def check_history(course):
    store = course.store
    assert course.add(*POSTS, RATED, HELD, post("More", author="moodle:3")) == 0
    answers = [f"Answer {n}" for n in range(5)]
    assert course.texts() == [None, POSTS[1].text, POSTS[0].text, *answers]
    (cause,) = course.ask('why negative on "fast"?').sections[0].causes
    assert cause.action.note.text == "Slowed down"
    assert course.ask("what do they like?").tally.positive == 1
    assert [(rating.count, rating.mean) for rating in course.reader.ratings(ALL_TIME)] == [(5, 3)]
    assert holdings(store)[0].held_back == 4
    assert [concern.text for concern in unrouted_concerns(store)] == [POSTS[4].text]
    assert [failure.problem for failure in failures(store)] == ["It is down."]
    assert was_sent(store, "digest/STAT101/2026-48")
    assert has_voted(store, "pulse", "slack:U1")
    assert cursor(store, course.name) == {"moodle/since": "17"}
    assert store.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert store.execute("PRAGMA foreign_key_check").fetchall() == []


def migrate(db, last):
    migrations.apply(db, stop_before=[m.name for m in MIGRATIONS[MIGRATIONS.index(last) + 1 :]])


def is_ours(table):
    """SQLite fills the search index's tables, and sqlite-utils its list of migrations."""
    return not re.search(r"_fts|^_?sqlite_", table)


def fingerprint(migration):
    with closing(Database(memory=True)) as db:
        migrate(db, migration)
        rows = db.execute(
            "SELECT tbl_name, sql FROM sqlite_master WHERE sql NOT NULL ORDER BY name"
        )
        schema = [sql for table, sql in rows if is_ours(table)]
    made = "\n".join([inspect.getsource(migration.fn), *schema])
    return f"-- {hashlib.sha256(made.encode()).hexdigest()}"


@pytest.mark.parametrize("migration", MIGRATIONS, ids=lambda migration: migration.name)
def test_a_database_of_each_schema_opens_whole(migration, home):
    recorded, _, rows = (RELEASED / f"{migration.name}.sql").read_text("utf-8").partition("\n")
    assert fingerprint(migration) == recorded, EDITED
    home.mkdir()
    (home / KEY_FILE).write_text(KEY)
    with closing(Database(home / DATABASE_FILE)) as db:
        migrate(db, migration)
        db.executescript(f"PRAGMA foreign_keys = OFF; BEGIN; {rows} COMMIT;")
    with closing(Store(home)) as store:
        check_history(StoredCourse(store))


def test_every_migration_has_its_file_and_none_was_dropped():
    assert {path.stem for path in RELEASED.iterdir()} == {m.name for m in MIGRATIONS}, EDITED


def record_the_newest():
    with TemporaryDirectory() as folder:
        Path(folder, KEY_FILE).write_text(KEY)
        with closing(Store(Path(folder))) as store, closing(Database(store.path)) as db:
            write_history(StoredCourse(store))
            inserts = (re.match(r'(?s)INSERT INTO "(\w+)".*', line) for line in db.conn.iterdump())
            rows = [insert[0] for insert in inserts if insert and is_ours(insert[1])]
    text = "\n".join([fingerprint(MIGRATIONS[-1]), *rows, ""])
    (RELEASED / f"{MIGRATIONS[-1].name}.sql").write_text(text, "utf-8")


if __name__ == "__main__":
    record_the_newest()
