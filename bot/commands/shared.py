"""Options and output that several commands have in common."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from domain.errors import BackrowError
from reports.render.text import as_text, inert_lines
from reports.wording.document import Document
from store.files import write_whole

course_option = click.option("--course", required=True, help="The course's name.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def show(document: Document) -> None:
    """Prints a document on standard output."""
    click.echo(as_text(document, styled=sys.stdout.isatty()))


def show_json(value: Any) -> None:
    """Prints a value as one line of JSON."""
    click.echo(json.dumps(value))


def say(message: str) -> None:
    """Prints a remark on standard error, apart from the command's result."""
    click.echo(inert_lines(message), err=True)


def confirm(question: str, *, refusal: str) -> None:
    """Asks before something that cannot be undone. With no terminal to ask on, it refuses."""
    if not sys.stdin.isatty():
        raise BackrowError(f"{refusal} Add --yes to go ahead.")
    click.confirm(question, abort=True, err=True)


def write_output(name: str, data: bytes) -> None:
    """Replaces a file whole or not at all. `-`, a pipe or a device is simply written to."""
    path = Path(name)
    if name == "-" or path.is_fifo() or path.is_char_device():
        with click.open_file(name, "wb") as file:
            file.write(data)
            file.flush()
    else:
        write_whole(path, data)
