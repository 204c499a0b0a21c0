"""Words for any failure, with no student's text and no secret in them."""

import logging
import sqlite3
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from domain.errors import DAMAGED, BackrowError
from reports.render.text import inert_lines

log = logging.getLogger(__name__)


def describe(error: BaseException) -> str:
    """Words a failure for a user or a log.

    An unforeseen error's own message is left out, as it could quote its input.
    """
    return inert_lines(_describe(error))


def _describe(error: BaseException) -> str:
    if isinstance(error, BackrowError):
        return str(error)
    if type(error) is sqlite3.DatabaseError:  # any other failure is of a subclass
        return DAMAGED.format("The database")
    if isinstance(error, sqlite3.DatabaseError) and not isinstance(error, sqlite3.ProgrammingError):
        return f"The database failed: {error}. Check the disk's free space and BACKROW_HOME."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename or 'A file or connection'}: {error.strerror}."
    frames = traceback.extract_tb(error.__traceback__)[-3:]
    places = ", ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
    return f"Backrow has a fault: {type(error).__name__} at {places}. Please report it."


def is_refusal(error: BaseException) -> bool:
    """Tells whether a request was turned down on purpose, and nothing failed."""
    return type(error) is BackrowError


@contextmanager
def logged(doing: str) -> Iterator[None]:
    """Logs a failure and goes on. It is for work that is tried again later."""
    try:
        yield
    except Exception as error:
        log.warning("Could not %s: %s", doing, describe(error))


class _WithoutPayloads(logging.Filter):
    """Libraries log whole requests and tracebacks. Of theirs, only the fact is kept."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.partition(".")[0] not in ("bot", "nlp", "connectors", "training"):
            error = record.exc_info[1] if record.exc_info else None
            cause = describe(error) if error else f"({record.filename}:{record.lineno})"
            record.msg, record.args = f"{record.name} reported a problem. {cause}", ()
        record.msg, record.args, record.exc_info = inert_lines(record.getMessage()), (), None
        return True


def log_to_standard_error(*, timed: bool = False) -> None:
    """Sends the log to standard error, without what libraries would quote."""
    handler = logging.StreamHandler()
    handler.addFilter(_WithoutPayloads())
    form = "%(asctime)s %(levelname)s %(message)s" if timed else "%(message)s"
    logging.basicConfig(format=form, handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("bot").setLevel(logging.INFO)
