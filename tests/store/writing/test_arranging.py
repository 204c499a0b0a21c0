import random

import pytest

from domain.errors import BackrowError
from nlp.workers import Workers
from store.writing import arranging
from store.writing.corrections import relabel
from tests.standins.course import StoredCourse, post
from tests.standins.model import fake_analyzer

FAST, COLD, LONG = "The lectures are too fast.", "The room is too cold.", "The exam is too long."
SOUND, CLEAR = "The recording cuts out.", "The labs are very clear."


def causes(course, question="why negative?"):
    return course.ask(question, in_full=True).sections[0].causes


def cause_of(course, text, question="why negative?"):
    return next(c for c in causes(course, question) if any(q.text == text for q in c.quotes))


def held(course, cause_id):
    return sorted(q.text for c in causes(course) if c.id == cause_id for q in c.quotes)


def new_model(course):
    course.workers = Workers(fake_analyzer(version=f"keywords {random.random()}"))
    course.settle()


@pytest.fixture(autouse=True)
def said(course):
    course.add(*(post(text) for text in [FAST] * 4 + [COLD] * 3 + [SOUND] * 2 + [LONG, CLEAR]))


@pytest.mark.parametrize("text", [FAST, COLD])
def test_a_name_outlasts_later_comments_and_a_new_model(course, store, text):
    before = cause_of(course, text)
    arranging.rename(store, course.name, before.id, "Mine")
    course.add(post(text))
    new_model(course)
    after = cause_of(course, text)
    assert (after.id, after.label, after.count) == (before.id, "Mine", before.count + 1)


@pytest.mark.parametrize(
    ("gone", "kept"), [(COLD, FAST), (FAST, COLD), (SOUND, FAST), (LONG, COLD)]
)
def test_a_merge_lasts_and_takes_in_later_comments_on_either(course, store, gone, kept):
    merged, into = cause_of(course, gone), cause_of(course, kept)
    arranging.merge(store, course.name, merged.id, into.id)
    assert cause_of(course, gone).count == merged.count + into.count
    course.add(post(gone), post(kept))
    new_model(course)
    assert held(course, into.id) == sorted([gone] * (merged.count + 1) + [kept] * (into.count + 1))
    assert len(causes(course)) == 3


def test_a_merged_statement_is_claimed_when_its_points_are_not_grouped_again(
    course, store, monkeypatch
):
    into = cause_of(course, COLD)
    arranging.merge(store, course.name, cause_of(course, SOUND).id, into.id)
    monkeypatch.setattr("store.writing.causes.GROUPED_AGAIN", 0)
    course.add(post(SOUND))
    assert held(course, into.id).count(SOUND) == 3


def test_a_moved_sentence_stays_and_takes_no_others_with_it(course, store):
    fast, cold = cause_of(course, FAST), cause_of(course, COLD)
    arranging.move(store, course.name, fast.quotes[0].ref, cold.id)
    course.add(post(FAST))
    new_model(course)
    assert held(course, cold.id) == [FAST, COLD, COLD, COLD]
    assert held(course, fast.id) == [FAST] * 4


def test_a_sentence_taken_out_of_its_cause_stays_out(course, store):
    fast = cause_of(course, FAST)
    arranging.move(store, course.name, fast.quotes[0].ref, None)
    new_model(course)
    assert held(course, fast.id) == [FAST] * 3


def test_a_corrected_label_outranks_a_placement(course, store):
    fast = cause_of(course, FAST)
    arranging.rename(store, course.name, fast.id, "Mine")
    relabel(store, course.name, fast.quotes[0].ref, "positive", None)
    course.settle()
    assert held(course, fast.id) == [FAST] * 3


def test_sides_and_courses_are_kept_apart(course, store):
    fast, clear = cause_of(course, FAST), cause_of(course, CLEAR, "why positive?")
    other = StoredCourse(store, "HIST200")
    other.add(post(COLD))
    for wrong in (clear.id, cause_of(other, COLD).id, 7):
        with pytest.raises(BackrowError):
            arranging.merge(store, course.name, fast.id, wrong)
        with pytest.raises(BackrowError):
            arranging.move(store, course.name, fast.quotes[0].ref, wrong)
    assert held(course, fast.id) == [FAST] * 4


def test_a_name_goes_with_the_last_of_its_comments(course, store):
    course.add(last := post("The slides are hard to read."))
    arranging.rename(store, course.name, cause_of(course, last.text).id, "Mine")
    course.add(deleted=[last.key])
    assert not store.execute("SELECT * FROM causes WHERE name NOTNULL").fetchall()
    assert not store.execute("SELECT * FROM placements").fetchall()


@pytest.mark.parametrize("seed", range(4))
def test_no_later_change_or_model_undoes_what_was_arranged(course, store, seed):
    chooser = random.Random(seed)

    def places():
        return {quote.ref: cause.id for cause in causes(course) for quote in cause.quotes}

    wanted = {}
    for _ in range(6):
        if len(listed := causes(course)) < 2:
            break
        one, other = chooser.sample(listed, 2)
        if chooser.random() < 0.3:
            arranging.merge(store, course.name, one.id, other.id)
            wanted |= {quote.ref: other.id for quote in one.quotes + other.quotes}
        else:
            arranging.move(store, course.name, ref := chooser.choice(one.quotes).ref, other.id)
            wanted[ref] = other.id
        course.add(post(chooser.choice([FAST, COLD, SOUND, LONG])))
        new_model(course)
        assert wanted.items() <= places().items()
