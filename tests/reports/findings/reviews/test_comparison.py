import random
from dataclasses import replace
from datetime import timedelta

import pytest

from domain.batch import Batch
from reports.findings.change.chance import Share, discoveries, shares_chance
from reports.render.json_output import as_json
from store.courses import find_course_id
from store.writing.arranging import merge, rename
from store.writing.runs import follow_deletions
from tests.standins.course import post
from tests.standins.runs import (
    CLEAR,
    COLD,
    FAST,
    NOTHING,
    SOUND,
    act,
    answered,
    cause_id,
    earlier_run,
    only_rated,
)

HELPED = "did my changes help?"
PACE, AUDIO = "Classes go too fast", "The sound on recordings is poor"


def claims(course, question=HELPED):
    causes = course.ask(question).comparison.causes
    return {cause.name: (cause.claim, cause.before.part, cause.now.part) for cause in causes}


@pytest.mark.parametrize(
    ("before", "now", "claim"),
    [(20, 0, "gone"), (25, 5, "smaller"), (12, 8, "same"), (3, 0, "same"), (4, 22, "larger")],
)
def test_a_change_is_claimed_only_beyond_chance(course, before, now, claim):
    earlier_run(course, answered({FAST: before}))
    course.add(answered({FAST: now, SOUND: 15}))
    assert claims(course) == {PACE: (claim, before, now), AUDIO: ("new", 0, 15)}


def test_shares_are_of_all_who_responded(course):
    earlier_run(course, answered({FAST: 20}))
    course.add(only_rated(answered({FAST: 4}, respondents=12), 48))
    assert f"{PACE} · smaller · 20 of 60 (33%) → 4 of 60 (7%)" in course.says(HELPED)


def test_answers_that_wait_to_be_read_are_no_sign_that_a_problem_has_gone(course):
    earlier_run(course, answered({FAST: 20}))
    course.add(answered({FAST: 54}))
    course.store.execute(
        "UPDATE comments SET sentiment = NULL WHERE text = ? AND course_id = ?",
        (FAST, find_course_id(course.store, course.name)),
    )
    assert course.ask(HELPED).comparison.now.respondents == 6


def test_a_cause_outside_the_catalogue_is_found_by_its_meaning(course):
    earlier_run(course, answered({COLD: 25, "The okapi exam is too long.": 9}))
    course.add(answered({"The hall is too cold.": 5}))
    assert claims(course) == {"The hall is too cold": ("smaller", 25, 5)}
    said = course.says(HELPED)
    assert "zebra" not in said and "okapi" not in said and "Not listed: 1 problem" in said


def test_a_cause_that_last_year_was_part_of_another_is_not_new(course):
    earlier = earlier_run(course, answered({COLD: 25, "The exam is too long.": 15}))
    merge(course.store, earlier.name, cause_id(earlier, "exam"), cause_id(earlier, "cold"))
    course.add(answered({COLD: 25, "The exam is too long.": 15}))
    assert set(claims(course).values()) == {("same", 25, 25), ("same", 15, 15)}


def test_points_that_were_only_grouped_otherwise_are_no_change(course):
    earlier = earlier_run(course, answered({FAST: 10, SOUND: 25}))
    course.add(answered({FAST: 10, SOUND: 25}))
    course.store.execute(
        """UPDATE points SET cause_id = :pace WHERE id IN (
            SELECT id FROM points WHERE cause_id = :audio LIMIT 20)""",
        {"pace": cause_id(earlier, PACE), "audio": cause_id(earlier, AUDIO)},
    )
    assert {claim for claim, *_ in claims(course).values()} == {"same"}


def test_a_run_that_has_lost_its_words_is_still_compared(course):
    posts = [post(text, 365) for text in [FAST] * 20 + [COLD] * 10 + [NOTHING] * 10]
    earlier = earlier_run(course, *posts)
    course.add(*map(post, [COLD] * 10 + [NOTHING] * 30))
    deleted = Batch([], [], deleted=[each.key for each in posts])
    follow_deletions(course.store, find_course_id(course.store, earlier.name), deleted)
    assert not earlier.reader.texts()
    assert claims(course) == {PACE: ("gone", 20, 0), COLD[:-1]: ("same", 10, 10)}


