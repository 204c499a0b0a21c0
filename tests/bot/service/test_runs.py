"""A course is known by its id, and a reset or a new term starts a new run of it."""

from datetime import timedelta

import pytest

from bot.app import open_app
from bot.service.courses import discover_courses
from domain.period import ALL_TIME
from reports.findings.selection import Selection
from store.reading.course import CourseReader
from store.reading.holdings import holdings
from store.reading.source_health import failures
from tests.standins.campus import AT_RISK, campus_fixture  # noqa: F401
from tests.standins.model import fake_analyzer
from tests.standins.moodle import COMMENT, COURSE, FEEDBACK, FORUM, RATING, STUDENTS, TEACHER, TUTOR

ALL = "all_courses = true"


def teach_a_term(campus, forum=FORUM, feedback=FEEDBACK):
    site, written = campus.moodle, campus.now - timedelta(3)
    posts = [
        site.post("The lectures are too fast, zanzibar.", by=student, forum=forum, at=written)
        for student in STUDENTS[:5]
    ]
    for _ in range(10):
        site.respond(
            {RATING: 1, COMMENT: "The slides are hard to read, zanzibar."}, feedback=feedback
        )
    return posts


def add_cs110(campus, teacher=TEACHER):
    site = campus.moodle
    course = site.add_course(
        "CS110", roles={teacher: "editingteacher"} | dict.fromkeys(STUDENTS, "student")
    )
    return course, site.add_forum(course), site.add_feedback(course=course)


async def stored(campus):
    return {held.course: held.comments for held in await campus.app.db.read(holdings)}


def earlier_figures(store, course="STAT101"):
    earlier = CourseReader(store, course).earlier_run()
    everything = Selection.read(earlier, ALL_TIME)
    ratings = [(rating.count, rating.mean) for rating in earlier.ratings(ALL_TIME)]
    return len(everything.comments), len(everything.of_kind("negative")), ratings


async def holds_the_words(campus):
    await campus.app.pipeline.tidy()
    return any(b"zanzibar" in path.read_bytes() for path in campus.home.glob("backrow.db*"))


async def test_a_rename_changes_nothing_and_a_reused_name_inherits_nothing(campus):
    site, config = campus.moodle, (f"contact = 'slack:{campus.contact}'", ALL)
    old, forum, feedback = add_cs110(campus)
    teach_a_term(campus, forum, feedback)
    site.post(AT_RISK, forum=forum)
    async with campus.serve(*config) as server:
        await server.attend_to_duties()
    digests = len(site.sent(TEACHER))
    site.courses[old].shortname = "CS110-2026"
    add_cs110(campus, teacher=TUTOR)
    async with campus.serve(*config) as server:
        await server.attend_to_duties()
        assert await stored(campus) == {"CS110": 0, "CS110-2026": 16, "STAT101": 0}
        assert len(site.sent(TEACHER)) == digests == 1
        assert "zanzibar" not in await campus.ask_in_moodle("why negative in CS110?", by=TUTOR)
        assert "zanzibar" in await campus.ask_in_moodle("why negative in CS110-2026?")
    assert len(campus.slack.sent(text="kill myself")) == 1


async def test_two_courses_may_swap_names_under_a_running_server(campus):
    site = campus.moodle
    first, forum, _ = add_cs110(campus)
    second, _, _ = add_cs110(campus, teacher=TUTOR)
    site.courses[second].shortname = "CS220"
    site.post("The labs are too long.", forum=forum)
    async with campus.serve(moodle_table=ALL):
        site.courses[first].shortname, site.courses[second].shortname = "CS220", "CS110"
        async with open_app(campus.home) as another_command:
            await discover_courses(another_command)
        assert "too long" not in await campus.ask_in_moodle("why negative in CS220?", by=TUTOR)
        assert await stored(campus) == {"CS110": 0, "CS220": 1, "STAT101": 0}


async def test_a_table_that_is_pointed_at_another_course_starts_empty(campus):
    teach_a_term(campus)
    async with campus.serve():
        pass
    async with campus.serve(moodle_course=add_cs110(campus)[0]):
        assert await stored(campus) == {"STAT101": 0, "STAT101 (earlier)": 15}


@pytest.mark.parametrize("full", [False, True])
async def test_a_reset_starts_a_run_that_follows_the_old_ones_figures(campus, full, monkeypatch):
    site = campus.moodle
    teach_a_term(campus)
    ends = str(campus.now.date())
    async with campus.serve(ends=ends) as server:
        site.reset()
        site.courses[COURSE].roles[6] = "student"
        site.post("The labs are too long.")
        await server.read("moodle", full=full)
        await campus.app.pipeline.analyse_pending()
        assert await stored(campus) == {"STAT101": 1, f"STAT101 (to {ends})": 15}
        assert await campus.app.db.read(earlier_figures) == (15, 15, [(10, 5)])
        assert not await holds_the_words(campus)
    monkeypatch.setattr("bot.app.load_analyzer", lambda _: fake_analyzer(version="newer"))
    async with campus.serve(ends=ends):
        assert await campus.app.db.read(earlier_figures) == (15, 15, [(10, 5)])
        assert campus.app.courses["STAT101"].ends is None


