"""`backrow subjects`"""

from contextlib import closing

import click

from bot.commands.shared import show
from bot.config import home
from bot.conversation.subjects import listed
from reports.wording.document import plain
from store.courses import find_course
from store.database import Store
from store.subjects import own_subjects, remove_subject, save_subject

course_option = click.option("--course", help="This course's alone, and not every course's.")


@click.group()
def subjects() -> None:
    """Name the subjects that digests follow, such as "use of AI tools"."""


@subjects.command()
@click.argument("name")
@course_option
@click.option("--example", "examples", multiple=True, help="What a student might write about it.")
@click.option("--term", "terms", multiple=True, help="A word or phrase that always means it.")
def add(name: str, course: str | None, examples: tuple[str, ...], terms: tuple[str, ...]) -> None:
    """Follow NAME, or replace its examples and terms."""
    with closing(Store(home())) as store:
        save_subject(store, _known(store, course), name, examples, terms)
        _show(store, course)


@subjects.command()
@click.argument("name")
@course_option
def remove(name: str, course: str | None) -> None:
    """Stop following NAME."""
    with closing(Store(home())) as store:
        remove_subject(store, _known(store, course), name)
        _show(store, course)


@subjects.command("list")
@click.option("--course", help="Also this course's own.")
def list_subjects(course: str | None) -> None:
    """List the subjects that are followed."""
    with closing(Store(home())) as store:
        _show(store, course)


def _known(store: Store, course: str | None) -> str | None:
    return find_course(store, course).name if course else None


def _show(store: Store, course: str | None) -> None:
    course = _known(store, course)
    show([[plain(listed(own_subjects(store, course), course))]])
