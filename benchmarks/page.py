"""How long each page of a 20,000-comment course takes to serve."""

import asyncio
import re
import time
from html import unescape
from pathlib import Path
from statistics import median

from aiohttp import ClientSession

from benchmarks.inputs import large_course
from bot.commands.courses.web import own_page

REPEATS = 7
PAGES = {
    "the overview": "overview?",
    "the overview of the whole course": "overview?period=whole",
    "every cause": "causes?period=whole",
    "topics": "topics?period=whole",
    "week by week": "weeks?",
    "words": "words?",
    "all comments": "comments?",
    "a subject's problems": "comments?about=lectures&kind=negative",
    "a search": "comments?search=the+exam",
    "a word's comments": "comments?words=exam",
    "an answer": "ask?q=why+negative+on+lectures",
}
# Each is timed at the first link of its kind on the page before it.
LINKED = {"a cause's comments": r"comments\?[^\"]*cause=", "a correction's form": r"correct\?"}


def page(work: Path) -> list[str]:
    return asyncio.run(_time_pages(large_course(work)))


async def _time_pages(home):
    async with own_page(home, 0) as start, ClientSession(raise_for_status=True) as session:

        async def fetch(address):
            wall, processor = time.perf_counter(), time.process_time()
            async with session.get(f"{start}{address}") as response:
                html = await response.text()
            return html, time.perf_counter() - wall, time.process_time() - processor

        addresses = {name: f"{address}&course=LARGE" for name, address in PAGES.items()}
        address = addresses["the overview"]
        for name, opening in LINKED.items():
            html, *_ = await fetch(address)
            address = addresses[name] = unescape(re.search(f'href="({opening}[^"]*)', html)[1])
        lines = []
        for name, address in addresses.items():
            _, walls, processors = zip(*[await fetch(address) for _ in range(REPEATS)], strict=True)
            lines.append(f"{name}: {_figures(walls)}; processor time {_figures(processors)}")
    return lines


def _figures(seconds):
    return f"median {1000 * median(seconds):.0f} ms, first {1000 * seconds[0]:.0f} ms"
