import json

import pytest

from domain.person import Person
from tests.standins.course import score_of
from tests.standins.moodle import COMMENT, COURSE, FEEDBACK, RATING, SITE, TUTOR
from tests.standins.moodle_fixtures import *  # noqa: F403

KEY = f"moodle/feedback/{FEEDBACK}"
RESPONSES = "mod_feedback_get_responses_analysis"


AGREEMENT = "r>>>>>Strongly agree|Agree|Neutral|Disagree|Strongly disagree"


@pytest.mark.parametrize(
    ("kind", "presentation", "value", "read_as", "picked", "score"),
    [
        ("multichoicerated", "r>>>>>5####Top|3####Fine|1####Bad<<<<<1", 1, "scale", "Top", 5),
        ("multichoicerated", "d>>>>>0####Never\r|2####Often", 1, "scale", "Never", 0),
        ("multichoicerated", "r>>>>>1####Poor|2####Good", 0, "scale", "", None),
        ("multichoicerated", "r>>>>>1####Poor|2####Good|0####N/A", 3, "scale", "", None),
        ("multichoicerated", "r>>>>>0####Tea|0####Coffee", 1, "single", "Tea", None),
        ("multichoicerated", "r>>>>>1####Too slow|2####Too fast", 2, "single", "Too fast", None),
        ("multichoice", "r>>>>>3 - Good|2|1 (Bad)|N/A<<<<<1", 1, "scale", "3 - Good", 3),
        ("multichoicerated", "r>>>>>1####1 hour|2####2 hours", 2, "single", "2 hours", None),
        ("multichoice", AGREEMENT, 1, "scale", "Strongly agree", 5),
        ("multichoice", AGREEMENT + "|No opinion", 6, "scale", "No opinion", None),
        ("multichoice", "r>>>>>2025|2026|2027", 1, "single", "2025", None),
        ("multichoice", "r>>>>>Q&amp;A|Yes &lt;3", 1, "single", "Q&A", None),
        ("multichoice", "c>>>>>Slides|Book|Videos", "1|3", "multiple", "Slides|Videos", None),
        ("multichoice", "r>>>>>Female|Male|Other", 1, "text", "", None),
        ("numeric", "0|10", 0, "scale", "0", 0),
        ("numeric", "1|5", "3.5", "scale", "3.5", 3.5),
        ("numeric", "0|80", "12.0", "number", "12", 12),
    ],
)
async def test_a_closed_question_keeps_its_options_words_and_earned_scores(
    site, reader, kind, presentation, value, read_as, picked, score
):
    id = site.add_feedback(items=[(kind, "How?", presentation)])
    site.respond({0: value}, feedback=id)
    survey = (await reader.sync()).surveys[f"moodle/feedback/{id}"]
    (question,), (response,) = survey.questions, survey.responses
    assert (question.kind, score_of(question, picked)) == (read_as, score)
    assert response.choices == ({0: tuple(picked.split("|"))} if picked else {})
    assert response.texts == {}


async def test_only_questions_have_positions_and_text_is_unescaped_once(site, reader):
    items = [
        ("label", "", "<p>Welcome</p>"),
        ("info", "Course", "2"),
        ("multichoice", "Done?", "r>>>>>Yes|No"),
        ("pagebreak", "", ""),
        ("textarea", "If not, what got in the way of Q&A?", "30|5"),
        ("textfield", "Anything else?", "30|80"),
    ]
    id = site.add_feedback("Labs & more", items)
    site.respond({1: "STAT101", 2: 2, 4: "It's &amp;\nthat <b", 5: None}, feedback=id)
    survey = (await reader.sync()).surveys[f"moodle/feedback/{id}"]
    assert survey.title == "Labs & more"
    assert [question.text for question in survey.questions] == ["Done?", items[4][1], items[5][1]]
    assert survey.responses[0].texts == {1: "It's &amp;\nthat <b"}


