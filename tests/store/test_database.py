import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from threading import Barrier

import pytest

from domain.batch import Batch
from domain.errors import BackrowError
from nlp.workers import Workers
from store.courses import cursor
from store.database import Store
from store.writing import corrections
from store.writing.erasure import erase, expire, scrub, scrub_if_due
from store.writing.ingest import ingest
from tests.standins.course import NOW, StoredCourse, post, survey
from tests.standins.model import fake_analyzer


def stored_bytes(home):
    return b"".join(path.read_bytes() for path in home.iterdir() if path.is_file())


def test_every_file_is_for_its_owner_only(course, home):
    course.add(post("Hello"))
    assert {path.stat().st_mode & 0o077 for path in [home, *home.iterdir()]} == {0}


def test_a_database_from_a_newer_release_is_refused_untouched(home):
    with closing(Store(home)) as store:
        store.execute(
            "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('backrow', 'm999')"
        )
    before = (home / "backrow.db").read_bytes()
    with pytest.raises(BackrowError, match="newer Backrow"):
        Store(home)
    assert (home / "backrow.db").read_bytes() == before


def test_a_new_home_opened_by_several_at_once_gets_one_schema_and_one_key(home):
    together = Barrier(4)

    def open_home(_):
        together.wait()
        with closing(Store(home)) as store:
            store.check()
            return store.hash("same")

    with ThreadPoolExecutor(together.parties) as threads:
        assert len(set(threads.map(open_home, range(together.parties)))) == 1


def test_a_lost_key_is_not_quietly_replaced(store, home):
    (home / "backrow.key").unlink()
    with pytest.raises(BackrowError, match="Restore it"):
        Store(home)


def test_a_backup_taken_during_a_write_is_a_whole_home(course, home, tmp_path):
    kept = post("The lectures are too fast.")
    course.add(kept)
    with course.store.transaction(), closing(Store(home)) as other:
        course.add(post("Not yet committed"))
        other.backup(tmp_path / "copy")
    with closing(Store(tmp_path / "copy")) as copy:
        restored = StoredCourse(copy)
        assert (restored.add(kept), restored.texts()) == (0, [kept.text])


def test_a_full_disk_loses_and_doubles_nothing(course):
    posts = [post(f"Comment {number} " * 200) for number in range(50)]
    course.add(*posts[:5])
    course.store.execute("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.OperationalError, match="full"):
        course.add(*posts)
    course.store.execute("PRAGMA max_page_count = 1000000")
    assert (course.add(*posts), len(course.texts())) == (45, 50)


def test_an_erased_author_leaves_no_bytes_and_is_not_read_again(course, home):
    theirs = post("The xylophonic lectures are too fast.", author="moodle:7")
    named = survey(["A xylophonic answer"] + ["Hello"] * 5, closed=True)
    named.responses[0] = replace(named.responses[0], author="moodle:7")
    course.add(theirs, named)
    assert b"xylophon" in stored_bytes(home)
    erase(course.store, author="moodle:7")
    scrub(course.store)
    assert b"xylophon" not in stored_bytes(home)
    assert course.add(theirs, named, post("More", author="moodle:7")) == 0
    assert course.add(theirs, imported=True) == 0
    assert course.texts() == ["Hello"] * 5


def test_an_erased_course_is_read_afresh_but_for_its_erased_authors(course):
    other = StoredCourse(course.store, "CS110")
    items = post("Hello"), post("Mine", author="moodle:7"), survey(["Fine"] * 5, closed=True)
    course.add(*items, cursor={"moodle/since": "1"}), other.add(*items)
    erase(course.store, author="moodle:7", course=course.name)
    erase(course.store, course=course.name)
    assert (course.texts(), cursor(course.store, course.name), len(other.texts())) == ([], {}, 7)
    assert course.add(*items) == 6


def test_a_deletion_at_the_source_reaches_the_bytes(course, home):
    message = post("A xylophonic remark.")
    course.add(message)
    course.add(deleted=[message.key])
    scrub_if_due(course.store)
    assert b"xylophon" not in stored_bytes(home)


def test_what_has_expired_goes_and_stays_gone(course):
    items = post("Old", 40), survey(["Released"] * 5, closed=True), survey(["Held"], key="few")
    course.add(*items)
    expire(course.store, NOW - timedelta(30))
    assert course.texts() == ["Released"] * 5
    expire(course.store, NOW + timedelta(2))
    assert course.add(*items) == 0
    assert course.store.execute("SELECT count(*) FROM comments").fetchone() == (0,)
    older = Batch([post("Never read before", 50)])
    assert ingest(course.store, course.name, older, str, NOW, oldest=NOW - timedelta(30)) == 0


def test_an_anonymous_response_that_was_too_old_to_read_stays_out_when_read_undated(course):
    undated = survey(["Old"] * 5, closed=True)
    dated = [replace(response, submitted=NOW - timedelta(50)) for response in undated.responses]
    first = Batch(surveys=[replace(undated, responses=dated)])
    ingest(course.store, course.name, first, str, NOW, oldest=NOW - timedelta(30))
    assert course.add(undated) == 0


def test_corrections_and_notes_outlive_a_new_model(course):
    course.add(*(post(f"The lectures are too fast, part {n}.") for n in range(5)))
    (cause,) = course.ask("why negative?", in_full=True).sections[0].causes
    first, second, third, *_ = cause.quotes
    corrections.relabel(course.store, course.name, first.ref, "positive", "classes")
    corrections.relabel(course.store, course.name, second.ref, None, "classes")
    corrections.hide(course.store, course.name, third.ref)
    corrections.add_note(course.store, course.name, cause.id, "Slowed down", NOW.date())
    for version in ("keywords", "newer"):
        course.workers = Workers(fake_analyzer(version=version))
        course.settle()
        finding = course.ask("why negative?", in_full=True)
        (cause,) = finding.sections[0].causes
        assert (finding.tally.negative, finding.tally.positive) == (3, 1)
        assert (len(cause.quotes), cause.action.note.text) == (2, "Slowed down")


def test_a_ref_is_good_in_its_own_course_only(course):
    course.add(post("The lectures are too fast."))
    StoredCourse(course.store, "CS110").add(post("Hello"))
    ref = course.ask("why negative?").sections[0].causes[0].quotes[0].ref
    with pytest.raises(BackrowError):
        corrections.hide(course.store, "CS110", ref)


def test_chat_is_never_exported_for_training(course):
    course.add(post("The labs are too long."), post("The exam is too long.", source="chat"))
    for quote in course.ask("why negative?").sections[0].causes[0].quotes:
        corrections.relabel(course.store, course.name, quote.ref, "neutral", "workload")
    (row,) = course.reader.export(for_training=True)
    assert (row["text"], row["opinions"][0]["polarity"]) == ("The labs are too long.", "neutral")
