"""Reads the lists in this folder, and finds those that come inside a dependency."""

from importlib.util import find_spec
from pathlib import Path

from domain.errors import BackrowError

FOLDER = Path(__file__).parent


def read_sections(name: str) -> dict[str, list[str]]:
    """Reads the comma-separated entries under each [heading]. A line led by # is a comment."""
    sections: dict[str, list[str]] = {}
    entries = None
    for number, line in enumerate((FOLDER / name).read_text("utf-8-sig").splitlines(), 1):
        line = line.strip()
        if line.startswith("[") and line.endswith("]"):
            entries = sections.setdefault(line[1:-1], [])
        elif line and not line.startswith("#"):
            if entries is None:
                raise BackrowError(f"Line {number} of lexicons/{name} needs a [heading] above it.")
            entries += [entry.strip() for entry in line.lower().split(",") if entry.strip()]
    return sections


def read_sets(name: str) -> dict[str, frozenset[str]]:
    return {heading: frozenset(entries) for heading, entries in read_sections(name).items()}


def dependency_file(package: str, path: str) -> Path:
    """Finds a data file inside a package, without the time that importing it would take."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise BackrowError(f"The package {package} is missing. Install Backrow again.")
    return Path(spec.origin).parent / path
