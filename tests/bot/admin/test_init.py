import asyncio
import tomllib
from datetime import UTC, date, datetime

import pytest
import tomli_w
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from bot.admin.interview import Interview
from bot.cli import main
from bot.config import Config, load_config
from bot.secrets import saved_secrets
from connectors.slack.admin.manifest import creation_link
from tests.standins.moodle import COURSE
from tests.standins.moodle_fixtures import *  # noqa: F403


async def init(*arguments, typed=(), **tokens):
    answers = "".join(f"{answer}\n" for answer in typed)
    return await asyncio.to_thread(CliRunner().invoke, main, ["init", *arguments], answers, tokens)


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr("bot.commands.server.init._on_terminal", lambda: True)


async def test_it_asks_and_asks_again_after_each_mistake(site, home, terminal):
    site.courses[COURSE].starts = int(datetime(2027, 1, 18, 12, tzinfo=UTC).timestamp())
    site.add_course("BIO2")
    result = await init(
        typed=[
            *("Europe/Londn", "Europe/London"),
            *(site.url, "stale-token", site.url, site.token),
            *("STAT11", str(COURSE)),
            *("y", "xapp-misplaced", "xoxb-hush", "xapp-hush"),
            *("ada", "moodle:2", "slack:U7", "a year", "365"),
        ]
    )
    assert result.exit_code == 0, result.output
    for advice in (
        "Europe/London",
        "wrong or has expired",
        "Did you mean STAT101?",
        "/backrow link",
    ):
        assert advice in result.output
    assert "BIO2" in result.stdout and creation_link() in result.stdout
    config = load_config(home)
    assert (config.timezone.key, config.moodle.url) == ("Europe/London", site.url)
    assert (str(config.admin), str(config.contact), config.retention_days) == (
        "moodle:2",
        "slack:U7",
        365,
    )
    [(name, course)] = config.courses.items()
    assert (name, course.moodle_course, course.starts) == ("STAT101", COURSE, date(2027, 1, 18))
    assert list(saved_secrets().values()) == [site.token, "xoxb-hush", "xapp-hush"]
    for token in (*saved_secrets().values(), "stale-token", "xapp-misplaced"):
        assert token not in result.output + (home / "config.toml").read_text()
    assert {path.stat().st_mode & 0o077 for path in (home, *home.iterdir())} == {0}


async def test_from_flags_it_follows_every_course_by_default(site, home):
    result = await init("--moodle-url", site.url, BACKROW_MOODLE_TOKEN=site.token)
    assert result.exit_code == 0, result.output
    config = load_config(home)
    assert config.moodle.all_courses and not config.courses and config.slack is None
    assert saved_secrets() == {"BACKROW_MOODLE_TOKEN": site.token}


async def test_slack_alone_is_set_up_before_it_has_tokens(home):
    channels = ("--student-channel", "6.001=C1", "--student-channel", "6.001=C2")
    result = await init(*channels, "--staff-channel", "6.001=C3")
    assert "Add SLACK_APP_TOKEN=xapp-" in result.stderr
    course = load_config(home).courses["6.001"]
    assert (course.student_channels, course.staff_channel) == (["C1", "C2"], "C3")


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ([], "Give flags"),
        (["--moodle-url", "https://moodle.example.edu"], "BACKROW_MOODLE_TOKEN is not set"),
        (["--moodle-url", "http://moodle.example.edu"], "unencrypted"),
        (["--all-courses"], "--moodle-url"),
        (["--staff-channel", "C1"], "STAT101=C0123"),
        (["--contact", "slack:U1"], "[slack]"),
        (["--retention-days", "0"], "retention_days"),
    ],
)
async def test_a_wrong_flag_writes_nothing(home, arguments, advice):
    result = await init(*arguments)
    assert result.exit_code == 1 and advice in result.stderr
    assert list(home.glob("*")) == []


async def test_a_config_is_replaced_only_with_force_and_other_tokens_stay(home):
    await init("--course", "OLD", "--slack", SLACK_BOT_TOKEN="xoxb-1")
    assert "--force" in (await init("--course", "NEW")).stderr
    assert list(load_config(home).courses) == ["OLD"]
    await init("--course", "NEW", "--slack", "--force", SLACK_APP_TOKEN="xapp-2")
    assert list(load_config(home).courses) == ["NEW"]
    assert saved_secrets() == {"SLACK_BOT_TOKEN": "xoxb-1", "SLACK_APP_TOKEN": "xapp-2"}


async def test_on_a_terminal_it_asks_before_replacing(home, terminal):
    await init("--course", "OLD", "--no-input")
    assert (await init(typed=[""])).exit_code == 1
    assert list(load_config(home).courses) == ["OLD"]


@given(st.text(st.characters(exclude_categories=["C"]), min_size=1).filter(str.strip))
def test_any_course_name_is_written_as_it_was_given(name):
    flags = {"timezone": "UTC", "courses": (name,)}
    interview = Interview(flags, on_terminal=False)
    interview.run()
    config = Config.model_validate(tomllib.loads(tomli_w.dumps(interview.settings)))
    assert list(config.courses) == [name.strip()]
