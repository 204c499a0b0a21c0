"""`backrow ask`"""

import asyncio
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import date

import click

from bot.commands.shared import course_option, json_option, say, show, show_json
from bot.config import home, load_config
from bot.conversation.asking import find, is_plain_follow_up
from bot.conversation.loop import Asked, Chat, T, converse
from domain.errors import BackrowError
from domain.query import Query
from reports.findings.records import Finding
from reports.render import json_output
from reports.wording.answers import SAY_MORE, answer_document
from store.courses import find_course
from store.database import Store


@click.command()
@click.argument("question", nargs=-1)
@course_option
@json_option
@click.option("--all", "in_full", is_flag=True, help="List every comment that is counted.")
def ask(question: tuple[str, ...], course: str, as_json: bool, in_full: bool) -> None:
    """Answer QUESTION. With none, answer each line of standard input; follow-ups work."""
    today = load_config(home()).now().date()
    with closing(Store(home())) as store:
        find_course(store, course)
        questions = [" ".join(question)] if question else typed_questions()
        more = "Add --all to see them." if question else SAY_MORE
        if not answer_each(
            store, course, questions, today, as_json=as_json, in_full=in_full, more=more
        ):
            sys.exit(1)


def answer_each(
    store: Store,
    course: str,
    questions: Iterable[str],
    today: date,
    *,
    as_json: bool = False,
    in_full: bool = False,
    more: str = SAY_MORE,
) -> bool:
    """Answers each question in turn, and returns False if any was refused."""
    chat = TerminalChat(store, course, today, as_json=as_json, in_full=in_full, more=more)
    # Lines are read outside the event loop, which would hold up Ctrl-C.
    with asyncio.Runner() as runner:
        for question in questions:
            runner.run(converse(chat, question))
            chat.is_first = False
    return not chat.has_refused


@dataclass
class TerminalChat(Chat):
    """Whoever can open the store, asking about one course."""

    store: Store
    course: str
    today: date
    as_json: bool = False
    in_full: bool = False
    # What an answer says about the comments that it leaves out.
    more: str = SAY_MORE
    is_first: bool = True
    has_refused: bool = False
    _previous: Query | None = None

    async def read(self, work: Callable[[Store], T]) -> T:
        with self.store.snapshot():
            return work(self.store)

    async def admit(self, text: str) -> list[str]:
        return [self.course]

    async def recall(self, text: str) -> Query | None:
        # Piped lines are separate questions, unless one says otherwise.
        if not (sys.stdin.isatty() or is_plain_follow_up(text)):
            self._previous = None
        return self._previous

    def remember(self, asked: Asked) -> None:
        self._previous = asked.query

    async def show(self, asked: Asked, finding: Finding) -> None:
        if self.as_json:
            show_json(json_output.as_json(finding))
            return
        document = answer_document(finding, self.today, more=self.more)
        show(document if self.is_first else [[], *document])

    async def refuse(self, error: BackrowError) -> None:
        say(f"Error: {error}")
        self.has_refused = True
        # Each line of input gets its line of JSON.
        if self.as_json:
            query = Query("help")
            finding = await self.read(lambda store: find(store, self.course, query, self.today))
            await self.show(Asked(self.course, query), finding)


def typed_questions() -> Iterator[str]:
    """Yields the questions on standard input. On a terminal an empty line ends them."""
    if not sys.stdin.isatty():
        lines = click.open_file("-", encoding="utf-8-sig", errors="replace")
        yield from (line for line in lines if line.strip())
        return
    while question := click.prompt("\nAsk", "", show_default=False, err=True).strip():
        yield question
