"""The files that a Moodle admin is handed: two role presets, and a script that does every step."""

import json
from importlib.resources import files

from connectors.moodle.access import GROUP_MODE
from connectors.moodle.admin.checks import CHECKING, MESSAGING, READING
from connectors.moodle.site import ALL_COURSES, PREFERENCES

SCRIPT = "backrow-setup.php"
SYSTEM_ROLE, CATEGORY_ROLE = "backrow-system-role.xml", "backrow-category-role.xml"
FUNCTIONS = sorted({*READING, GROUP_MODE, *MESSAGING, *CHECKING})


def handout() -> dict[str, str]:
    """Gives each file's text by its name. The script holds the presets, so it travels alone."""
    folder = files(__package__) / "files"
    texts = {
        name: (folder / name).read_text("utf-8") for name in (SCRIPT, SYSTEM_ROLE, CATEGORY_ROLE)
    }
    plan = {
        "system_role": texts[SYSTEM_ROLE],
        "category_role": texts[CATEGORY_ROLE],
        "functions": FUNCTIONS,
        "category_functions": [ALL_COURSES, PREFERENCES],
    }
    return texts | {SCRIPT: texts[SCRIPT].replace("@PLAN@", json.dumps(plan, indent=2))}
