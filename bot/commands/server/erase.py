"""`backrow erase`"""

from contextlib import closing

import click

from bot.commands.shared import confirm, say
from bot.config import home
from connectors.declared import PLATFORMS
from connectors.files.people import author_named
from domain.errors import BackrowError
from domain.person import Person
from reports.wording.phrases import count
from store.database import Store
from store.writing import erasure

NOBODY = (
    "Nothing by {author!r} is stored{where}, so nothing was erased. Name them as slack:U0123, "
    "moodle:6, or by an address, id or name that an imported file gave them. An anonymous answer "
    "has no author. To keep out what they write later, add --in-advance."
)


@click.command()
@click.option("--author", help="slack:U0123, moodle:6, or the address, id or name in a file.")
@click.option("--course", help="The whole course, or with --author only that author's part of it.")
@click.option("--yes", is_flag=True, help="Do not ask.")
@click.option("--in-advance", is_flag=True, help="The author may have written nothing yet.")
def erase(author: str | None, course: str | None, yes: bool, in_advance: bool) -> None:
    """Remove an author's comments for good, or empty a course."""
    if not (author or course):
        raise click.UsageError("Name an --author, a --course or both.")
    if in_advance and course:
        raise click.UsageError("--in-advance is for an --author in every course.")
    person = _person(author) if author else None
    with closing(Store(home())) as store:
        found = erasure.extent(store, author=person, course=course)
        if author and not (found.comments or found.responses or in_advance):
            erasure.scrub_if_due(store)  # which an earlier try may have left undone
            where = f" in {course}" if course else ""
            raise BackrowError(NOBODY.format(author=author, where=where))
        click.echo(
            f"To erase: {count(found.comments)} and {count(found.responses, 'survey response')}."
        )
        if not yes:
            confirm("This cannot be undone. Erase?", refusal="Nothing was erased.")
        erasure.erase(store, author=person, course=course)
        erasure.scrub(store)
    say("Erased. Digests already posted, exports and backups are not changed.")
    if not author:
        say("A sync reads the course afresh. To keep it empty, stop following it in the config.")


def _person(author: str) -> Person:
    if author.startswith(tuple(f"{name}:" for name in PLATFORMS)):
        return Person.parse(author)
    return author_named(author.removeprefix("file:"))
