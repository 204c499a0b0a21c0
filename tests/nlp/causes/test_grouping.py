import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from domain.analysis import Member
from nlp.causes.grouping import group
from nlp.causes.statements import Statements
from nlp.encoder.vectors import pack

LATE, UNCLEAR, GOOD, A, B, C = np.eye(6, dtype=np.float32)
STATEMENTS = Statements(
    ["marks-late", "instructions-unclear", "good-pace"], np.array([LATE, UNCLEAR, GOOD])
)


def causes(*said, side="problem", title=0.0):
    members = [
        Member(number, number, None, pack(vector), sentence, None, title)
        for number, (vector, sentence) in enumerate(said)
    ]
    found = group(side, members, STATEMENTS)
    return sorted((sorted(cause.fits), cause.statement) for cause in found)


def test_points_take_the_statement_that_they_make_and_others_gather_by_themselves():
    said = [(LATE + 0.5 * A, ""), (LATE + 0.5 * B, ""), (C, ""), (C + 0.3 * A, ""), (B, "")]
    assert causes(*said) == [([0, 1], "marks-late"), ([2, 3], None), ([4], None)]


def test_a_problem_never_takes_the_name_of_praise():
    assert causes((GOOD, ""), (GOOD, "")) == [([0, 1], None)]
    assert causes((GOOD, ""), (GOOD, ""), side="praise") == [([0, 1], "good-pace")]


def test_a_statement_that_is_only_near_gives_way_to_a_students_own_name():
    near = [(0.68 * LATE + 0.73 * A, "")] * 2
    assert causes(*near) == [([0, 1], "marks-late")]
    assert causes(*near, title=0.9) == [([0, 1], None)]


def test_a_cause_about_two_things_splits_and_one_about_a_single_thing_does_not():
    poster = [(UNCLEAR, f"{start} the poster.") for start in ("Lost on", "Vague on", "Redo")]
    viva = [(UNCLEAR, f"{start} the viva.") for start in ("Lost on", "Vague on", "Redo")]
    other = (UNCLEAR, "No idea what is wanted.")
    assert [rows for rows, _ in causes(*poster, *viva, other)] == [[0, 1, 2], [3, 4, 5], [6]]
    assert causes(*poster, *[other] * 4) == [([0, 1, 2, 3, 4, 5, 6], "instructions-unclear")]


@given(st.integers(0, 10_000), st.integers(1, 60))
def test_every_point_is_in_exactly_one_group(seed, count):
    chance = np.random.default_rng(seed)
    things = chance.choice(["the poster", "the viva", "the poster and the viva", "it"], count)
    found = causes(*zip(chance.random((count, 6)) ** 4, things, strict=True))
    assert sorted(row for rows, _ in found for row in rows) == list(range(count))


def test_students_who_want_opposite_changes_are_not_counted_together():
    fast, slow = 0.9 * A + 0.44 * B, 0.9 * A + 0.44 * C
    paces = Statements(["pace-fast", "pace-slow"], np.array([fast, slow]))
    said = [slow, slow, slow, fast]
    members = [Member(n, n, None, pack(vector), "", None, 0) for n, vector in enumerate(said)]
    found = {cause.statement: sorted(cause.fits) for cause in group("problem", members, paces)}
    assert found == {"pace-slow": [0, 1, 2], "pace-fast": [3]}


def test_the_words_of_a_complaint_or_request_tell_opposites_apart_where_vectors_do_not():
    fast, slow = 0.9 * A + 0.44 * B, 0.9 * A + 0.44 * C
    paces = Statements(["pace-fast", "pace-slow"], np.array([fast, slow]))
    said = ["Please slow down.", "Go slower!", "A bit fast.", "Too slow."]
    said += ["It was slower than I needed.", "Not fast enough."]
    members = [Member(n, n, None, pack(slow), text, None, 0) for n, text in enumerate(said)]
    found = {cause.statement: sorted(cause.fits) for cause in group("problem", members, paces)}
    assert found == {"pace-fast": [0, 1, 2], "pace-slow": [3, 4, 5]}


def test_wishes_for_different_topics_are_not_one_cause():
    wanted = Statements(["topic-wanted"], np.array([A]))
    said = ["A bit on Docker.", "Anything about Docker.", "Talk about Docker.", "Some on ethics."]
    members = [Member(n, n, None, pack(A), text, None, 0) for n, text in enumerate(said)]
    found = [(sorted(cause.fits), cause.statement) for cause in group("problem", members, wanted)]
    assert sorted(found) == [([0, 1, 2], "topic-wanted"), ([3], None)]
