from dataclasses import replace
from datetime import timedelta

import pytest

from domain.batch import Batch, Listing
from store.courses import cursor
from store.reading.holdings import holdings
from store.writing.analyses import pending, save_analyses
from store.writing.ingest import ingest
from tests.standins.course import NOW, post, survey
from tests.standins.model import POISON


def test_reading_twice_changes_nothing(course):
    items = post("The lectures are too fast."), survey(["Fine"] * 5, closed=True)
    assert (course.add(*items), course.add(*items)) == (6, 0)
    assert len(course.texts()) == 6


def test_a_post_that_is_both_exported_and_synced_counts_once(course):
    exported = post("The lectures are too fast.", identity=("moodle post", "7"))
    course.add(exported, imported=True)
    assert course.add(replace(exported, key="moodle/forum/1/2/7", listable=True)) == 0
    assert len(course.texts()) == 1


def test_an_edit_replaces_the_text_and_its_opinions(course):
    original = post("The lectures are too fast.")
    course.add(original)
    course.add(replace(original, text="The lectures are very clear."))
    (row,) = course.reader.export()
    assert [opinion["phrase"] for opinion in row["opinions"]] == ["very clear"]
    assert course.ask('who mentions "fast"?').tally.total == 0


def test_an_analysis_of_text_that_was_since_edited_is_dropped(course):
    original = post("The lectures are too fast.")
    ingest(course.store, course.name, Batch([original]), str, NOW)
    jobs = pending(course.store, "keywords", 1000)
    analyses = list(course.workers.stream(job.passage for job in jobs))
    ingest(course.store, course.name, Batch([replace(original, text="Hello")]), str, NOW)
    save_analyses(course.store, "keywords", jobs, analyses)
    course.settle()
    assert [row["opinions"] for row in course.reader.export()] == [[]]


def test_a_late_retry_does_not_restore_a_deleted_message(course):
    message = post("Hello", key="slack/C1/1.000100", source="chat")
    course.add(message)
    course.add(deleted=[message.key])
    course.add(message)
    assert course.texts() == []


def test_a_listing_deletes_only_within_its_prefix_and_window(course):
    posts = {
        text: post(text, days, key=f"slack/{channel}/{days}")
        for text, channel, days in [
            ("older", "C1", 9),
            ("gone", "C1", 4),
            ("listed", "C1", 3),
            ("newer", "C1", 0),
            ("elsewhere", "C10", 4),
        ]
    }
    course.add(*posts.values())
    window = NOW - timedelta(5), NOW - timedelta(1)
    course.add(listings=[Listing("slack/C1/", frozenset([posts["listed"].key]), *window)])
    assert set(course.texts()) == posts.keys() - {"gone"}


def test_an_exported_moodle_post_and_the_live_one_are_one(course):
    course.add(post("Hello", key="file/moodle/5/12"), imported=True)
    course.add(post("Hello", key="moodle/forum/2/5/12"))
    assert course.texts() == ["Hello"]
    course.add(listings=[Listing("moodle/forum/2/5/", frozenset())])
    assert course.texts() == []


def test_a_batch_that_fails_leaves_neither_comments_nor_its_cursor(course):
    def mask(text):
        if text == "second":
            raise MemoryError
        return text

    course.add(cursor={"slack/C1": "1"})
    batch = Batch([post("first"), post("second")], cursor={"slack/C1": "2"})
    with pytest.raises(MemoryError):
        ingest(course.store, course.name, batch, mask, NOW)
    course.settle()
    assert (course.texts(), cursor(course.store, course.name)) == ([], {"slack/C1": "1"})


def test_no_name_address_or_author_reaches_the_file(course, home):
    text = "Zyxwen Quorble said to write to zq@example.edu"
    course.add(post(text, author="slack:U0SECRET"), student_names=frozenset(["Zyxwen Quorble"]))
    stored = b"".join(path.read_bytes() for path in home.iterdir()).lower()
    assert b"said to write" in stored
    assert not [word for word in (b"zyxwen", b"quorble", b"zq@", b"u0secret") if word in stored]


def test_a_comment_that_breaks_the_model_is_set_aside_and_blocks_no_other(course, caplog):
    course.add(post(f"This {POISON}"), post("Hello"))
    assert course.texts() == ["Hello"]
    assert holdings(course.store)[0].failed == 1
    assert pending(course.store, "keywords", 1000) == []
    assert POISON not in caplog.text


def test_a_new_message_is_analysed_before_a_backfill(course):
    backfill = [post(f"Old {days}", days) for days in range(2, 30)]
    ingest(course.store, course.name, Batch([post("Just now"), *backfill]), str, NOW)
    assert [job.passage.text for job in pending(course.store, "keywords", 1)] == ["Just now"]
