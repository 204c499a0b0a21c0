"""Reads each language's file of lists."""

import re
import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

from domain.errors import BackrowError
from lexicons.languages.spelling import unaccented

FOLDER = Path(__file__).parent
NOTHING = re.compile(r"\A(?!)")
# In an alphabet, a phrase starts and ends with a word. Other scripts run words together.
_LETTER = "[a-z\u00df-\u04ff\u1e00-\u1eff]"


@cache
def lists_of(language: str) -> dict[str, Any]:
    """Returns a language's lists by their names. It may have none."""
    path = FOLDER / f"{language}.toml"
    try:
        return tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
    except tomllib.TOMLDecodeError as error:
        raise BackrowError(f"Correct lexicons/languages/{path.name}: {error}.") from error


@cache
def pattern_of(language: str, name: str) -> re.Pattern[str]:
    """Compiles one of a language's lists."""
    pattern = lists_of(language).get(name)
    return phrases(pattern) if pattern else NOTHING


@cache
def in_every_language(table: str) -> dict[str, str]:
    """Joins all languages' lists under one heading, each into one regular expression."""
    joined: dict[str, list[str]] = defaultdict(list)
    for path in sorted(FOLDER.glob("*.toml")):
        for name, entries in lists_of(path.stem).get(table, {}).items():
            joined[name] += entries.splitlines()
    return {name: "|".join(lines) for name, lines in joined.items()}


def phrases(pattern: str) -> re.Pattern[str]:
    """Compiles a list, to find it in lower-case text that is typed with or without its accents."""
    loose = re.sub(r"[^\x00-\x7f]", lambda letter: _with_or_without_accent(letter[0]), pattern)
    edge = f"(?:(?<!{_LETTER})|(?!{_LETTER}))"
    return re.compile(f"{edge}(?:{loose}){edge}")


def _with_or_without_accent(letter: str) -> str:
    bare = unaccented(letter)
    return letter if bare == letter else f"(?:{letter}|{bare})"
