import asyncio
from datetime import timedelta

import pytest

from nlp.workers import Workers
from store.writing import arranging
from store.writing.corrections import add_note, relabel
from tests.standins.course import post
from tests.standins.model import fake_analyzer

FAST, UNSEEN = "The lectures are too fast.", "I cannot keep up with it."
ROBOT, COLD, LONG = "Our robot died again.", "The room is too cold.", "My walk is too long."
PACE, ROBOTS, ROOM = "Lectures go too fast", "The robots keep failing", "The room is too cold"


def counts(causes):
    return {name: cause.count for name, cause in causes().items()}


def new_model(course):
    course.workers = Workers(fake_analyzer(version="later"))
    course.settle()


@pytest.fixture(autouse=True)
def said(course):
    course.add(*map(post, [FAST] * 3 + [UNSEEN] * 2 + [ROBOT] * 2 + [COLD, LONG, LONG]))


async def test_its_causes_replace_the_small_models_under_their_ids(course, read, causes):
    before = causes()
    assert counts(causes) == {"Classes go too fast": 3, ROOM: 1, LONG.rstrip("."): 2}
    assert await read() is None
    assert counts(causes) == {PACE: 5, ROBOTS: 2, ROOM: 1}
    pace = causes()[PACE]
    assert (pace.id, causes()[ROOM].id) == (before["Classes go too fast"].id, before[ROOM].id)
    assert {quote.text for quote in pace.quotes} == {FAST, UNSEEN}
    assert course.reader.statements()[pace.id] == "pace-fast"


async def test_only_new_sentences_are_sent_and_join_its_causes(course, llm, read, causes):
    await read()
    before = causes()
    new_model(course)
    await read()
    assert len(llm.requests) == 1
    assert causes() == before

    llm.requests.clear()
    course.add(post("The robots froze."), post("It is all too fast."))
    assert counts(causes) == {PACE: 6, ROBOTS: 2, ROOM: 1}
    await read()
    assert llm.sent == ["It is all too fast.", "The robots froze."]
    assert counts(causes) == {PACE: 6, ROBOTS: 3, ROOM: 1}
    assert [cause.id for cause in causes().values()] == [cause.id for cause in before.values()]


async def test_a_sentence_may_raise_two_problems_and_keep_them_apart(course, store, read, causes):
    both = "Our robot froze and the lab is too fast."
    course.add(post(both))
    await read()
    arranging.rename(store, course.name, causes()[ROBOTS].id, "Mine")
    new_model(course)
    marked = {
        name: quote.text[quote.start : quote.end]
        for name, cause in causes().items()
        for quote in cause.quotes
        if quote.text == both
    }
    assert marked == {"Mine": "robot froze", PACE: "too fast"}


async def test_what_a_teacher_did_before_it_read_stands(course, store, read, causes):
    fast, long = causes()["Classes go too fast"], causes()[LONG.rstrip(".")]
    arranging.rename(store, course.name, fast.id, "Mine")
    arranging.move(store, course.name, fast.quotes[0].ref, long.id)
    add_note(store, course.name, fast.id, "Slowed down", course.now.date())
    await read()
    assert causes()["Mine"].count == 4
    assert [q.text for c in causes().values() if c.id == long.id for q in c.quotes] == [FAST]
    assert course.reader.notes()[fast.id].text == "Slowed down"


async def test_a_merge_of_its_causes_lasts_until_it_is_released(course, store, read, causes):
    await read()
    room = causes()[ROOM].id
    arranging.merge(store, course.name, causes()[ROBOTS].id, room)
    course.add(post(ROBOT))
    await read()
    new_model(course)
    assert counts(causes) == {PACE: 5, ROOM: 4}
    arranging.release(store, course.name, room)
    course.settle()
    assert counts(causes) == {PACE: 5, ROBOTS: 3, ROOM: 1}
    assert causes()[ROOM].id == room


@pytest.mark.parametrize("polarity", [None, "positive"])
async def test_a_teacher_can_correct_a_point_that_it_added(course, store, read, causes, polarity):
    await read()
    relabel(store, course.name, causes()[ROBOTS].quotes[0].ref, polarity, None)
    new_model(course)
    assert causes()[ROBOTS].count == 1


async def test_an_edited_post_is_read_again(course, llm, read, causes):
    course.add(post(ROBOT, key="slack/C1/1"))
    await read()
    course.add(post(UNSEEN, key="slack/C1/1"))
    llm.requests.clear()
    await read()
    assert llm.sent == [UNSEEN]
    assert sorted(counts(causes).values()) == [1, 2, 6]


async def test_a_large_course_goes_in_parts(llm, read, causes, monkeypatch):
    monkeypatch.setattr("bot.service.llm.reading.LARGEST_PART", 100)
    await read()
    assert len(llm.requests) > 2
    assert len(llm.sent) == 10
    assert counts(causes) == {PACE: 5, ROBOTS: 2, ROOM: 1}


async def test_no_comment_is_analysed_again(course, read, monkeypatch):
    analysed, analyse = set(), course.workers.analyse

    def spy(passages):
        analysed.update(passage.text for passage in passages)
        return analyse(passages)

    monkeypatch.setattr(course.workers, "analyse", spy)
    await read()
    assert analysed == {PACE, ROBOTS, ROOM}


async def test_two_readers_send_nothing_twice(llm, read):
    await asyncio.gather(read(), read())
    assert len(llm.requests) == 1


async def test_a_few_comments_wait_an_hour_and_many_do_not(course, llm, reader_with):
    reader = reader_with()
    for new, minutes, requests in (0, 0, 1), (1, 59, 1), (0, 1, 2), (20, 0, 3):
        course.add(*(post(FAST) for _ in range(new)))
        course.now += timedelta(minutes=minutes)
        await reader.read_due()
        assert len(llm.requests) == requests
