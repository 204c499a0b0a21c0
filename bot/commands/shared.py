"""Options and output that several commands have in common."""

import json
import sys
from typing import Any

import click

from reports.render.text import as_text
from reports.wording.document import Document

course_option = click.option("--course", required=True, help="The course's name.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
model_option = click.option(
    "--model",
    "models",
    multiple=True,
    metavar="DIR",
    help="A trained model's folder, or `lexicon`, in front of the shipped model. May be repeated.",
)


def show(document: Document) -> None:
    """Prints a document on standard output."""
    click.echo(as_text(document, styled=sys.stdout.isatty()))


def show_json(value: Any) -> None:
    """Prints a value as one line of JSON."""
    click.echo(json.dumps(value))


def say(message: str) -> None:
    """Prints a remark on standard error, apart from the command's result."""
    click.echo(message, err=True)
