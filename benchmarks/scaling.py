"""How time and memory follow the size of a course and the number of cores, and the disk used."""

import os
import subprocess
import venv
from collections.abc import Iterator
from pathlib import Path

from benchmarks.commands import backrow
from benchmarks.homes import LARGE_COURSE
from benchmarks.inputs import Inputs
from benchmarks.latency import BROADEST, QUESTIONS
from benchmarks.throughput import LENGTHS, analyze_rate

PROJECT = Path(__file__).parent.parent


def growth(inputs: Inputs) -> Iterator[str]:
    for size in inputs.sizes(LARGE_COURSE):
        home = inputs.fresh_home("growth")
        file = inputs.posts_file(size)
        for name, arguments in {
            "import": ["import", file],
            "ask": ["ask", QUESTIONS[0]],
            "the broadest question": ["ask", BROADEST],
            "digest": ["digest"],
            "report": ["report", "-o", inputs.work / "report.html"],
            "export": ["export"],
        }.items():
            run = backrow(home, *arguments, "--course", "C")
            yield f"{name}, {size:,} comments: {run}"


def cores(inputs: Inputs) -> Iterator[str]:
    present = sorted(os.sched_getaffinity(0))
    for count in range(1, len(present) + 1):
        os.sched_setaffinity(0, present[:count])
        rate = analyze_rate(inputs, *LENGTHS["short"])
        yield f"analyze on {count} of {len(present)} cores: {rate:.0f} a second"


def install(inputs: Inputs) -> Iterator[str]:
    folder = inputs.work / "install"
    venv.create(folder, clear=True, with_pip=True)
    subprocess.run([folder / "bin" / "pip", "install", "-q", PROJECT], check=True)
    used = sum(path.lstat().st_blocks * 512 for path in folder.rglob("*"))
    yield f"the base install: {used / 2**20:.0f} MB"
