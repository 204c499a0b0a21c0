import asyncio
import re
import subprocess
import sys

import pytest
import tomli_w
from click.testing import CliRunner

from bot.cli import main
from bot.models import load_model
from store.courses import courses
from store.files import write_private
from tests.standins import moodle as lms
from tests.standins.model import fake_analyzer
from tests.standins.moodle_fixtures import *  # noqa: F403
from tests.standins.public_page import free_port
from tests.standins.slack_fixtures import *  # noqa: F403
from tests.standins.slack_fixtures import CLASS, STAFF_ROOM, TEACHER


@pytest.fixture(autouse=True)
def quick_model(monkeypatch):
    monkeypatch.setattr("bot.admin.home_checks.load_analyzer", fake_analyzer)


@pytest.fixture
def settings(site, fake, store, monkeypatch):
    """A sound installation, for a test to spoil."""
    monkeypatch.setenv("BACKROW_MOODLE_TOKEN", site.token)
    monkeypatch.setenv("SLACK_BOT_TOKEN", fake.bot_token)
    monkeypatch.setenv("SLACK_APP_TOKEN", fake.app_token)
    channels = {"student_channels": [CLASS], "staff_channel": STAFF_ROOM}
    return {
        "admin": f"slack:{fake.add_user('Ida Brandt')}",
        "contact": f"slack:{fake.add_user('Noor Haddad')}",
        "moodle": {"url": site.url},
        "slack": {"api_url": fake.api_url},
        "courses": {"STAT101": {"moodle_course": lms.COURSE, **channels}},
    }


class Report:
    def __init__(self, result):
        self.text = result.output
        found = re.findall(r"(?m)^(ok|note|FAIL) +(.+)((?:\n {6}.*)*)", result.stdout)
        self.ok, self.notes, self.failed = (
            {subject: problem for mark, subject, problem in found if mark == wanted}
            for wanted in ("ok", "note", "FAIL")
        )
        assert result.exit_code == bool(self.failed), result.output


@pytest.fixture
def doctor(home):
    async def run(settings=None):
        if settings is not None:
            write_private(home / "config.toml", tomli_w.dumps(settings))
        return Report(await asyncio.to_thread(CliRunner().invoke, main, ["doctor"]))

    return run


async def test_a_sound_installation_passes_and_nothing_changes(doctor, settings, site, fake, store):
    settings["moodle"]["all_courses"] = True
    found = site.add_course("BIO2")
    site.add_forum(found)
    site.add_feedback(course=found)
    report = await doctor(settings)
    assert report.failed == report.notes == {}
    assert {"Model", "Courses followed (STAT101, BIO2)", "Digests in Moodle"} <= report.ok.keys()
    assert not any(token in report.text for token in (site.token, fake.bot_token, fake.app_token))
    assert courses(store) == site.chats == fake.shown == []


async def test_a_page_that_is_not_yet_served_is_a_note(doctor, settings):
    url = f"http://127.0.0.1:{free_port()}"
    report = await doctor(settings | {"web": {"url": url, "port": free_port()}})
    assert not report.failed and "backrow serve" in report.notes[f"The page ({url})"]


async def test_with_no_config_it_says_to_run_init(doctor, home):
    assert "backrow init" in (await doctor()).failed["Config"]
    assert not home.exists()


async def test_each_fault_of_the_home_is_its_own_check(doctor, settings, home):
    (home / "backrow.db").chmod(0o644)
    (home / "backrow.key").unlink()
    report = await doctor(settings | {"timezone": "Mars"})
    assert "timezone: give the name" in report.failed.pop("Config")
    assert "Restore it" in report.failed.pop("Database")
    assert f"chmod 600 {home}/backrow.db" in report.failed.pop("Permissions of backrow.db")
    assert report.failed == {} and "Model" in report.ok


async def test_a_model_that_does_not_load(doctor, settings, monkeypatch, tmp_path):
    def load(choices):
        return [load_model(choice) for choice in choices]

    monkeypatch.setattr("bot.admin.home_checks.load_analyzer", load)
    report = await doctor(settings | {"models": [str(tmp_path)]})
    assert "model.json" in report.failed["Model"] and "Slack bot token" in report.ok


