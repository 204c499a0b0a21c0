"""A programme's leads get causes' catalogue names and counts, and no student's words."""

import json
from functools import partial

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.conversation.opting_out import WHAT_IT_IS
from store.writing.arranging import rename
from tests.standins.campus import campus_fixture  # noqa: F401
from tests.standins.course import StoredCourse
from tests.standins.runs import COLD, SOUND, answered, cause_id, earlier_run

ACROSS = "what comes up across my courses?"
FAST = "The zebra lectures are too fast."
TABLE = "[programmes.Statistics]\ncourses = ['stat*']\n"
MOODLE_LEAD = 6


@pytest.fixture(autouse=True)
def courses(course, store):
    earlier_run(course, answered({SOUND: 25}))
    course.add(answered({FAST: 12, COLD: 20}))
    rename(store, course.name, cause_id(course, "too fast"), "The zebra problem")
    StoredCourse(store, "STAT020").add(answered({FAST: 6, SOUND: 3}))
    StoredCourse(store, "HIST200").add(answered({FAST: 30}))


@pytest.fixture(params=["moodle", "slack"])
def lead_says(request, campus):
    if request.param == "moodle":
        return partial(campus.ask_in_moodle, by=MOODLE_LEAD)
    return partial(campus.ask_in_slack, by=campus.students[0])


def led(campus):
    return f"{TABLE}leads = ['moodle:{MOODLE_LEAD}', 'slack:{campus.students[0]}']"


def ask(*arguments, code=0):
    result = CliRunner().invoke(main, ["ask", *arguments])
    assert result.exit_code == code, result.output
    return result.output


async def test_a_lead_gets_the_programme_and_never_a_students_words(campus, lead_says):
    async with campus.serve(others=led(campus), follows="STAT101-2025"):
        said = await lead_says(ACROSS)
        assert "Classes go too fast · 2 courses · 18 students" in said
        assert "Gone since the last run: The sound on recordings is poor" in said
        assert await lead_says("which of my courses has the most complaints?") == said
        assert said.index("STAT020 · 60") < said.index("STAT101 · 60") and "ranks neither" in said
        one = await lead_says("why negative in STAT101?")
        assert "Classes go too fast · 12 students" in one and "Rate the labs" in one
        other = await lead_says("why negative in HIST200?")
        assert not any(word in said + one + other for word in ("zebra", "HIST200"))


async def test_nobody_else_gets_the_programme(campus, lead_says):
    async with campus.serve(others=TABLE):
        assert WHAT_IT_IS in await lead_says(ACROSS)
        own = await campus.ask_in_moodle(ACROSS)
        assert "Across your courses · 1 course" in own and "STAT020" not in own


async def test_a_lead_who_teaches_is_answered_in_private_and_keeps_their_own_course(campus):
    async with campus.serve(others=f"{TABLE}leads = ['slack:{campus.teacher}']"):
        assert "STAT020" in await campus.ask_in_slack(ACROSS)
        assert all(sent.user == campus.teacher for sent in campus.slack.sent(text="STAT020"))
        assert "zebra" in await campus.ask_in_slack("why negative?")
        assert "zebra" not in await campus.ask_in_slack("why negative in STAT020?")


def test_the_terminal_has_it_too(home):
    assert "Across all courses · 3 courses" in ask(ACROSS)
    assert "--course" in ask("why negative?", code=2)
    (home / "config.toml").write_text(TABLE)
    found = json.loads(ask("--programme", "statistics", "--json"))
    assert [course["course"] for course in found["courses"]] == ["STAT020", "STAT101"]
    assert "Across Statistics" in ask(ACROSS, "--course", "STAT101")
    assert "The config has: Statistics" in ask("--programme", "Maths", code=1)


def test_a_lead_needs_their_platform(home):
    (home / "config.toml").write_text(f"{TABLE}leads = ['moodle:4']")
    assert "a lead of programmes.Statistics is reached through moodle" in ask(ACROSS, code=1)
