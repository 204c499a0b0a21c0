import json
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from bot.cli import main
from connectors.moodle.admin.handout import CATEGORY_ROLE, SCRIPT, SYSTEM_ROLE, handout
from tests.standins.moodle import FakeMoodle

GUIDE = (Path(__file__).parents[4] / "docs/moodle.md").read_text("utf-8")


def plan():
    return json.loads(re.search(r"(?s)<<<'JSON'\n(.*?)\nJSON;", handout()[SCRIPT])[1])


def test_the_command_writes_a_script_that_holds_both_presets(tmp_path):
    folder = tmp_path / "new"
    assert CliRunner().invoke(main, ["moodle-setup", str(folder)]).exit_code == 0
    assert {path.name for path in folder.iterdir()} == {SCRIPT, SYSTEM_ROLE, CATEGORY_ROLE}
    assert plan()["system_role"] == (folder / SYSTEM_ROLE).read_text()
    assert plan()["category_role"] == (folder / CATEGORY_ROLE).read_text()


def test_the_script_and_the_guide_grant_exactly_the_functions_that_backrow_calls():
    granted = {*plan()["functions"], *plan()["category_functions"]}
    assert granted == FakeMoodle().functions
    assert granted == set(re.findall(r"`((?:core|mod)_\w+)`", GUIDE))


def test_the_guide_names_each_permission_of_the_presets():
    for preset in (SYSTEM_ROLE, CATEGORY_ROLE):
        for permission in ElementTree.fromstring(handout()[preset]).find("permissions"):
            assert f"{permission.tag.title()} `{permission.text}`" in GUIDE


@pytest.mark.skipif(not shutil.which("php"), reason="php is not on PATH")
def test_the_script_asks_for_moodles_folder(tmp_path):
    (tmp_path / SCRIPT).write_text(handout()[SCRIPT])
    ran = subprocess.run(["php", SCRIPT], cwd=tmp_path, capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (1, "") and "--moodle=FOLDER" in ran.stderr