async def test_named_and_anonymous_responses_are_read_but_not_staffs(site, reader):
    site.respond({COMMENT: "hidden", RATING: 2})
    site.respond({COMMENT: "signed"}, by=7)
    site.respond({COMMENT: "testing"}, by=TUTOR)
    await reader.sync()
    found = {r.texts[COMMENT]: (r.author, bool(r.submitted)) for r in reader.surveys[KEY].responses}
    assert found == {"hidden": (None, False), "signed": (Person("moodle", "7"), True)}
    assert all(batch.student_names for batch in reader.batches if batch.surveys)


async def test_a_first_read_finds_the_week_of_each_earlier_anonymous_response(site, reader):
    for days_ago in (60, 58, 9, 2):
        site.respond({COMMENT: str(days_ago)}).announced -= days_ago * 86_400
    responses = (await reader.sync()).surveys[KEY].responses
    weeks_ago = {
        r.texts[COMMENT]: r.submitted and int(site.now - r.submitted.timestamp()) // (7 * 86_400)
        for r in responses
    }
    assert weeks_ago == {"60": 8, "58": 8, "9": 1, "2": None}
    site.requests.clear()
    await reader.sync(full=True)
    assert sum(function.endswith("updates_since") for function, _ in site.requests) <= 1


async def test_keys_outlast_a_reshuffle_and_nothing_is_paged(site, reader):
    for number in range(6):
        site.respond({COMMENT: f"answer {number}"})
    before = (await reader.sync()).responses[KEY]
    site.respond({COMMENT: "another"})
    after = (await reader.sync()).responses[KEY]
    assert len(after) == 7
    assert all(after[key] == response for key, response in before.items())
    assert all("page" not in params for f, params in site.requests if f == RESPONSES)


async def test_resubmissions_replace_and_deletions_are_found(site, reader):
    site.respond({COMMENT: "first go"}, by=7)
    doomed = site.respond({COMMENT: "doomed"})
    await reader.sync()
    site.respond({COMMENT: "second go"}, by=7)
    site.respond({COMMENT: "new"})
    site.delete(doomed)
    assert (await reader.sync()).answers == ["new", "second go"]
    del site.feedbacks[FEEDBACK]
    assert (await reader.sync(full=True)).answers == []


@pytest.mark.parametrize(
    ("code", "left"), [("activityisscheduledfordeletion", []), ("invalidmoduleid", ["answer"])]
)
async def test_a_deleted_feedback_is_told_from_a_disabled_module(site, reader, code, left):
    site.respond({COMMENT: "answer"})
    await reader.sync()
    site.feedbacks[FEEDBACK].hidden = True
    site.fail(code, "mod_feedback_get_items")
    assert (await reader.sync(full=True)).answers == left


async def test_a_short_list_is_not_complete(site, reader):
    site.respond({COMMENT: "kept"})
    await reader.sync()
    short = {"attempts": [], "totalattempts": 0, "anonattempts": [], "totalanonattempts": 1}
    site.fail((200, {}, json.dumps(short)), RESPONSES, times=2)
    assert (await reader.sync(full=True)).answers == ["kept"]


async def test_a_site_level_feedback_gives_each_course_its_own_responses(site, moodle, reader):
    other = site.add_course("OTHER")
    shared = site.add_feedback(course=SITE)
    unmapped = site.add_feedback(course=SITE, mapped=(other,))
    closed = site.add_feedback(course=SITE)
    site.fail("nopermissions", RESPONSES, times=9, feedbackid=closed)
    moodle.settings.let_in.extend(site.feedbacks[id].cmid for id in (shared, unmapped, closed))
    await reader.sync()
    site.respond({COMMENT: "ours"}, feedback=shared, course=COURSE)
    site.respond({COMMENT: "theirs"}, feedback=shared, course=other)
    site.respond({COMMENT: "theirs too"}, feedback=unmapped, course=other)
    assert (await reader.sync()).answers == ["ours"]
    assert reader.surveys.keys() == {KEY, f"moodle/feedback/{shared}"}