@pytest.mark.parametrize("gone", ["responses", "posts", "sight"])
async def test_a_lesser_loss_is_no_reset(campus, gone):
    site = campus.moodle
    posts = teach_a_term(campus)
    async with campus.serve() as server:
        site.forums[FORUM].hidden = site.feedbacks[FEEDBACK].hidden = gone == "sight"
        for record in {"responses": list(site.attempts.values()), "posts": posts}.get(gone, []):
            site.delete(record)
        await server.read("moodle", full=True)
        assert await stored(campus) == {"STAT101": {"responses": 5, "posts": 10, "sight": 15}[gone]}


@pytest.mark.parametrize(("days", "runs"), [(7, 1), (120, 2)])
async def test_a_start_that_moves_by_a_term_starts_a_run(campus, days, runs):
    course = campus.moodle.courses[COURSE]
    teach_a_term(campus)
    for starts in (campus.now - timedelta(days), campus.now):
        course.starts = int(starts.timestamp())
        async with campus.serve():
            assert sum((counts := await stored(campus)).values()) == 15
    assert len(counts) == runs


async def test_an_old_run_keeps_its_words_until_moodle_deletes_them(campus):
    site, course = campus.moodle, campus.moodle.courses[COURSE]
    teach_a_term(campus)
    site.post(AT_RISK, at=campus.now - timedelta(3))
    config = f"contact = 'moodle:{TEACHER}'"
    course.starts = int((campus.now - timedelta(120)).timestamp())
    async with campus.serve(config):
        course.starts = int(campus.now.timestamp())
    async with campus.serve(config) as server:
        await server.read("moodle", full=True)
        await server.attend_to_duties()
        assert (await stored(campus))["STAT101"] == 0 and await holds_the_words(campus)
        assert "kill myself" not in " ".join(site.sent(TEACHER))
        site.reset()
        await server.read("moodle", full=True)
        assert not await holds_the_words(campus)
        assert await campus.app.db.read(earlier_figures) == (15, 15, [(10, 5)])


@pytest.mark.parametrize("sees_hidden", [False, True])
async def test_a_hidden_course_stops_being_followed(campus, sees_hidden):
    campus.moodle.sees_hidden = sees_hidden
    course, forum, feedback = add_cs110(campus)
    teach_a_term(campus, forum, feedback)
    async with campus.serve(moodle_table=ALL) as server:
        campus.moodle.courses[course].hidden = True
        await server.read("moodle")
        await server.read("moodle", full=sees_hidden)
        assert list(campus.app.courses) == ["STAT101"]
        assert await campus.app.db.read(failures) == []
        assert await holds_the_words(campus)


async def test_a_hidden_course_that_the_config_names_is_not_read_until_it_is_shown(
    campus, monkeypatch
):
    monkeypatch.setattr("connectors.moodle.connection.LISTING_SECONDS", 0)
    campus.moodle.sees_hidden = campus.moodle.courses[COURSE].hidden = True
    teach_a_term(campus)
    async with campus.serve() as server:
        await server.read("moodle", full=True)
        assert not await holds_the_words(campus) and await campus.app.db.read(failures) == []
        checks = await campus.app.connections["moodle"].checkup.check(campus.app.courses)
        assert any("while it is hidden" in (check.problem or "") for check in checks)
        campus.moodle.courses[COURSE].hidden = False
        await server.read("moodle")
        assert await holds_the_words(campus)


async def test_a_deleted_course_loses_its_words(campus):
    course, forum, feedback = add_cs110(campus)
    teach_a_term(campus, forum, feedback)
    async with campus.serve(moodle_table=ALL) as server:
        del campus.moodle.courses[course]
        await server.read("moodle", full=True)
        await campus.app.pipeline.analyse_pending()
        assert not await holds_the_words(campus)
        assert await campus.app.db.read(earlier_figures, "CS110") == (15, 15, [(10, 5)])


async def test_a_teacher_who_wrote_while_the_bot_was_stopped_is_answered(campus):
    site = campus.moodle
    site.names[20] = "Ines Okafor"
    add_cs110(campus, teacher=20)
    site.fail("drop", "core_course_get_courses_by_field", times=2)
    site.message_bot("why negative?", by=20)
    async with campus.serve(moodle_table=ALL):
        await campus.ask_in_moodle("help", by=20)
    assert "CS110" in site.sent(20)[0] and "answer only them" not in site.sent(20)[0]
