import shutil
from contextlib import closing

import pytest
from hypothesis import settings

from store.database import DATABASE_FILE, Store
from tests.standins.clock import clock_fixture as clock_fixture
from tests.standins.course import StoredCourse
from tests.standins.model import fake_analyzer

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path):
    """No test sees the user's home, tokens or proxy."""
    monkeypatch.setenv("BACKROW_HOME", str(tmp_path / "home"))
    for name in ("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"):
        monkeypatch.delenv(name, raising=False)
    for name in ("SLACK_BOT_TOKEN", "SLACK_APP_TOKEN", "BACKROW_MOODLE_TOKEN", "BACKROW_LLM_KEY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture(scope="session")
def empty_home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("empty") / "home"
    Store(folder).close()
    return folder


@pytest.fixture
def migrated_home(home, empty_home):
    """Copying a database is far quicker than running every migration."""
    if not (home / DATABASE_FILE).exists():
        shutil.copytree(empty_home, home, dirs_exist_ok=True)
    return home


@pytest.fixture
def store(migrated_home):
    with closing(Store(migrated_home)) as opened:
        yield opened


@pytest.fixture
def course(store):
    return StoredCourse(store)


@pytest.fixture(scope="module")
def browser():
    """Debian's Chromium, or any on PATH."""
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def keyword_model(monkeypatch):
    """The commands and the server analyse with the stand-in."""
    for module in ("bot.app", "bot.commands.storing"):
        monkeypatch.setattr(f"{module}.load_analyzer", fake_analyzer)
