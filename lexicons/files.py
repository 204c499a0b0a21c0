"""Reads the lists in this folder, and finds those that come inside a dependency."""

from importlib.util import find_spec
from pathlib import Path

from domain.errors import BackrowError

FOLDER = Path(__file__).parent


def read_sections(name: str) -> dict[str, list[str]]:
    """The comma-separated entries under each [heading] of a list. A line led by # is a comment."""
    sections: dict[str, list[str]] = {}
    entries = None
    for number, line in enumerate((FOLDER / name).read_text("utf-8-sig").splitlines(), 1):
        line = line.strip()
        if line.startswith("[") and line.endswith("]"):
            entries = sections.setdefault(line[1:-1], [])
        elif line and not line.startswith("#"):
            if entries is None:
                raise BackrowError(f"Line {number} of lexicons/{name} needs a [heading] above it.")
            entries += filter(None, (entry.strip() for entry in line.lower().split(",")))
    return sections


def read_sets(name: str) -> dict[str, frozenset[str]]:
    return {heading: frozenset(entries) for heading, entries in read_sections(name).items()}


def dependency_file(package: str, path: str) -> Path:
    """Importing these packages would take longer than reading the data that we want from them."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise BackrowError(f"The package {package} is missing. Install Backrow again with pip.")
    return Path(spec.origin).parent / path
