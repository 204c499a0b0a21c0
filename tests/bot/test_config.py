import re
from datetime import datetime, time, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from bot.config import (
    Config,
    CourseConfig,
    MonitoringConfig,
    faults,
    load_config,
)
from bot.secrets import secret
from connectors.declared import PLATFORMS
from domain.errors import BackrowError
from domain.weekly import Weekly

ROOT = Path(__file__).parents[2]
MOODLE = '[moodle]\nurl = "https://moodle.example.edu"\n'
TABLES = [Config, CourseConfig, MonitoringConfig, *(each.settings for each in PLATFORMS.values())]
KEYS = sorted({key for table in TABLES for key in table.model_fields})


def load(folder, text, encoding="utf-8"):
    (folder / "config.toml").write_bytes(text.encode(encoding))
    return load_config(folder)


def test_no_file_gives_safe_defaults(home):
    config = load_config(home)
    assert (config.monitoring.host, config.retention_days) == ("127.0.0.1", None)
    assert config.moodle is config.slack is None


def test_the_example_is_valid_with_every_line_in_use_and_as_windows_saves_it(tmp_path):
    example = (ROOT / "config.example.toml").read_text()
    assert load(tmp_path, example).courses["STAT101"].digest == Weekly(0, time(8))
    whole = re.sub(r"(?m)^# (\w+ = |\[)", r"\1", example)
    assert load(tmp_path, whole).courses["STAT101"].follows == "STAT101-2026"
    assert load(tmp_path, whole.replace("\n", "\r\n"), "utf-8-sig") == load(tmp_path, whole)


@pytest.mark.parametrize("page", ["config.example.toml", "docs/config.md"])
def test_every_key_is_documented(page):
    text = (ROOT / page).read_text()
    assert [key for key in KEYS if not re.search(rf"\b{key}( =|`|\]|\.)", text)] == []


@pytest.mark.parametrize(
    ("text", "key", "fix"),
    [
        ('timezone = "europe/londn"', "timezone", '"Europe/London"'),
        ('timezone = "Europe"', "timezone", "name of a time zone"),
        ('timezon = "UTC"', "timezon", "did you mean timezone?"),
        ('admin = "ada@example.edu"', "admin", '"slack:U0456"'),
        ('contact = "slack:U1"', "contact", "add a [slack] table"),
        ("retention_days = true", "retention_days", "whole number"),
        ("retention_days = 0", "retention_days", "equal to 1"),
        ("sync_minutes = inf", "sync_minutes", "equal to 1440"),
        ("[moodle]", "moodle.url", "required"),
        (MOODLE + 'admin = "moodle:2"', "moodle: admin", "move it above the first heading"),
        (MOODLE + 'token = "hush"', "moodle: token", "secrets.env"),
        ('[moodle]\nurl = "https://me:hush@example.edu"', "moodle.url", "no password"),
        ('[moodle]\nurl = "moodle.example.edu"', "moodle.url", "starts with https://"),
        ('[moodle]\nurl = "http://127.0.0.1.example.edu"', "moodle: url", "unencrypted"),
        ('[slack]\napi_url = "http://example.edu/"', "slack: api_url", "use https://"),
        ('[monitoring]\nhost = ""', "monitoring.host", '"127.0.0.1"'),
        ("[[courses]]", "courses", "as a table"),
        ("[courses.6.001]", "courses.6", "in quotes"),
        ("[courses.A]\n[courses.a]", "top level", "rename one"),
        ("[courses.A]\nmoodle_course = 2", "courses.A.moodle_course", "[moodle]"),
        ('[courses.A]\nstudent_channels = "C1"', "courses.A.student_channels", "square brackets"),
        ('[courses.A]\nstaff_channel = "#staff"', "courses.A.staff_channel", "About tab"),
        ('[courses.A]\ndigest = "8am"', "courses.A.digest", '"mon 08:00"'),
        ('[courses.A]\nstarts = "01/02/2027"', "courses.A.starts", "2027-01-18"),
        ("[courses.A]\nstarts = 2027-02-01\nends = 2027-01-01", "courses.A", "before starts"),
        ("timezone = “UTC”", "line 1", "straight quotes"),
    ],
)
def test_a_mistake_names_the_key_and_the_fix(tmp_path, text, key, fix):
    with pytest.raises(BackrowError) as refused:
        load(tmp_path, text)
    assert key in str(refused.value) and fix in str(refused.value)
    assert "hush" not in str(refused.value)


def test_another_encoding_is_refused(tmp_path):
    with pytest.raises(BackrowError, match="Save it again as UTF-8"):
        load(tmp_path, MOODLE, "utf-16")


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1:8000", "[::1]:8000"])
def test_loopback_needs_no_encryption(tmp_path, host):
    assert load(tmp_path, f'[moodle]\nurl = "http://{host}"').moodle.url == f"http://{host}"


def test_plain_http_can_be_allowed(tmp_path):
    assert load(tmp_path, '[moodle]\nurl = "http://moodle"\nallow_http = true').moodle.allow_http


def test_a_token_comes_from_the_environment_or_else_the_home(home, monkeypatch):
    with pytest.raises(BackrowError, match=r"SLACK_BOT_TOKEN=THE_TOKEN to .*secrets\.env"):
        secret("SLACK_BOT_TOKEN")
    home.mkdir()
    (home / "secrets.env").write_text('\ufeffexport SLACK_BOT_TOKEN = "saved"\r\n')
    assert secret("SLACK_BOT_TOKEN") == "saved"
    monkeypatch.setenv("SLACK_BOT_TOKEN", "given")
    assert secret("SLACK_BOT_TOKEN") == "given"


@given(
    st.recursive(
        st.text(max_size=12) | st.integers() | st.floats() | st.booleans() | st.dates(),
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner),
        max_leaves=5,
    ),
    st.sampled_from(sorted(Config.model_fields)),
)
def test_any_value_is_taken_or_refused_under_its_key(value, key):
    try:
        assert key in Config.model_validate({key: value}).model_fields_set
    except ValidationError as error:
        assert all(key in fault or fault.startswith("top level") for fault in faults(error))


@given(st.datetimes(datetime(2026, 1, 1), datetime(2028, 1, 1)), st.integers(0, 23))
def test_a_schedule_was_last_due_within_a_week(moment, hour):
    now = moment.replace(tzinfo=ZoneInfo("Europe/London"))
    due = CourseConfig(digest=f"Sunday {hour}:30").digest.last(now)
    assert (due.weekday(), due.time()) == (6, time(hour, 30))
    assert now - timedelta(7) < due <= now