@pytest.mark.parametrize("token", ["", "wrong"])
@pytest.mark.parametrize(
    ("variable", "subject", "unharmed"),
    [
        ("BACKROW_MOODLE_TOKEN", "Moodle connection", "Slack bot token"),
        ("SLACK_BOT_TOKEN", "Slack bot token", "Moodle messages"),
        ("SLACK_APP_TOKEN", "Slack app token", "Slack scope commands"),
    ],
)
async def test_a_bad_token_is_one_failed_check(
    doctor, settings, monkeypatch, token, variable, subject, unharmed
):
    monkeypatch.setenv(variable, token)
    report = await doctor(settings)
    assert list(report.failed) == [subject] and variable in report.failed[subject]
    assert unharmed in report.ok


async def test_no_admin_and_no_contact_is_advice(doctor, settings):
    del settings["admin"], settings["contact"]
    report = await doctor(settings)
    assert list(report.notes) == ["Admin", "Contact"] and not report.failed


@pytest.mark.parametrize(
    ("key", "person", "problem"),
    [
        ("contact", f"slack:{TEACHER}", "They teach STAT101"),
        ("contact", f"moodle:{lms.TEACHER}", "They teach STAT101"),
        ("contact", "slack:UNOBODY", "Copy member ID"),
        ("admin", "slack:UGONE", "No message can reach them"),
        ("admin", f"moodle:{lms.TUTOR}", "moodle/site:messageanyuser"),
    ],
)
async def test_someone_who_would_hear_nothing(doctor, settings, site, fake, key, person, problem):
    site.contacts_only.add(lms.TUTOR)
    fake.add_user("Left Lastyear", "UGONE", deleted=True)
    [(subject, said)] = (await doctor(settings | {key: person})).failed.items()
    assert person in subject and problem in said


@pytest.mark.parametrize(
    ("table", "fix"),
    [
        ({"student_channels": [CLASS]}, "courses.NEW.staff_channel"),
        ({"staff_channel": STAFF_ROOM, "pulse": "fri 12:00"}, "courses.NEW.student_channels"),
        ({"staff_channel": STAFF_ROOM, "follows": "STAT110"}, "did you mean STAT101?"),
        ({"staff_channel": STAFF_ROOM, "follows": "new"}, "courses.NEW.follows"),
        ({"staff_channel": CLASS}, "also a student channel"),
    ],
)
async def test_a_course_that_cannot_work(doctor, settings, table, fix):
    settings["courses"]["NEW"] = table
    [(subject, problem)] = (await doctor(settings)).failed.items()
    assert subject.startswith("NEW") and fix in problem


async def test_a_programme_names_only_courses_that_exist(doctor, settings):
    settings["programmes"] = {"Stats": {"courses": ["stat1*", "STAT999"]}}
    assert "No course is called STAT999." in (await doctor(settings)).failed["Programme Stats"]


async def test_a_course_may_follow_one_that_was_only_imported(doctor, settings, course):
    course.name = "STAT101-2026"
    course.add()
    settings["courses"]["STAT101"]["follows"] = "stat101-2026"
    assert not (await doctor(settings)).failed


async def test_a_course_with_no_teacher_fails_only_if_it_was_asked_for(doctor, settings, site):
    empty = site.add_course("EMPTY", roles=dict.fromkeys(lms.STUDENTS, "student"))
    site.add_course("BIO2")
    settings["moodle"]["all_courses"] = True
    assert "Digests in Moodle (EMPTY)" in (await doctor(settings)).notes
    settings["courses"]["EMPTY"] = {"moodle_course": empty}
    assert list((await doctor(settings)).failed) == ["Digests in Moodle (EMPTY)"]


def test_loading_the_real_model_starts_no_telemetry(tmp_path):
    command = [sys.executable, "-c", "from bot.cli import main; main()", "doctor"]
    done = subprocess.run(command, env={"HOME": str(tmp_path)}, capture_output=True, text=True)
    assert "ok    Model" in done.stdout
    assert list(tmp_path.iterdir()) == []
