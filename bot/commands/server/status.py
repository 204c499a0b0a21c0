"""`backrow status`"""

from contextlib import closing
from typing import Any

import click

from bot.commands.shared import json_option, show, show_json
from bot.config import home, load_config
from reports.wording.document import Line, led_by, plain
from reports.wording.holdings import holdings_lines
from reports.wording.phrases import count
from store.database import Store
from store.llm_use import llm_use
from store.reading.holdings import holdings
from store.reading.proposals import count_unassigned
from store.reading.source_health import failures


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Show what is stored for each course, and which sources are failing."""
    with closing(Store(home())) as store:
        held, failing = holdings(store), failures(store)
        llm = _llm(store)
    if as_json:
        listed = [{**f._asdict(), "since": f.since.isoformat()} for f in failing]
        stored = [course._asdict() for course in held]
        show_json({"courses": stored, "failing": listed} | ({"llm": llm} if llm else {}))
        return
    courses = [line for course in held for line in holdings_lines(course)]
    problems = [
        led_by(f"{f.course}, {f.source}", f", failing since {f.since:%d %b %H:%M %Z}: {f.problem}")
        for f in failing
    ]
    show(
        [
            [plain(f"Home: {home()}")],
            courses or [plain("No course is stored. Run `backrow import` or `backrow sync`.")],
            problems or [plain("No source is failing.")],
            *([_llm_lines(llm)] if llm else []),
        ]
    )


def _llm(store: Store) -> dict[str, Any] | None:
    config = load_config(home())
    if not config.llm:
        return None
    settings = config.llm.model_dump(include={"url", "model", "daily_tokens"})
    waiting = sum(count_unassigned(store).values())
    return settings | llm_use(store, config.now().date())._asdict() | {"waiting": waiting}


def _llm_lines(llm: dict[str, Any]) -> list[Line]:
    use = (
        ": {model} at {url}. {tokens_today:,} of {daily_tokens:,} tokens used today, "
        "{tokens_in_all:,} in all."
    ).format_map(llm)
    lines = [led_by("Large model", f"{use} {count(llm['waiting'])} waiting.")]
    return [*lines, plain(llm["problem"])] if llm["problem"] else lines
