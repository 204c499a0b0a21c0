"""`backrow ask`"""

import asyncio
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import date

import click

from bot.commands.shared import json_option, say, show, show_json
from bot.config import Config, home, load_config
from bot.conversation.asking import find, is_plain_follow_up
from bot.conversation.loop import Asked, Chat, T, converse
from bot.conversation.programmes import asks_across_courses, programme_findings
from domain.check import some
from domain.errors import BackrowError
from domain.person import OPERATOR
from domain.programme import EVERY_COURSE, Programme
from domain.query import Query
from lexicons.locales.messages import N_
from lexicons.locales.speaking import speaking
from reports.findings.records import Finding
from reports.render import json_output
from reports.wording.answers.by_kind import SAY_MORE, answer_document
from reports.wording.document import Document
from reports.wording.programmes import programme_document
from store.courses import find_course
from store.database import Store
from store.writing.courses import link_runs


@click.command()
@click.argument("question", nargs=-1)
@click.option("--course", help="The course's name.")
@click.option("--programme", help="A programme's name, to see it as its leads do.")
@json_option
@click.option("--all", "in_full", is_flag=True, help="List every comment that is counted.")
def ask(
    question: tuple[str, ...],
    course: str | None,
    programme: str | None,
    as_json: bool,
    in_full: bool,
) -> None:
    """Answer QUESTION. With none, answer each line of standard input; follow-ups work."""
    config, asked = load_config(home()), " ".join(question)
    today = config.now().date()
    if course and programme:
        raise click.UsageError("Give --course or --programme, and not both.")
    with speaking(config.language):
        if not (course or programme or asks_across_courses(asked, today)):
            raise click.UsageError("Missing option '--course'.")
    programmes = _programmes(config, programme)
    with closing(Store(home())) as store:
        link_runs(store, config.earlier_runs())
        if course:
            find_course(store, course)
        questions = [asked] if question or not course else typed_questions()
        more = N_("Add --all to see them.") if question else SAY_MORE
        chat = TerminalChat(store, course, today, programmes, as_json, in_full, more, config)
        if not answer_each(chat, questions):
            sys.exit(1)


def _programmes(config: Config, name: str | None) -> list[Programme]:
    """Gives the programme of this name, or all. Where the config has none, every course is one."""
    every = config.led_by(OPERATOR)
    if name is None:
        return every or [EVERY_COURSE]
    if named := [programme for programme in every if programme.name.lower() == name.lower()]:
        return named
    known = f"The config has: {some(list(config.programmes))}." if every else ""
    advice = known or "Add a [programmes.NAME] table to the config."
    raise BackrowError(f"There is no programme {name!r}. {advice}")


def answer_each(chat: "TerminalChat", questions: Iterable[str]) -> bool:
    """Answers each question in turn, and returns False if any was refused."""
    # Lines are read outside the event loop, which would hold up Ctrl-C.
    with asyncio.Runner() as runner:
        for question in questions:
            runner.run(converse(chat, question))
            chat.is_first = False
    return not chat.has_refused


@dataclass
class TerminalChat(Chat):
    """Whoever can open the store, asking about one course or, with none, about programmes."""

    store: Store
    course: str | None
    today: date
    programmes: Sequence[Programme] = (EVERY_COURSE,)
    as_json: bool = False
    in_full: bool = False
    # What an answer says about the comments that it leaves out.
    more: str = SAY_MORE
    config: Config = field(default_factory=Config)
    is_first: bool = True
    has_refused: bool = False
    _previous: Query | None = None

    def language_of(self, *courses: str) -> str:
        return self.config.language_of(*courses)

    async def read(self, work: Callable[[Store], T]) -> T:
        with self.store.snapshot():
            return work(self.store)

    async def admit(self, text: str) -> list[str]:
        return [self.course] if self.course else []

    async def answer_across(self, text: str, taught: list[str]) -> bool:
        if taught and not asks_across_courses(text, self.today):
            return False
        led = self.programmes
        for found in await self.read(lambda it: programme_findings(it, text, self.today, led, [])):
            if self.as_json:
                show_json(json_output.programme_json(found))
            else:
                self._print(programme_document(found, in_full=self.in_full))
        return True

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
        self._print(answer_document(finding, self.today, more=self.more))

    def _print(self, document: Document) -> None:
        show(document if self.is_first else [[], *document])
        self.is_first = False

    async def refuse(self, error: BackrowError) -> None:
        say(f"Error: {error}")
        self.has_refused = True
        # Each line of input gets its line of JSON.
        if self.as_json and (course := self.course):
            query = Query("help")
            finding = await self.read(lambda store: find(store, course, query, self.today))
            await self.show(Asked(course, query), finding)


def typed_questions() -> Iterator[str]:
    """Yields the questions on standard input. On a terminal an empty line ends them."""
    if not sys.stdin.isatty():
        lines = click.open_file("-", encoding="utf-8-sig", errors="replace")
        yield from (line for line in lines if line.strip())
        return
    while question := click.prompt("\nAsk", "", show_default=False, err=True).strip():
        yield question
