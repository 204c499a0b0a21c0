from datetime import timedelta

from tests.standins.runs import COLD, FAST, SOUND, act, answered

DRAFT = "write a you said, we did"


def test_a_draft_has_the_teachers_own_notes_and_invents_no_action(course):
    course.add(answered({FAST: 9, SOUND: 6, COLD: 3}))
    act(course, "too fast", "Cut two proofs")
    act(course, "too fast", "Added a pause for questions.")
    assert course.says(DRAFT).split("\n\n")[1:4] == [
        "You said: Classes go too fast.\nWe did: Cut two proofs. Added a pause for questions.",
        "You said: The sound on recordings is poor.\n"
        "We did: [Say what you will do, or why it stays as it is.]",
        "You said: [Put in your own words, as this is a student's: “The zebra room is too cold”]\n"
        "We did: [Say what you will do, or why it stays as it is.]",
    ]


def test_a_draft_is_for_one_survey_and_for_what_was_done_after_it(course):
    course.add(answered({FAST: 9, SOUND: 6}, title="Mid-term survey"))
    act(course, "too fast", "Cut two proofs")
    course.now += timedelta(30)
    course.add(answered({FAST: 7}))
    latest = course.says(DRAFT)
    assert "too fast" in latest and "sound" not in latest and "proofs" not in latest
    assert "proofs" in course.says(f"{DRAFT} for the mid-term survey")


def test_with_no_comments_there_is_no_draft(course):
    course.add()
    assert "nothing to draft" in course.says(DRAFT)
