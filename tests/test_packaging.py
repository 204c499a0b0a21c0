"""What is installed is what the code needs."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from bot.models import SERVED_METHODS
from training.methods import METHODS

ROOT = Path(__file__).parents[1]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
OURS = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]


def names(requirements):
    return {re.match(r"[\w-]+", name)[0].lower().replace("_", "-") for name in requirements}


def imported_by(package):
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_every_import_is_declared_and_only_training_needs_the_extra():
    base = names(PYPROJECT["project"]["dependencies"])
    extra = names(PYPROJECT["project"]["optional-dependencies"]["train"])
    providers = packages_distributions()
    undeclared = []
    for package in OURS:
        declared = base | extra if package == "training" else base
        for module in set(imported_by(package)) - set(OURS) - sys.stdlib_module_names:
            if not names(providers.get(module, [module])) & declared:
                undeclared.append((package, module))
    assert undeclared == []


def test_every_method_that_can_be_trained_can_be_served():
    assert set(SERVED_METHODS) == set(METHODS)
