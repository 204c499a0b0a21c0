"""Run against run, and a programme's page."""

import pytest

from bot.config import ProgrammeConfig
from bot.web.door import Visitor
from domain.person import Person
from tests.standins.course import StoredCourse
from tests.standins.runs import COLD, FAST, SOUND, answered, earlier_run

LEAD = Person("moodle", "9")


@pytest.fixture(autouse=True)
def runs(site, course, store):
    earlier_run(course, answered({SOUND: 25, FAST: 10, "The okapi exam is too long.": 6}))
    course.add(answered({FAST: 12, COLD: 20}))
    StoredCourse(store, "STAT020").add(answered({FAST: 6}))
    StoredCourse(store, "HIST200").add(answered({FAST: 6}))
    programme = ProgrammeConfig(courses=["STAT*"], leads=[str(LEAD)])
    site.app.config.programmes["Statistics"] = programme
    site.door.visitors["lead"] = Visitor(LEAD, [])


def programme_page(site, key="lead", **query):
    return site.at("programme", key).with_query(query)


async def test_each_cause_stands_beside_the_last_runs_and_opens_to_its_comments(site):
    page = await site.get(site.at("changes"))
    assert "recordings is poor Gone Before 25 of 60 (42%) Now 0 of 60 (0%)" in page.text()
    assert "okapi" not in page.html
    assert set((await site.get(page.link(".changes a"))).comments()) == {COLD}


async def test_a_lead_lands_on_the_programme_and_gets_no_students_words(site):
    page = await site.get(site.door.entrance("lead"))
    assert page.text("#recurring") == "Classes go too fast 2 courses · 18 students STAT020 STAT101"
    course = await site.get(programme_page(site, of="STAT101"))
    assert "Gone since the last run" in course.text() and "Rate the labs" in course.text()
    assert "zebra" not in page.html + course.html


async def test_a_lead_gets_nothing_else_and_nobody_else_gets_the_programme(site):
    for address in (
        site.at("comments", "lead"),
        site.at("review", "lead"),
        site.at("programme", "lead"),
        programme_page(site, of="HIST200"),
        programme_page(site, "teacher", name="Statistics"),
        programme_page(site, "student"),
    ):
        assert (await site.get(address)).status == 403