def test_a_merged_cause_is_set_against_all_that_it_stands_for(course):
    earlier_run(course, answered({FAST: 10, SOUND: 10}))
    course.add(answered({FAST: 9, SOUND: 9}))
    kept = cause_id(course, PACE)
    merge(course.store, course.name, cause_id(course, AUDIO), kept)
    rename(course.store, course.name, kept, "Hard to follow")
    assert claims(course) == {"Hard to follow": ("same", 20, 18)}


def test_a_survey_is_set_against_its_namesake_and_never_against_posts(course):
    midterm = answered({FAST: 20}, title="Mid-term 2025")
    earlier_run(course, midterm, answered({SOUND: 30}, title="Final 2025"))
    course.add(answered({FAST: 18}, title="Mid-term 2026"), *map(post, [NOTHING] * 99))
    assert claims(course) == {PACE: ("same", 20, 18)}


def test_a_run_under_way_is_set_against_as_much_of_the_last(course):
    late = [post(FAST, 300) for _ in range(30)]
    earlier_run(course, *(post(SOUND, 365 - at) for at in range(10)), *late)
    course.add(*(post(SOUND, at) for at in range(10)))
    assert claims(course) == {AUDIO: ("same", 10, 10)}


def test_one_student_who_posts_often_counts_once(course):
    earlier_run(course, *(post(NOTHING, 365) for _ in range(20)))
    course.add(*map(post, [NOTHING] * 20), *(post(FAST, author="moodle:7") for _ in range(15)))
    assert claims(course) == {}


def test_a_small_count_does_not_tie_answers_to_one_student(course):
    earlier_run(course, answered({FAST: 6}))
    later = answered({FAST: 1})
    twice = replace(later.responses[0], texts={0: FAST, 2: FAST})
    asked = [*later.questions, replace(later.questions[0], text="What would you change?")]
    course.add(replace(later, questions=asked, responses=[twice, *later.responses[1:]]))
    assert claims(course)[PACE] == ("same", 6, 2)
    assert "The open questions differ" in course.says(HELPED)


def test_two_surveys_show_the_action_between_them_and_their_closed_questions(course):
    earlier_run(course, answered({SOUND: 9}))
    course.add(answered({FAST: 25, CLEAR: 2}, title="Mid-term survey", rating=2))
    act(course, PACE, "Cut two proofs")
    course.now += timedelta(30)
    course.add(answered({FAST: 5, CLEAR: 20}, rating=4))
    said = course.says(HELPED)
    assert "From Mid-term survey (60 respondents) to Final survey (60 respondents)." in said
    assert "→ 5 of 60 (8%)\n   Acted on 29 Nov: Cut two proofs." in said
    assert "Explanations are clear · larger" in said
    assert "Rate the labs · higher\n   mean 2.5 before, 4.5 after" in said
    assert course.says("compare the final survey with the mid-term survey") == said
    assert as_json(course.ask("compare with the previous run"))["comparison"]["against"] == "run"


def test_an_earlier_runs_note_gives_its_day_and_no_words(course):
    act(earlier_run(course, answered({FAST: 20})), PACE, "Spoke to the zebra")
    course.add(answered({}))
    said = course.says(HELPED)
    assert "Acted on 29 Nov 2025, in the earlier run." in said and "zebra" not in said


def test_with_nothing_to_compare_it_says_so_and_gives_the_actions(course):
    course.add(*map(post, [FAST] * 6))
    act(course, PACE, "Slowed down")
    said = course.says(HELPED)
    assert "No earlier run" in said and "Acted on 29 Nov: Slowed down." in said


def test_the_chance_of_two_shares_is_fishers_by_mid_p():
    # Of the 70 ways to pick four of eight, one is as far off on each side, and each counts half.
    assert shares_chance(Share(4, 4), Share(0, 4)) == pytest.approx(1 / 70)
    assert shares_chance(Share(5, 20), Share(10, 40)) > 0.9


def test_where_nothing_has_changed_few_comparisons_claim_anything():
    dice = random.Random(1)

    def share():
        return Share(sum(dice.random() < 0.12 for _ in range(70)), 70)

    trials = [{at: shares_chance(share(), share()) for at in range(20)} for _ in range(200)]
    assert sum(bool(discoveries(chances)) for chances in trials) <= 25
