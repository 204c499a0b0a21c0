"""Tokens and keys, from the environment or the home's secrets file."""

import os
import shlex
from collections.abc import Mapping
from io import StringIO

from dotenv import dotenv_values

from bot.config import SECRETS_FILE, home, read_text
from domain.errors import BackrowError
from store.files import write_private


def saved_secrets() -> dict[str, str]:
    """Reads the home's secrets file."""
    saved = dotenv_values(stream=StringIO(read_text(home() / SECRETS_FILE)), interpolate=False)
    return {variable: value for variable, value in saved.items() if value}


def save_secrets(secrets: Mapping[str, str]) -> None:
    """Adds to the home's secrets file, or replaces what it has under the same names."""
    kept = {**saved_secrets(), **secrets}
    lines = (f"{variable}={shlex.quote(value)}\n" for variable, value in kept.items())
    write_private(home() / SECRETS_FILE, "".join(lines))


def find_secret(variable: str) -> str | None:
    """Looks for a secret in the environment, and then in the home's secrets."""
    return os.environ.get(variable, "").strip() or saved_secrets().get(variable)


def secret(variable: str) -> str:
    """Gives a secret, or says where to set it."""
    if value := find_secret(variable):
        return value
    raise BackrowError(
        f"{variable} is not set. Add the line {variable}=THE_TOKEN to {home() / SECRETS_FILE}, "
        "or set that environment variable."
    )
