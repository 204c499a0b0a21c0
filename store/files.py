"""Writes a file whole or not at all."""

import os
import secrets
import shutil
from pathlib import Path

from domain.errors import BackrowError

OWNER_ONLY, AS_USUAL = 0o600, 0o666


def write_whole(path: Path, data: bytes, mode: int | None = None) -> None:
    """Writes beside a file and then takes its place. With no `mode`, it keeps its permissions."""
    path = path.resolve()
    partial = path.with_name(f".backrow-{secrets.token_hex(6)}")
    try:
        with open(partial, "xb", opener=lambda p, f: os.open(p, f, mode or AS_USUAL)) as file:
            if mode is None and path.exists():
                shutil.copymode(path, partial)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        unchanged = " The file that was there is unchanged." if path.is_file() else ""
        raise BackrowError(f"{path} could not be written: {error.strerror}.{unchanged}") from None
    finally:
        if partial.exists():
            partial.unlink()


def write_private(path: Path, text: str) -> None:
    """Writes a file whole or not at all, readable by its owner only."""
    write_whole(path, text.encode(), OWNER_ONLY)
