"""How long each page of a 20,000-comment course takes to serve."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from html import unescape
from pathlib import Path
from statistics import median
from subprocess import DEVNULL, PIPE, Popen
from urllib.request import urlopen

from benchmarks.commands import BACKROW
from benchmarks.homes import large_course
from benchmarks.inputs import Inputs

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


def page(inputs: Inputs) -> Iterator[str]:
    with _serving(large_course(inputs)) as (server, start):

        def fetch(address):
            wall, processor = time.perf_counter(), _processor_seconds(server)
            with urlopen(start + address) as response:
                html = response.read().decode()
            return html, time.perf_counter() - wall, _processor_seconds(server) - processor

        addresses = {name: f"{address}&course=LARGE" for name, address in PAGES.items()}
        address = addresses["the overview"]
        for name, opening in LINKED.items():
            html, *_ = fetch(address)
            address = addresses[name] = unescape(re.search(f'href="({opening}[^"]*)', html)[1])
        for name, address in addresses.items():
            _, walls, processors = zip(*[fetch(address) for _ in range(REPEATS)], strict=True)
            yield f"{name}: {_figures(walls)}; of the processor, {_figures(processors)}"


@contextmanager
def _serving(home):
    command, environment = [BACKROW, "web", "--no-browser"], {"BACKROW_HOME": str(home)}
    with Popen(command, env=os.environ | environment, stdout=PIPE, stderr=DEVNULL) as server:
        try:
            yield server, server.stdout.readline().decode().strip()
        finally:
            server.terminate()


def _processor_seconds(process):
    user, system = Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _figures(seconds):
    return f"median {1000 * median(seconds):.0f} ms, first {1000 * seconds[0]:.0f} ms"
