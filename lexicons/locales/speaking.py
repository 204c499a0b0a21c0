"""The language that Backrow is speaking. It is English until a task says otherwise."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

ENGLISH = "en"
FOLDER = Path(__file__).parent
MESSAGES = "messages.po"

_language = ContextVar("language", default=ENGLISH)


def translated_languages() -> list[str]:
    """Lists the code of each language that has translations."""
    return sorted(path.parent.name for path in FOLDER.glob(f"*/{MESSAGES}"))


def spoken_language() -> str:
    """Gives the code of the language that this task is speaking."""
    return _language.get()


def base_language() -> str:
    """Gives that code without its region: "pt" for "pt_PT"."""
    return spoken_language().partition("_")[0]


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Has all that this task words inside the block come out in a language."""
    before = _language.set(language)
    try:
        yield
    finally:
        _language.reset(before)


def speak(language: str) -> None:
    """Changes the language for the rest of the `speaking` block that it is called in."""
    _language.set(language)
