"""`backrow ask`"""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import date

import click

from bot.commands.shared import course_option, json_option, say, show, show_json
from bot.config import home, load_config
from bot.conversation.asking import find, is_plain_follow_up, understand
from domain.errors import BackrowError
from domain.query import Query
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
    """False if any was refused. The rest are still answered."""
    previous: Query | None = None
    answered_all = True
    for number, question in enumerate(questions):
        # Piped lines are separate questions, unless one says otherwise.
        if not (sys.stdin.isatty() or is_plain_follow_up(question)):
            previous = None
        with store.snapshot():
            try:
                query = understand(store, course, question, today, previous)
                previous = previous if query.intent == "help" else query
            except BackrowError as error:
                say(f"Error: {error}")
                query, answered_all = Query("help"), False
                if not as_json:
                    continue
            finding = find(store, course, query, today, in_full=in_full)
        if as_json:
            show_json(json_output.as_json(finding))
        else:
            show([[]] * bool(number) + answer_document(finding, today, more=more))
    return answered_all


def typed_questions() -> Iterator[str]:
    """On a terminal an empty line ends them."""
    if not sys.stdin.isatty():
        yield from filter(str.strip, click.open_file("-", encoding="utf-8-sig", errors="replace"))
        return
    while question := click.prompt("\nAsk", "", show_default=False, err=True).strip():
        yield question
